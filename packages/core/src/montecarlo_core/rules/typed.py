"""Moved to rules.words.typed."""

from montecarlo_core.rules.words.typed import MoveReader

__all__ = ["MoveReader"]
