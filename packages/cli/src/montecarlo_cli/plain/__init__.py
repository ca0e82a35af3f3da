"""The game as typed lines, for screen readers and pipes."""

from montecarlo_cli.plain.table import PlainTable

__all__ = ["PlainTable"]
