"""Positions of any rules."""

from montecarlo_core.rules.refill import refill
from montecarlo_core.rules.tables import Tables, members
from montecarlo_core.search.depth_first import Space
from montecarlo_core.search.nodes import DEAL_CODE, Node
from montecarlo_core.search.shape import Shape


class GeneralSpace(Space[Node]):
    def __init__(self, tables: Tables, shape: Shape) -> None:
        kinds = range(len(tables.partners))
        self._tables = tables
        self._shape = shape
        self._partners = [tuple(members(mask)) for mask in tables.partners]
        self._families = [tuple(members(mask)) for mask in shape.families]
        self._later = [near >> cell << cell for cell, near in enumerate(tables.neighbours)]
        self._staying = bytes(kind for kind in kinds if not tables.can_leave(kind))

    def enter(self, node: Node) -> Node:
        return node

    def is_won(self, state: Node) -> bool:
        return not (state.stock.strip(self._staying) or state.cells.strip(self._staying))

    def key(self, state: Node) -> bytes:
        cells = bytes(sorted(state.cells)) if self._shape.placeless else state.cells
        return cells + bytes((len(state.stock), state.removed_since_deal))

    def moves(self, state: Node) -> list[int]:
        places = [0] * len(self._partners)
        for cell, kind in enumerate(state.cells):
            places[kind] |= 1 << cell
        if self._shape.meets and self._strands_a_card(state, places):
            return []
        moves = []
        alone, partners, later = self._tables.alone, self._partners, self._later
        for cell, kind in enumerate(state.cells):
            others = 0
            for partner in partners[kind]:
                others |= places[partner]
            if others := others & later[cell] | (alone >> kind & 1) << cell:
                moves += [cell << 6 | other for other in members(others)]
        if state.removed_since_deal and self.after(state, DEAL_CODE).cells != state.cells:
            moves.append(DEAL_CODE)
        return moves

    def after(self, state: Node, move: int) -> Node:
        cells = bytearray(state.cells)
        if move != DEAL_CODE:
            cells[move >> 6] = cells[move & 63] = 0
            if not self._tables.auto_refill:
                return Node(bytes(cells), state.stock, True)
        dealt = refill(self._tables.steps, cells, state.stock, 0)
        return Node(bytes(cells), state.stock[dealt:], False)

    def _strands_a_card(self, state: Node, places: list[int]) -> bool:
        """Split a family into groups that can never meet: each odd one needs a stock card."""
        meets = self._shape.meets
        for family in self._families:
            cells = spare = 0
            for kind in family:
                cells |= places[kind]
                spare += state.stock.count(kind)
            while cells.bit_count() > spare:
                group = frontier = cells & -cells
                while frontier:
                    cell = frontier.bit_length() - 1
                    joined = meets[cell] & cells & ~group
                    group |= joined
                    frontier ^= joined | 1 << cell
                cells ^= group
                spare -= group.bit_count() & 1
                if spare < 0:
                    return True
        return False
