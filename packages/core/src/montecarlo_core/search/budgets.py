"""The limits on a search: those that its caller sets, and the one on its memory."""

from typing import SupportsIndex

from montecarlo_core.common.arguments import as_int, wrong_type
from montecarlo_core.common.errors import InputError
from montecarlo_core.search.nodes import Node

DEFAULT_MAX_NODES = 1_000_000

# More than any search could reach, yet small enough for a machine word or a float.
LARGEST_BUDGET = 2**62

# A search looks at its memory, and at whether it is cancelled, once in this many nodes.
# It must be a power of two.
NODES_BETWEEN_CHECKS = 256

MOST_REMEMBERED = 3_000_000
_LONGEST_SHORT_KEY = 66


def check_max_nodes(max_nodes: SupportsIndex) -> int:
    return _whole_number("max_nodes", max_nodes, least=0)


def check_effort(effort: SupportsIndex) -> int:
    return _whole_number("effort", effort, least=1)


def most_remembered(node: Node, has_waste: bool) -> int:
    """How many positions a search may keep before it gives up: about half a gigabyte.

    It is a count and not a size, so that both engines give up at the same node. With a waste,
    the stock is part of every key, which can make keys four times as long.
    """
    is_long = has_waste and len(node.cells) + len(node.stock) > _LONGEST_SHORT_KEY
    return MOST_REMEMBERED // 4 if is_long else MOST_REMEMBERED


def _whole_number(name: str, value: SupportsIndex, least: int) -> int:
    if (number := as_int(value)) is None:
        raise wrong_type(name, "a whole number", value)
    if number < least:
        raise InputError(f"{name} cannot be {'less than 1' if least else 'negative'}")
    return number
