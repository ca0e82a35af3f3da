"""Moved to `montecarlo_core.strategies`."""

from montecarlo_core.strategies.builtin import FIRST
from montecarlo_core.strategies.strategy import Strategy

__all__ = ["FIRST", "Strategy"]
