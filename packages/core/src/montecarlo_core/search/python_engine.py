"""The engine that needs nothing but Python."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import advance_of, is_won_of, moves_of
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.search.depth_first import Search, SpaceSearch
from montecarlo_core.search.engine import SAMPLES_PER_ROUND, Engine, Samples
from montecarlo_core.search.fixed.cards import DealMasks
from montecarlo_core.search.fixed.search import FixedSearch
from montecarlo_core.search.general_space import GeneralSpace
from montecarlo_core.search.nodes import STOPPED, WON, Drand48, Found, Node, node_of
from montecarlo_core.search.queue_space import QueueSpace
from montecarlo_core.search.shape import shape_of


class PythonEngine(Engine):
    compiled = False

    def play_randomly(self, position: Position, count: int) -> tuple[int, int]:
        node, rng = node_of(self.tables, position), Drand48(0)
        space = _space_of(self.tables, shape_of(self.tables).is_queue(node))
        wins = left = 0
        for _ in range(count):
            if self.is_cancelled():
                break
            if isinstance(space, QueueSpace):  # it lists every legal move, and much more quickly
                cards = space.enter(node)
                while codes := sorted(space.moves(cards), key=lambda move: (move & -move, move)):
                    cards = space.after(cards, codes[rng.below(len(codes))])
                wins, left = wins + space.is_won(cards), left + len(cards)
            else:
                end, advance, legal = position, advance_of(self.rules), moves_of(self.rules)
                while moves := legal(end):
                    end = advance(end, moves[rng.below(len(moves))])
                wins, left = wins + is_won_of(self.rules)(end), left + end.left
        return wins, left

    def search(self, node: Node, max_nodes: int) -> Found:
        return self._new_search(node).decide(max_nodes)

    def search_orders(
        self, node: Node, unseen: int, moves: Sequence[int], max_nodes: int, seed: int
    ) -> Samples:
        rng = Drand48(seed)
        seen = len(node.stock) - unseen
        cards = bytearray(node.stock[seen:])
        won, undecided, nodes = [0] * len(moves), [0] * len(moves), 0
        for order in range(SAMPLES_PER_ROUND):
            for last in range(unseen - 1, 0, -1):
                other = rng.below(last + 1)
                cards[last], cards[other] = cards[other], cards[last]
            search = self._new_search(node._replace(stock=node.stock[:seen] + cards))
            for index, move in enumerate(moves):
                found = search.decide(max_nodes, move)
                won[index] |= (found.outcome == WON) << order
                undecided[index] |= (found.outcome == STOPPED) << order
                nodes += found.nodes
        return Samples(won, undecided, nodes)

    def _new_search(self, node: Node) -> Search[Any]:
        assert self.tables.fits_kernel, "a node does not say enough for these rules"
        shape = shape_of(self.tables)
        if not self.tables.steps:
            return FixedSearch(DealMasks(self.tables, shape, node), self.is_cancelled)
        space: Any = _space_of(self.tables, shape.is_queue(node))
        return SpaceSearch(space, space.enter(node), self.is_cancelled)


@lru_cache(maxsize=32)
def _space_of(tables: RuleTables, is_queue: bool) -> QueueSpace | GeneralSpace:
    shape = shape_of(tables)
    return QueueSpace(shape, len(tables.neighbours)) if is_queue else GeneralSpace(tables, shape)
