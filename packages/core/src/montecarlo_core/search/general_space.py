"""Positions of any game with a refill."""

from collections.abc import Iterator
from itertools import compress

from montecarlo_core.common.bits import members
from montecarlo_core.rules.refill import refill
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.search.depth_first import Space
from montecarlo_core.search.groups import group_moves
from montecarlo_core.search.nodes import DEAL, Node
from montecarlo_core.search.shape import Shape

_AS_BINARY_DIGITS = b"0" + b"1" * 255

State = tuple[bytes, bytes, bool]  # `cells`, `stock` and `removed_since_deal`, as in a Node


class GeneralSpace(Space[State]):
    def __init__(self, tables: RuleTables, shape: Shape) -> None:
        self._tables = tables
        self._shape = shape
        self._size = len(tables.neighbours)
        self._has_covers = any(tables.covers)
        self._partners = [tuple(members(mask)) for mask in tables.partners]
        self._later = [near >> place << place for place, near in enumerate(tables.neighbours)]
        self._staying = bytes(k for k in range(len(tables.partners)) if not tables.can_leave(k))
        self._pair_families = [tuple(members(family)) for family in shape.pair_families]

    def enter(self, node: Node) -> State:
        return node.cells, node.stock, node.removed_since_deal

    def is_won(self, state: State) -> bool:
        cells, stock, _ = state
        if cells.strip(self._staying):
            return False
        return self._tables.layout_goal or not stock.strip(self._staying)

    def key(self, state: State) -> bytes:
        cells, stock, removed = state
        if self._shape.placeless:
            cells = bytes(sorted(cells))
        return cells + bytes((len(stock), removed))  # the stock's order never changes

    def moves(self, state: State) -> list[int]:
        cells, stock, removed = state
        free = self._free_cards(cells)
        places = [0] * len(self._partners)  # for each kind, where its free cards are
        for place, kind in free:
            places[kind] |= 1 << place
        if self._pair_families and self._strands_a_card(stock, places):
            return []

        moves = []
        alone, partners, later = self._tables.alone, self._partners, self._later
        for place, kind in free:
            if alone >> kind & 1:
                moves.append(1 << place)
            others = 0
            for partner in partners[kind]:
                others |= places[partner]
            others &= later[place]
            while others:
                lowest = others & -others
                moves.append(1 << place | lowest)
                others ^= lowest
        if self._shape.groups:
            moves += group_moves(self._tables, self._shape, places)
        if self._tables.overlap:
            moves += self._overlapping_pairs(cells)
        # A deal that only swaps cards of one kind is legal too, but could never help.
        if removed and self.after(state, DEAL)[0] != cells:
            moves.append(DEAL)
        return moves

    def after(self, state: State, move: int) -> State:
        before, stock, _ = state
        cells, taken = bytearray(before), move
        while taken:
            place = taken.bit_length() - 1
            cells[place] = 0
            taken ^= 1 << place
        waits_for_deal = move != DEAL and not self._tables.auto_refill
        if not waits_for_deal:
            stock = stock[refill(self._tables.steps, cells, stock, 0) :]
        return bytes(cells), stock, waits_for_deal

    def _free_cards(self, cells: bytes) -> list[tuple[int, int]]:
        """The place and the kind of each card that nothing covers."""
        places = compress(range(self._size), cells)
        if not self._has_covers:
            return [(place, cells[place]) for place in places]
        covers, filled = self._tables.covers, _filled(cells)
        return [(place, cells[place]) for place in places if not covers[place] & filled]

    def _overlapping_pairs(self, cells: bytes) -> Iterator[int]:
        """Each card that matches the only card over it, together with that card."""
        tables, filled = self._tables, _filled(cells)
        for under in members(filled):
            over = tables.covers[under] & filled
            is_only_cover = over.bit_count() == 1 and over & tables.neighbours[under]
            if is_only_cover and tables.partners[cells[under]] >> cells[over.bit_length() - 1] & 1:
                yield 1 << under | over

    def _strands_a_card(self, stock: bytes, places: list[int]) -> bool:
        """Whether some card is sure to be left without a partner.

        The cards of a family fall into clusters, such that cards of different clusters can never
        come to touch. Each cluster with an odd number of cards needs one more from the stock.
        """
        meets = self._shape.meets
        for family in self._pair_families:
            cells = in_stock = 0
            for kind in family:
                cells |= places[kind]
                in_stock += stock.count(kind)
            while cells.bit_count() > in_stock:
                cluster = frontier = cells & -cells
                while frontier:
                    cell = frontier.bit_length() - 1
                    joined = meets[cell] & cells & ~cluster
                    cluster |= joined
                    frontier ^= joined | 1 << cell
                cells ^= cluster
                in_stock -= cluster.bit_count() & 1
                if in_stock < 0:
                    return True
        return False


def _filled(cells: bytes) -> int:
    """The places that hold a card, as a bit mask."""
    return int(cells.translate(_AS_BINARY_DIGITS)[::-1], 2)
