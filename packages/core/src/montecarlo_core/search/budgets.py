"""The limits on a search: those that its caller sets, and the one on its memory."""

import operator
from typing import SupportsIndex

from montecarlo_core.rules.errors import InputError

DEFAULT_MAX_NODES = 1_000_000

# More than any search could reach, yet small enough for a machine word or a float.
LARGEST_BUDGET = 2**62


def check_max_nodes(max_nodes: SupportsIndex) -> int:
    return _whole_number("max_nodes", max_nodes, least=0)


def check_effort(effort: SupportsIndex) -> int:
    return _whole_number("effort", effort, least=1)


def _whole_number(name: str, value: SupportsIndex, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise InputError(f"{name} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if number < least:
        raise InputError(f"{name} cannot be {'less than 1' if least else 'negative'}")
    return number
