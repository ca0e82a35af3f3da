"""Moved to rules.words.explain."""

from montecarlo_core.rules.words.explain import suit_matters

__all__ = ["suit_matters"]
