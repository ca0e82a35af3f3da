"""Find the legal moves of a position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, compress, product
from operator import contains, itemgetter
from typing import cast

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.moves import DEAL, Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.refill import refill
from montecarlo_core.rules.tables import Tables, mask_of

# Stands in a position for a card that has not been seen. It fills its place, and matches nothing.
HIDDEN = cast(Card, object())

# An imaginary card in one more slot, which every lone card matches. A lone move is then one
# more pair, and a single pass over the possible pairs finds both in their order.
_NO_PARTNER = cast(Card, object())

Faces = tuple[Card | None, ...]


class Referee:
    """Says what is legal under some tables. Python strategies spend most of their time here."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._has_covers = any(tables.covers)
        kinds = tables.kinds
        self._leaving = frozenset([HIDDEN, *(c for c in kinds if tables.can_leave(kinds[c]))])
        partners = {
            kind: frozenset(card for card in kinds if mask >> kinds[card] & 1)
            | ({_NO_PARTNER} if tables.alone >> kind & 1 else set())
            for kind, mask in enumerate(tables.partners)
        }
        self._partners: dict[Card | None, frozenset[Card]] = {
            card: partners[kinds.get(cast(Card, card), 0)]
            for card in (None, HIDDEN, _NO_PARTNER, *kinds)
        }
        self._groups = {group: (mask_of(group), Counter(group)) for group in tables.groups}

        slots = range(len(tables.covers) + 2 * bool(tables.passes))
        lone = [(slot,) for slot in slots if tables.alone]
        pairs = sorted([*lone, *(pair for pair in combinations(slots, 2) if tables.touch(*pair))])
        self._pair_moves = [self._move(pair) for pair in pairs]
        self._pair_slots = {
            move.cells: (*pair, -1)[:2] for move, pair in zip(self._pair_moves, pairs, strict=True)
        }
        # Two spare entries make these give tuples even if there are fewer than two pairs.
        firsts, seconds = zip(*self._pair_slots.values(), (-1, -1), (-1, -1), strict=True)
        self._firsts, self._seconds = itemgetter(*firsts), itemgetter(*seconds)

    def faces(self, position: Position) -> Faces:
        """The free card in each slot, or None. The imaginary card comes last."""
        cells = position.cells
        if self._has_covers:
            filled = sum(1 << place for place, card in enumerate(cells) if card)
            over = self._tables.covers
            cells = tuple([None if over[i] & filled else card for i, card in enumerate(cells)])
        if not self._tables.passes:
            return (*cells, _NO_PARTNER)
        stock, waste = position.stock, position.waste
        return (*cells, stock[0] if stock else None, waste[-1] if waste else None, _NO_PARTNER)

    def moves(self, position: Position) -> tuple[Move, ...]:
        if self.is_won(position):
            return ()
        faces = self.faces(position)
        wanted = itemgetter(*faces)(self._partners)
        # The loop over every possible pair runs inside map and compress, not in Python.
        matching = map(contains, self._firsts(wanted), self._seconds(faces))
        moves = tuple(compress(self._pair_moves, matching))
        if self._groups:
            by_slots = {self._slots(move): move for move in moves}
            by_slots |= {slots: self._move(slots) for slots in self._group_slots(faces)}
            moves = tuple(by_slots[slots] for slots in sorted(by_slots))
        return (*moves, DEAL) if self.can_deal(position) else moves

    def allows(self, position: Position, move: Move) -> bool:
        if self.is_won(position):
            return False
        faces = self.faces(position)
        if pair := self._pair_slots.get(move.cells):
            return faces[pair[1]] in self._partners[faces[pair[0]]]
        if move.is_deal:
            return self.can_deal(position)
        tables = self._tables
        if not all(map(tables.has_cell, move.cells)):
            return False
        slots = self._slots(move)
        group = tuple(sorted(tables.kinds.get(cast(Card, faces[slot]), 0) for slot in slots))
        return group in self._groups and self._all_touch(slots)

    def is_won(self, position: Position) -> bool:
        none_leaves = self._leaving.isdisjoint
        return none_leaves(position.cells) and (
            self._tables.layout_goal or none_leaves(position.stock + position.waste)
        )

    def can_deal(self, position: Position) -> bool:
        tables = self._tables
        if tables.passes:
            if position.stock:
                return position.stock[0] is not HIDDEN
            return bool(position.waste) and position.redeals + 1 < tables.passes
        if tables.auto_refill or not position.removed_since_deal:
            return False
        cells = list(position.cells)
        refill(tables.steps, cells, position.stock, None)
        return tuple(cells) != position.cells

    def _group_slots(self, faces: Faces) -> Iterator[tuple[int, ...]]:
        slots_of: dict[int, list[int]] = {}
        for slot, card in enumerate(faces):
            if card in self._tables.kinds:
                slots_of.setdefault(self._tables.kinds[card], []).append(slot)
        absent = ~mask_of(slots_of)
        for kinds, counts in self._groups.values():
            if not kinds & absent:
                for parts in product(*(combinations(slots_of[k], n) for k, n in counts.items())):
                    if self._all_touch(slots := tuple(sorted(chain(*parts)))):
                        yield slots

    def _all_touch(self, slots: Sequence[int]) -> bool:
        return all(self._tables.touch(*pair) for pair in combinations(slots, 2))

    def _slots(self, move: Move) -> tuple[int, ...]:
        return tuple(sorted(map(self._tables.slot, move.cells)))

    def _move(self, slots: Sequence[int]) -> Move:
        return Move(tuple([self._tables.cells[slot] for slot in slots]))
