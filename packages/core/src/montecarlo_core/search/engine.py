"""What an engine can do, whether it is written in Python or compiled.

Both engines visit the same nodes in the same order, so a result never depends on the engine,
even when the budget runs out.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Literal, NamedTuple

from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.budgets import LARGEST_BUDGET, check_max_nodes
from montecarlo_core.search.depth_first import SpaceSearch
from montecarlo_core.search.nodes import (
    DEAD,
    STOPPED,
    WON,
    Found,
    Node,
    decode_move,
    node_of,
)
from montecarlo_core.search.plain_space import PlainSpace

SAMPLES_PER_ROUND = 16

Cancel = Callable[[], bool]
KernelGame = Literal["solve", "first", "random"]


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


_VERDICTS = {WON: Verdict.WINNABLE, DEAD: Verdict.UNWINNABLE, STOPPED: Verdict.UNKNOWN}


@dataclass(frozen=True, slots=True)
class Solution:
    """A verdict, the winning moves if there are any, and the work that it took.

    A node is one visit to a position, but a visit of the plain search counts as twenty.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    nodes: int


class Samples(NamedTuple):
    """A round of shuffles. For each move there is a bit mask, with a bit for each shuffle."""

    won: list[int]
    undecided: list[int]
    nodes: int


class Games(NamedTuple):
    """Whole games, with an entry in each list for each. `nodes` is 0 unless the solver played."""

    outcomes: list[int]
    left: list[int]
    moves: list[int]
    nodes: list[int]


class Engine(ABC):
    """Searches for one set of rules. Each thread needs its own.

    Once `cancel()` is true, every call returns promptly, and what it had not yet decided is
    left undecided.
    """

    compiled: ClassVar[bool]

    def __init__(self, rules: Rules, cancel: Cancel | None = None) -> None:
        self.rules = rules
        self.tables = tables_of(rules)
        self.is_cancelled = cancel or _never
        # How many nodes of a budget for sampling each node uses up. With a waste, a node goes
        # through the whole stock, and takes about three times as long as in other games.
        self.node_cost = 3 if self.tables.passes and self.tables.fits_kernel else 1

    def solve(self, position: Position, max_nodes: int) -> Solution:
        budget = min(check_max_nodes(max_nodes), LARGEST_BUDGET)
        node = node_of(self.tables, position)  # which also checks the position
        if self.tables.fits_kernel:
            found = self.search(node, budget)
        else:
            found = self._search_plainly(position, budget)
        moves = tuple(decode_move(self.tables, move) for move in found.moves)
        return Solution(_VERDICTS[found.outcome], moves, found.nodes)

    def _search_plainly(self, position: Position, max_nodes: int) -> Found:
        """Each position counts as many nodes, so that a budget takes about as long in any game."""
        space = PlainSpace(self.rules)
        found = SpaceSearch(space, position, self.is_cancelled).decide(max_nodes // space.node_cost)
        return found._replace(nodes=found.nodes * space.node_cost)

    def order_matters(self, view: View) -> bool:
        """False if the unseen cards all play alike, so that any order of them is the true one."""
        if self.tables.has_functions:  # they may tell any two cards apart
            return len(set(view.unseen)) > 1
        return len({self.tables.kinds[card] for card in view.unseen}) > 1

    def play_seeds(self, how: KernelGame, seeds: Sequence[int], max_nodes: int) -> Games:
        """Deal and play each seed without leaving the kernel. Only if `compiled`."""
        raise TypeError("only the compiled engine plays whole seeds")

    @abstractmethod
    def play_randomly(self, position: Position, count: int) -> tuple[int, int]:
        """How many of `count` random games are won, and the cards that all of them leave.

        Each move is drawn from `Rules.moves` by one `Drand48(0)`, which all the games share.
        """

    @abstractmethod
    def search(self, node: Node, max_nodes: int) -> Found:
        """`solve`, in the search's own terms. Only for rules that fit the kernel."""

    @abstractmethod
    def search_orders(
        self, node: Node, unseen: int, moves: Sequence[int], max_nodes: int, seed: int
    ) -> Samples:
        """Search after each of these legal moves, in a round of shuffles of the unseen cards.

        Those are the last `unseen` cards of the stock. `seed` picks the shuffles, which are the
        same for every move. `max_nodes` is for each search.
        """


def _never() -> bool:
    return False
