"""Find a few cards that can never all leave, however the others are played.

Each proof is an easier game that is still lost. It keeps only the cards of a few *families* (a
family is the kinds that leave with one another, such as 5s and 8s where pairs make 13).
That rests on the rules' tables, so nothing is proven here of rules that go beyond them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, product
from typing import NamedTuple

from montecarlo_core.coaching.claims import FEW_COVERS, Claim, Fact
from montecarlo_core.common.bits import mask_of, members
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.search.engine import Engine, Verdict
from montecarlo_core.search.shape import families_of, family_unions, shape_of

_MOST_FAMILIES = 3  # a reason that takes more is too long to read
_MOST_FAMILIES_WITH_THE_STOCK = 2
_STEPS_FOR_ONE_PROOF, _STEPS_IN_ALL = 3000, 30_000
_SOLVER_NODES = 3000

Pairs = Sequence[tuple[int, int]]


class Piece(NamedTuple):
    """A card of an easier game. Its `place` is None in the stock and the waste."""

    card: Card
    place: int | None
    must_leave: bool


class _OutOfSteps(Exception):
    pass


def find_blockage(
    engine: Engine, cells: Sequence[Card | None], in_piles: Sequence[Card], *, may_stay: bool
) -> Claim | None:
    """Cards that cannot all leave, even with the stock at hand and all places touching.

    It names the fewest families that a short search finds, and the covers that stand in their way.
    It holds whatever the order of the cards `in_piles`. If they `may_stay`, it also holds when
    some of them are missing.
    """
    tables, pieces = engine.tables, _pieces(cells, in_piles, may_stay)
    # A cover proves nothing if the cards may slide out from under it.
    over = tables.covers if all(step.fills for step in tables.steps) else (0,) * len(cells)
    prover = _Prover(tables)
    for kinds in _family_sets(tables, cells, _MOST_FAMILIES if any(over) else 1):
        if prover.steps >= _STEPS_IN_ALL or engine.is_cancelled():
            break
        own = [piece for piece in pieces if kinds >> tables.kinds[piece.card] & 1]
        covers = [(a, b) for a, x, b, y in _placed_pairs(own) if over[y] >> x & 1]
        if prover.is_lost(own, covers):
            for cover in list(covers):
                if prover.is_lost(own, fewer := [each for each in covers if each != cover]):
                    covers = fewer
            cards = tuple(sorted(piece.card for piece in own))
            if not covers:
                return Claim(Fact.UNMATCHED, cards)
            named = tuple((own[upper].card, own[lower].card) for upper, lower in covers)
            return _last_partners(tables, own) or Claim(Fact.BLOCKED, cards, covers=named)
    return None


def _last_partners(tables: RuleTables, pieces: list[Piece]) -> Claim | None:
    """The plainest blockage: all of one card's partners lie under it or over it."""
    if tables.overlap or tables.groups:
        return None
    for own in pieces:
        partners = [p for p in pieces if p is not own and tables.match(own.card, p.card)]
        covers = tuple(
            (upper.card, lower.card)
            for partner in partners
            for upper, lower in ((own, partner), (partner, own))
            if upper.place is not None
            and lower.place is not None
            and tables.covers[lower.place] >> upper.place & 1
        )
        if 0 < len(covers) == len(partners) <= FEW_COVERS and not tables.leaves_alone(own.card):
            cards = own.card, *(partner.card for partner in partners)
            return Claim(Fact.LAST_PARTNERS, cards, covers=covers)
    return None


def kept_apart(
    engine: Engine, cells: Sequence[Card | None], in_piles: Sequence[Card], *, may_stay: bool
) -> Claim | None:
    """The cards of a family that cannot all leave, since some can never come near the others.

    In `weddings`, for example, a card stays in its column. The arguments are `find_blockage`'s.
    """
    tables, pieces = engine.tables, _pieces(cells, in_piles, may_stay)
    if shape_of(tables).all_meet:
        return None
    meets, prover = shape_of(tables).meets, _Prover(tables)
    for kinds in _family_sets(tables, cells, 1):
        own = [piece for piece in pieces if kinds >> tables.kinds[piece.card] & 1]
        apart = [(a, b) for a, x, b, y in _placed_pairs(own) if a != b and not meets[x] >> y & 1]
        if apart and prover.steps < _STEPS_IN_ALL and prover.is_lost(own, [], apart):
            return Claim(Fact.TOO_FAR, tuple(sorted(piece.card for piece in own)))
    return None


