"""The engine that needs nothing but Python."""

from collections.abc import Sequence
from typing import Any

from montecarlo_core.search.depth_first import Space, search
from montecarlo_core.search.engine import SAMPLES_PER_ROUND, Engine, Samples
from montecarlo_core.search.general_space import GeneralSpace
from montecarlo_core.search.nodes import STOPPED, WON, Drand48, Found, Node
from montecarlo_core.search.queue_space import QueueSpace
from montecarlo_core.search.shape import shape_of


class PythonEngine(Engine):
    compiled = False

    def search(self, node: Node, max_nodes: int) -> Found:
        space = self._space(node)
        return search(space, space.enter(node), max_nodes, set(), self.is_cancelled)

    def search_orders(
        self, node: Node, unseen: int, moves: Sequence[int], max_nodes: int, seed: int
    ) -> Samples:
        space, rng = self._space(node), Drand48(seed)
        seen = len(node.stock) - unseen
        cards = bytearray(node.stock[seen:])
        won, undecided, nodes = [0] * len(moves), [0] * len(moves), 0
        for order in range(SAMPLES_PER_ROUND):
            for last in range(unseen - 1, 0, -1):
                other = rng.below(last + 1)
                cards[last], cards[other] = cards[other], cards[last]
            start = space.enter(node._replace(stock=node.stock[:seen] + cards))
            dead: set[bytes] = set()
            for index, move in enumerate(moves):
                found = search(space, space.after(start, move), max_nodes, dead, self.is_cancelled)
                won[index] |= (found.outcome == WON) << order
                undecided[index] |= (found.outcome == STOPPED) << order
                nodes += found.nodes
        return Samples(won, undecided, nodes)

    def _space(self, node: Node) -> Space[Any]:
        shape = shape_of(self.tables)
        if shape.is_queue(node):
            return QueueSpace(shape, len(node.cells))
        return GeneralSpace(self.tables, shape)
