"""Moved to rules.words.printing."""

from montecarlo_core.rules.words.printing import listed

__all__ = ["listed"]