def lost_to_the_stock(engine: Engine, position: Position) -> Position | None:
    """The position with only a family or two left in it, if even that cannot be won.

    Here the stock keeps its order. That is only an easier game if no card of the layout moves
    and cards are turned one at a time: otherwise the missing cards change which others meet.
    """
    tables = engine.tables
    if not tables.passes or tables.steps or tables.turn > 1:
        return None
    cards = (*position.cells, *position.stock, *position.waste)
    for kinds in _family_sets(tables, cards, _MOST_FAMILIES_WITH_THE_STOCK):
        kept = {card for card, kind in tables.kinds.items() if kinds >> kind & 1}
        easier = replace(
            position,
            cells=tuple(card if card in kept else None for card in position.cells),
            stock=tuple(card for card in position.stock if card in kept),
            waste=tuple(card for card in position.waste if card in kept),
        )
        if engine.solve(easier, _SOLVER_NODES).verdict is Verdict.UNWINNABLE:
            return easier
    return None


def _family_sets(tables: RuleTables, cards: Sequence[Card | None], most: int) -> Iterator[int]:
    """The kinds of each family among the cards, then of each two families, and so on."""
    if not tables.fits_kernel:
        return
    present = mask_of(tables.kinds[card] for card in cards if card)
    families = [family for family in families_of(tables) if family & present]
    for count in range(1, most + 1):
        yield from family_unions(families, count)


def _pieces(cells: Sequence[Card | None], in_piles: Sequence[Card], may_stay: bool) -> list[Piece]:
    laid_out = [Piece(card, place, True) for place, card in enumerate(cells) if card]
    return laid_out + [Piece(card, None, not may_stay) for card in in_piles]


def _placed_pairs(pieces: list[Piece]) -> Iterator[tuple[int, int, int, int]]:
    """Each two pieces of the layout, both ways round, as an index and a place for each."""
    placed = [(index, piece.place) for index, piece in enumerate(pieces) if piece.place is not None]
    return ((*first, *second) for first, second in product(placed, placed))


class _Prover:
    """Plays easier games to the end. A position is the bit mask of the pieces that are left."""

    def __init__(self, tables: RuleTables) -> None:
        self.steps = 0
        self._tables = tables
        pairs = [(a, b) for a, mask in enumerate(tables.partners) for b in members(mask) if a <= b]
        lone = [(kind,) for kind in members(tables.alone)]
        self._moves = [(mask_of(move), Counter(move)) for move in (*lone, *pairs, *tables.groups)]

    def is_lost(self, pieces: list[Piece], covers: Pairs, apart: Pairs = ()) -> bool:
        """True only if every line was tried. No move takes two pieces that are `apart`."""
        self._kinds = [self._tables.kinds[piece.card] for piece in pieces]
        self._over = [mask_of(a for a, b in covers if b == lower) for lower in range(len(pieces))]
        self._tangled = mask_of(chain(*covers, *apart))
        self._apart = {mask_of(pair) for pair in apart}
        self._goal = mask_of(index for index, piece in enumerate(pieces) if piece.must_leave)
        self._lost: set[int] = set()
        self._last_step = self.steps + _STEPS_FOR_ONE_PROOF
        with suppress(_OutOfSteps):
            return not self._can_clear((1 << len(pieces)) - 1)
        return False

    def _can_clear(self, left: int) -> bool:
        if not left & self._goal:
            return True
        if left in self._lost:
            return False
        self.steps += 1
        if self.steps > self._last_step:
            raise _OutOfSteps
        for taken in self._legal_moves(left):
            if all(pair & ~taken for pair in self._apart) and self._can_clear(left & ~taken):
                return True
        self._lost.add(left)
        return False

    def _legal_moves(self, left: int) -> Iterator[int]:
        kinds, over = self._kinds, self._over
        free: dict[int, list[int]] = {}
        for piece in members(left):
            if not over[piece] & left:
                free.setdefault(kinds[piece], []).append(piece)
        absent = ~mask_of(free)
        for needed, counts in self._moves:
            if not needed & absent:
                choices = (combinations(self._choices(free[k], n), n) for k, n in counts.items())
                yield from (mask_of(chain(*parts)) for parts in product(*choices))
        for lower in members(left if self._tables.overlap else 0):
            if (cover := over[lower] & left).bit_count() == 1:
                upper = cover.bit_length() - 1
                is_pair = self._tables.partners[kinds[upper]] >> kinds[lower] & 1
                if is_pair and not over[upper] & left:
                    yield cover | 1 << lower

    def _choices(self, free: list[int], count: int) -> list[int]:
        """Pieces of one kind that nothing holds back are alike, so the first few will do.

        Those that must leave come first, as the layout's pieces do.
        """
        tangled = [piece for piece in free if self._tangled >> piece & 1]
        return tangled + [piece for piece in free if piece not in tangled][:count]
