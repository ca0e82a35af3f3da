"""The former home of `sums_of`."""

from montecarlo_core.rules.words.ranks import sums_of

__all__ = ["sums_of"]
