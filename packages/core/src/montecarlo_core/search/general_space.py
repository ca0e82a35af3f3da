"""Positions of any rules."""

from collections.abc import Iterator
from itertools import chain, combinations, compress, product
from typing import NamedTuple

from montecarlo_core.common.bits import mask_of, members
from montecarlo_core.rules.refill import refill
from montecarlo_core.rules.tables import Tables
from montecarlo_core.search.depth_first import Space
from montecarlo_core.search.nodes import DEAL, OPEN_STOCK, REAL, SUBGAME, Node
from montecarlo_core.search.shape import MAX_SLOTS, Shape

_EVERY_SUBGAME = -1
_AS_BINARY_DIGITS = b"0" + b"1" * 255


class State(NamedTuple):
    """A `Node`, or at another `level` a position of an easier game.

    An easier game's stock is sorted, and a card of any kind in it can be taken from the slot
    that lies that many beyond the layout. `unchecked` has a bit for each subgame that the
    last move changed.
    """

    cells: bytes
    stock: bytes
    removed_since_deal: bool
    turned: int
    redeals: int
    level: int
    unchecked: int


class GeneralSpace(Space[State]):
    def __init__(self, tables: Tables, shape: Shape) -> None:
        kinds = range(len(tables.partners))
        self.has_waste = bool(tables.passes)
        self.has_easier_games = bool(shape.subgames)
        self._tables = tables
        self._shape = shape
        self._size = len(tables.neighbours)
        self._has_covers = any(tables.covers)
        self._partners = [tuple(members(mask)) for mask in tables.partners]
        self._later = [near >> slot << slot for slot, near in enumerate(near_slots(tables))]
        self._staying = bytes(kind for kind in kinds if not tables.can_leave(kind))
        self._unpaired = bytes(kind for kind in kinds if not tables.partners[kind])
        self._pair_families = [tuple(members(family)) for family in shape.pair_families]
        self._groups = [(mask_of(kind for kind, _ in group), group) for group in shape.groups]
        self._subgames_with = [shape.subgames_with(kind) for kind in kinds]
        # For bytes.translate: each keeps one subgame's kinds, and turns the others into gaps.
        self._filters = [
            bytes(kind * (kept >> kind & 1) for kind in range(256)) for kept in shape.subgames
        ]

    def enter(self, node: Node, move: int | None = None) -> State:
        state = State(*node, REAL, _EVERY_SUBGAME)
        return state if move is None else self.after(state, move)._replace(unchecked=_EVERY_SUBGAME)

    def is_won(self, state: State) -> bool:
        if state.cells.strip(self._staying):
            return False
        only_layout = self._tables.layout_goal or state.level != REAL
        return only_layout or not state.stock.strip(self._staying)

    def key(self, state: State) -> bytes:
        cells, stock, removed, _, _, level, _ = state
        if self._shape.placeless:
            cells = bytes(sorted(cells))
        elif self._tables.passes:
            cells += stock  # cards leave from the middle of it, so its length says too little
            if self._tables.turn > 1:  # turning several cards at once skips some for good
                cells += bytes((state.turned, state.redeals))
        return cells + bytes((len(stock), removed, level))

    def time(self, state: State) -> int:
        return state.redeals << 8 | state.turned

    def moves(self, state: State) -> list[int]:
        free = self._free_cards(state)
        slots = [0] * len(self._partners)
        for slot, kind in free:
            slots[kind] |= 1 << slot
        if self._pair_families and self._strands_a_card(state, slots):
            return []
        if at_once := self._shape.at_once:
            for slot, kind in free:
                if at_once >> kind & 1:
                    return [1 << slot]
        if state.level != REAL:
            for kind in set(state.stock):
                slots[kind] |= 1 << self._size + kind

        moves = []
        alone, partners, later = self._tables.alone, self._partners, self._later
        for slot, kind in free:
            if alone >> kind & 1:
                moves.append(1 << slot)
            others = 0
            for partner in partners[kind]:
                others |= slots[partner]
            others &= later[slot]
            while others:
                lowest = others & -others
                moves.append(1 << slot | lowest)
                others ^= lowest
        if self._groups:
            moves += self._group_moves(slots)
        if self._tables.overlap:
            moves += self._overlapping_pairs(state.cells)
        if self._can_deal(state):
            moves.append(DEAL)
        return moves

    def after(self, state: State, move: int) -> State:
        before, stock, _, turned, redeals, level, _ = state
        tables, size = self._tables, self._size
        cells, taken, kind = bytearray(before), move & (1 << size) - 1, 0
        while taken:
            place = taken.bit_length() - 1
            kind, cells[place] = cells[place], 0
            taken ^= 1 << place

        removed = move != DEAL and not tables.auto_refill
        if not tables.passes:
            if tables.steps and not removed:
                stock = stock[refill(tables.steps, cells, stock, 0) :]
        elif move == DEAL:
            at_end = turned == len(stock)
            turned, redeals = (
                0 if at_end else min(turned + tables.turn, len(stock)),
                redeals + at_end,
            )
        elif from_piles := move >> size:
            if level == REAL:
                end, turned = turned + (from_piles & 1), turned - (from_piles >> 1)
                kind, stock = stock[turned], stock[:turned] + stock[end:]
            else:
                stock = stock.replace(bytes((from_piles.bit_length() - 1,)), b"", 1)
        unchecked = self._subgames_with[kind] if level != SUBGAME else 0
        return State(bytes(cells), stock, removed, turned, redeals, level, unchecked)

    def easier_games(self, state: State) -> Iterator[State]:
        cells, stock, removed, _, _, level, unchecked = state
        if not unchecked:
            return
        if level == REAL and self._tables.passes:
            stock = bytes(sorted(stock.translate(None, self._unpaired)))
            yield State(cells, stock, removed, 0, 0, OPEN_STOCK, unchecked)
            return
        for index, keep in enumerate(self._filters):
            if unchecked >> index & 1:
                own = stock.translate(keep).replace(b"\0", b"") if self._tables.passes else b""
                yield State(cells.translate(keep), own, removed, 0, 0, SUBGAME, 0)

    def _free_cards(self, state: State) -> list[tuple[int, int]]:
        """The slot and the kind of each card that could be part of a move."""
        cells, stock, _, turned, _, level, _ = state
        places = compress(range(self._size), cells)
        if self._has_covers:
            covers, filled = self._tables.covers, _filled(cells)
            free = [(place, cells[place]) for place in places if not covers[place] & filled]
        else:
            free = [(place, cells[place]) for place in places]
        if self._tables.passes and level == REAL:
            if turned < len(stock) and not self._tables.face_down:
                free.append((self._size, stock[turned]))
            if turned:
                free.append((self._size + 1, stock[turned - 1]))
        return free

    def _group_moves(self, slots: list[int]) -> Iterator[int]:
        absent = mask_of(kind for kind, mask in enumerate(slots) if not mask)
        lists = [list(members(mask)) for mask in slots]
        for kinds, counts in self._groups:
            if kinds & absent or any(len(lists[kind]) < count for kind, count in counts):
                continue
            if self._shape.placeless:  # every way to pick the cards leads to the same position
                yield sum(1 << slot for kind, count in counts for slot in lists[kind][:count])
                continue
            for parts in product(*(combinations(lists[kind], count) for kind, count in counts)):
                if all(self._tables.touch(*pair) for pair in combinations(chain(*parts), 2)):
                    yield mask_of(chain(*parts))

    def _overlapping_pairs(self, cells: bytes) -> Iterator[int]:
        """Each card that matches the only card over it, together with that card."""
        tables, filled = self._tables, _filled(cells)
        for under in members(filled):
            over = tables.covers[under] & filled
            is_only_cover = over.bit_count() == 1 and over & tables.neighbours[under]
            if is_only_cover and tables.partners[cells[under]] >> cells[over.bit_length() - 1] & 1:
                yield 1 << under | over

    def _can_deal(self, state: State) -> bool:
        """A deal that only swaps cards of one kind is legal too, but could never help."""
        if passes := self._tables.passes:
            has_a_pass = state.turned > 0 and state.redeals + 1 < passes
            return state.level == REAL and (state.turned < len(state.stock) or has_a_pass)
        return state.removed_since_deal and self.after(state, DEAL).cells != state.cells

    def _strands_a_card(self, state: State, slots: list[int]) -> bool:
        """Split a family into clusters that can never meet: each odd one needs a stock card."""
        meets = self._shape.meets
        for family in self._pair_families:
            cells = spare = 0
            for kind in family:
                cells |= slots[kind]
                spare += state.stock.count(kind)
            while cells.bit_count() > spare:
                cluster = frontier = cells & -cells
                while frontier:
                    cell = frontier.bit_length() - 1
                    joined = meets[cell] & cells & ~cluster
                    cluster |= joined
                    frontier ^= joined | 1 << cell
                cells ^= cluster
                spare -= cluster.bit_count() & 1
                if spare < 0:
                    return True
        return False


def _filled(cells: bytes) -> int:
    """The places that hold a card, as a bit mask."""
    return int(cells.translate(_AS_BINARY_DIGITS)[::-1], 2)


def near_slots(tables: Tables) -> list[int]:
    """The neighbours of each slot. Those beyond the layout are neighbours of every other."""
    size, every = len(tables.neighbours), (1 << MAX_SLOTS) - 1
    beyond = every >> size << size
    piles = [every ^ 1 << slot for slot in range(size, MAX_SLOTS)]
    return [near | beyond for near in tables.neighbours] + piles
