"""The exact solver."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.engine import PlainEngine
from montecarlo_core.search.nodes import DEAD, STOPPED, WON, Node, decode_move, kinds_of

DEFAULT_MAX_NODES = 1_000_000


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


VERDICTS = {WON: Verdict.WINNABLE, DEAD: Verdict.UNWINNABLE, STOPPED: Verdict.UNKNOWN}


@dataclass(frozen=True, slots=True)
class Solution:
    """A verdict, the winning moves if there are any, and the positions that were visited."""

    verdict: Verdict
    moves: tuple[Move, ...]
    nodes: int


def solve(
    rules: Rules,
    position: Position,
    max_nodes: int = DEFAULT_MAX_NODES,
    *,
    cancel: Callable[[], bool] | None = None,
) -> Solution:
    """Decide whether a position can be won, knowing the order of the stock.

    The verdict is `unknown` if `max_nodes` run out, or once `cancel()` is true.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules("monte-carlo")
    >>> solution = solve(rules, rules.deal(42))
    >>> str(solution.verdict), len(solution.moves)
    ('winnable', 26)
    """
    if max_nodes < 0:
        raise InputError(f"the node budget cannot be negative, and {max_nodes} is")
    tables = tables_of(rules)
    cells, stock = kinds_of(tables, position.cells), kinds_of(tables, position.stock)
    node = Node(cells, stock, position.removed_since_deal and not tables.auto_refill)
    found = PlainEngine(rules, cancel).search(node, max_nodes)
    moves = tuple(decode_move(rules.grid, code) for code in found.line)
    return Solution(VERDICTS[found.outcome], moves, found.nodes)
