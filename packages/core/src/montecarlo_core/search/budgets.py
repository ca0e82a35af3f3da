"""The limits on a search: those that its caller sets, and the one on its memory."""

from math import ceil, isnan
from typing import SupportsFloat

from montecarlo_core.common.arguments import as_int, wrong_type
from montecarlo_core.common.errors import InputError

DEFAULT_MAX_NODES = 1_000_000

# More than any search could reach, yet small enough for a machine word or a float.
LARGEST_BUDGET = 2**62

# A search looks at its memory, and at whether it is cancelled, once in this many nodes.
# It must be a power of two.
NODES_BETWEEN_CHECKS = 256

# A search gives up when its memo holds this many positions, which take about half a gigabyte. It
# is a count and not a size, so that both engines give up at the same node.
MOST_REMEMBERED = 3_000_000


def check_max_nodes(max_nodes: float) -> int:
    """The budget as a whole number. It may be written as `1e6`, and infinity means no limit."""
    if (number := _number("max_nodes", max_nodes)) < 0:
        raise InputError("max_nodes cannot be negative")
    return ceil(number)


def check_effort(effort: float) -> float:
    """The effort of a run or an analysis, as an int if it is a whole number."""
    if (number := _number("effort", effort)) < 1:
        raise InputError("effort cannot be less than 1")
    return number


def nodes_of_effort(effort: float, nodes_per_effort: int = 1000) -> int:
    """The nodes that an effort buys. A hint may ask for less than 1, or for no search at all."""
    return ceil(min(max(_number("effort", effort), 0) * nodes_per_effort, LARGEST_BUDGET))


def _number(name: str, value: object) -> float:
    """Any kind of real number as an int if it is whole, and else as a finite float."""
    if (whole := as_int(value)) is not None:
        return whole
    if not isinstance(value, SupportsFloat) or isnan(number := float(value)):
        raise wrong_type(name, "a number", value)
    number = max(-LARGEST_BUDGET, min(number, LARGEST_BUDGET))
    return int(number) if number == int(number) else number
