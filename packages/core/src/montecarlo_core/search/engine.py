"""The searches that the solver and the fair player need, and their plain Python form."""

from collections.abc import Sequence
from typing import Any, Protocol

from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.depth_first import Cancel, Space, search
from montecarlo_core.search.general_space import GeneralSpace
from montecarlo_core.search.nodes import DEAD, WON, Drand48, Found, Node
from montecarlo_core.search.queue_space import QueueSpace
from montecarlo_core.search.shape import shape_of

SAMPLES_PER_ROUND = 16


class Engine(Protocol):
    rules: Rules

    def search(self, node: Node, max_nodes: int) -> Found:
        """Decide one position."""

    def sample(
        self, node: Node, moves: Sequence[int], max_nodes: int, seed: int
    ) -> tuple[list[int], int]:
        """Search after each move, for a round of shuffles of the stock.

        Gives each move two bits a shuffle (both for a win, one if undecided, none for a
        loss), and the nodes spent.
        """


class PlainEngine:
    def __init__(self, rules: Rules, cancel: Cancel | None = None) -> None:
        self.rules = rules
        self._cancel = cancel

    def search(self, node: Node, max_nodes: int) -> Found:
        space = self._space(node)
        return search(space, space.enter(node), max_nodes, set(), self._cancel)

    def sample(
        self, node: Node, moves: Sequence[int], max_nodes: int, seed: int
    ) -> tuple[list[int], int]:
        space, rng = self._space(node), Drand48(seed)
        stock = bytearray(node.stock)
        marks, nodes = [0] * len(moves), 0
        for _ in range(SAMPLES_PER_ROUND):
            for last in range(len(stock) - 1, 0, -1):
                other = rng.below(last + 1)
                stock[last], stock[other] = stock[other], stock[last]
            start = space.enter(node._replace(stock=bytes(stock)))
            dead: set[bytes] = set()
            for index, move in enumerate(moves):
                found = search(space, space.after(start, move), max_nodes, dead, self._cancel)
                marks[index] = marks[index] << 2 | (found.outcome == WON) << 1
                marks[index] |= found.outcome != DEAD
                nodes += found.nodes
        return marks, nodes

    def _space(self, node: Node) -> Space[Any]:
        tables = tables_of(self.rules)
        shape = shape_of(tables)
        return (
            QueueSpace(shape, len(node.cells))
            if shape.is_queue(node)
            else GeneralSpace(tables, shape)
        )
