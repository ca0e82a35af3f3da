"""Find the legal moves of a position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, compress, product, zip_longest
from operator import or_

from montecarlo_core.common.arguments import described
from montecarlo_core.common.bits import mask_of, members
from montecarlo_core.common.errors import InputError
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.moves import DEAL, Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.refill import refill_cards
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.views import HIDDEN

# A card that leaves alone, such as a king, is treated as pairing with an imaginary card of this
# kind in an extra slot. One pass over the possible pairs then finds both sorts of move, in order.
_IMAGINARY = 254
_IMAGINARY_BYTE = bytes([_IMAGINARY])
_NO_KIND = 255
_ZERO_TO_ONE = bytes([1] + [0] * 255)


class LegalMoves:
    """Finds the legal moves under one set of tables. Python strategies spend most time here."""

    def __init__(self, tables: RuleTables) -> None:
        self.tables = tables
        self._has_covers = any(tables.covers)
        self._only_cells = not (self._has_covers or tables.passes)
        self._has_deal = bool(tables.passes) or not tables.auto_refill
        self._may_win_early = bool(tables.layout_goal or tables.leftover)  # with moves still there
        kinds = tables.kinds
        self._kind_of: dict[Card | None, int] = {None: 0, HIDDEN: 0}
        self._kind_of.update(kinds.items())
        self._leaving = frozenset([HIDDEN, *(c for c in kinds if tables.can_leave(kinds[c]))])
        self._partners = [
            [*members(mask), *[_IMAGINARY] * (tables.alone >> kind & 1)]
            for kind, mask in enumerate(tables.partners)
        ]
        # Tables for bytes.translate: each kind's first partner, its second, and so on.
        self._nth_partners = [
            bytes(nth).ljust(256, bytes([_NO_KIND]))
            for nth in zip_longest(*self._partners, fillvalue=_NO_KIND)
        ]
        self._groups = {group: (mask_of(group), Counter(group)) for group in tables.groups}

        slots = range(len(tables.covers) + 2 * bool(tables.passes))
        lone = [(slot,) for slot in slots if tables.alone]
        pairs = sorted([*lone, *(pair for pair in combinations(slots, 2) if tables.touch(*pair))])
        self._pair_moves = [self._move(pair) for pair in pairs]
        self._firsts = bytes(pair[0] for pair in pairs)
        self._seconds = bytes(pair[1] if len(pair) == 2 else len(slots) for pair in pairs)
        self._pair_slots = {
            move.cells: (first, second)
            for move, first, second in zip(
                self._pair_moves, self._firsts, self._seconds, strict=True
            )
        }

    def moves(self, position: Position) -> tuple[Move, ...]:
        if self._may_win_early and self.is_won(position):
            return ()
        kind_of = self._kind_of
        cards = position.cells if self._only_cells else self._free_cards(position)
        try:
            kinds = bytes([kind_of[card] for card in cards])
        except KeyError as error:
            stray = described(error.args[0])
            raise InputError(f"the position holds {stray}, which is not in this game") from None
        moves = self._pairs(kinds)
        others = list(self._group_slots(kinds)) if self._groups else []
        if self.tables.overlap:
            others += self._overlapping_pairs(position)
        if others:
            by_slots = {self._slots(move): move for move in moves}
            by_slots |= {slots: self._move(slots) for slots in others}
            moves = tuple(by_slots[slots] for slots in sorted(by_slots))
        return (*moves, DEAL) if self._has_deal and self._can_deal(position) else moves

    def allows(self, position: Position, move: Move) -> bool:
        tables, kind_of = self.tables, self._kind_of
        if self._may_win_early and self.is_won(position):
            return False
        cards = position.cells if self._only_cells else self._free_cards(position)
        if pair := self._pair_slots.get(move.cells):
            first, second = pair
            partner = kind_of.get(cards[second], 0) if second < len(cards) else _IMAGINARY
            return partner in self._partners[kind_of.get(cards[first], 0)] or (
                tables.overlap and pair in self._overlapping_pairs(position)
            )
        if move.is_deal:
            return self._can_deal(position)
        if not all(map(tables.has_cell, move.cells)):
            return False
        slots = self._slots(move)
        group = tuple(sorted(kind_of.get(cards[slot], 0) for slot in slots))
        return group in self._groups and self._all_touch(slots)

    def is_won(self, position: Position | View) -> bool:
        if leftover := self.tables.leftover:
            return self._to_clear(position) <= leftover
        none_leaves = self._leaving.isdisjoint
        return none_leaves(position.cells) and (
            self.tables.layout_goal or none_leaves((*position.stock, *position.waste))
        )

    def is_surely_won(self, view: View) -> bool:
        """Whether the game is won wherever the unseen cards are, because none of them can leave."""
        unseen_matter = not self.tables.leftover and not self._leaving.isdisjoint(view.unseen)
        return not unseen_matter and self.is_won(view)

    def _to_clear(self, state: Position | View) -> int:
        """How many cards are left, among those that the goal is about."""
        if not self.tables.layout_goal:
            return state.left
        unknown = state.unknown if isinstance(state, View) else ()
        return sum(map(bool, state.cells)) + sum(cell in self.tables.layout for cell in unknown)

    def _can_deal(self, position: Position) -> bool:
        tables = self.tables
        if self.is_won(position):
            return False
        if tables.passes:
            # A card that shows must be known before it is turned or buried.
            is_known = HIDDEN not in self._pile_tops(position)
            has_a_pass = position.waste and position.redeals + 1 < tables.passes
            return is_known and bool(position.stock or has_a_pass)
        if tables.auto_refill or not position.removed_since_deal:
            return False
        cells = list(position.cells)
        refill_cards(tables, cells, position.stock)
        return tuple(cells) != position.cells

    def _free_cards(self, position: Position) -> Sequence[Card | None]:
        """The card in each slot, or None if there is none or it is covered."""
        cells: Sequence[Card | None] = position.cells
        if self._has_covers:
            over, filled = self.tables.covers, filled_places(position)
            cells = [None if over[place] & filled else card for place, card in enumerate(cells)]
        return (*cells, *self._pile_tops(position)) if self.tables.passes else cells

    def _pile_tops(self, position: Position) -> tuple[Card | None, Card | None]:
        stock, waste = () if self.tables.face_down else position.stock, position.waste
        return stock[0] if stock else None, waste[-1] if waste else None

    def _overlapping_pairs(self, position: Position) -> Iterator[tuple[int, int]]:
        """The places of each card that matches the only card over it, and of that card."""
        tables, filled = self.tables, filled_places(position)
        kinds = [self._kind_of.get(card, 0) for card in position.cells]
        for under, kind in enumerate(kinds):
            over = tables.covers[under] & filled
            if over.bit_count() == 1 and over & tables.neighbours[under]:
                cover = over.bit_length() - 1
                if tables.partners[kind] >> kinds[cover] & 1:
                    yield min(under, cover), max(under, cover)

    def _pairs(self, kinds: bytes) -> tuple[Move, ...]:
        """Test every possible pair at once, one to a byte, since a Python loop is far slower.

        `translate` looks up the kind that each pair's first card wants, and the kind that its
        second card is. Where the two agree, their exclusive or has a zero byte.
        """
        by_slot = kinds.ljust(256, _IMAGINARY_BYTE)
        firsts = self._firsts.translate(by_slot)
        seconds = int.from_bytes(self._seconds.translate(by_slot))
        matching = b""
        for partner in self._nth_partners:
            differences = int.from_bytes(firsts.translate(partner)) ^ seconds
            found = differences.to_bytes(len(firsts)).translate(_ZERO_TO_ONE)
            matching = bytes(map(or_, matching, found)) if matching else found
        return tuple(compress(self._pair_moves, matching))

    def _group_slots(self, kinds: bytes) -> Iterator[tuple[int, ...]]:
        slots_of: dict[int, list[int]] = {}
        for slot, kind in enumerate(kinds):
            slots_of.setdefault(kind, []).append(slot)
        absent = ~mask_of(slots_of)
        for needed, counts in self._groups.values():
            if not needed & absent:
                for parts in product(*(combinations(slots_of[k], n) for k, n in counts.items())):
                    if self._all_touch(slots := tuple(sorted(chain(*parts)))):
                        yield slots

    def _all_touch(self, slots: Sequence[int]) -> bool:
        return all(self.tables.touch(*pair) for pair in combinations(slots, 2))

    def _slots(self, move: Move) -> tuple[int, ...]:
        return tuple(sorted(map(self.tables.slot, move.cells)))

    def _move(self, slots: Sequence[int]) -> Move:
        return Move(tuple([self.tables.cells[slot] for slot in slots]))


def filled_places(position: Position) -> int:
    """The places that hold a card, as a bit mask."""
    return sum([1 << place for place, card in enumerate(position.cells) if card])
