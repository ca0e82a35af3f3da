"""The removals worth trying in a position, each with the deals that must come before it.

Turning the stock is never a move of its own here. That spares the search a position for every
card turned, and lets it weigh a pair that is several deals away against one that is at hand.
"""

from collections.abc import Iterator
from functools import lru_cache

from montecarlo_core.common.bits import members
from montecarlo_core.search.fixed.cards import ONE_PASS, DealMasks, turn_stock
from montecarlo_core.search.groups import group_moves

# Deal so many times, which leads to this time, and then take these cards.
Removal = tuple[int, int, int]

# The search spends most of its time here, so the busiest loops walk their masks without `members`.


def removals(cards: DealMasks, left: int, time: int, turn: int) -> list[Removal]:
    """The removals in order of time, with `turn` cards turned at each deal.

    The list ends at the first safe one, since waiting beyond it cannot be better than taking it.
    """
    free, wanted, on_layout = _layout_moves(cards, left)
    for taken in on_layout:
        if _is_safe(cards, left, taken):
            return [(0, time, taken)]
    found = [(0, time, taken) for taken in on_layout]
    if cards.tables.passes:
        for deals, later, moves in _pile_moves(cards, left, time, turn, free, wanted):
            for taken in moves if turn == 1 else ():
                if _is_safe(cards, left, taken):
                    return [*found, (deals, later, taken)]
            found += [(deals, later, taken) for taken in moves]
    return found


def _is_safe(cards: DealMasks, left: int, taken: int) -> bool:
    """Whether a move is never a mistake.

    That is so if one of its cards must pair and has no other partner left, or if none of its cards
    could leave with any that remain, like a king in Pyramid.
    """
    rest, any_has_other = left ^ taken, False
    while taken:
        taken ^= (bit := taken & -taken)
        if cards.company[bit.bit_length() - 1] & rest:
            any_has_other = True
        elif bit & cards.must_pair:
            return True
    return not any_has_other


def _layout_moves(cards: DealMasks, left: int) -> tuple[int, int, list[int]]:
    """The layout's free cards, those that could leave with one or alone, and the layout's moves."""
    tables, partners = cards.tables, cards.partners
    covers, overlap = tables.covers, tables.overlap
    free, wanted, moves = 0, cards.alone, []
    rest = left & cards.places
    while rest:
        rest ^= (bit := rest & -rest)
        card = bit.bit_length() - 1
        if not (over := covers[card] & left):
            free |= bit
            wanted |= partners[card]
        elif overlap and over & partners[card] and over.bit_count() == 1:
            moves.append(bit | over)
    rest = free & wanted
    while rest:
        rest ^= (bit := rest & -rest)
        _add_moves_of(cards, bit, rest, moves)
    if cards.shape.groups:
        moves += group_moves(tables, cards.shape, _by_kind(cards, free))
    return free, wanted, moves


def _add_moves_of(cards: DealMasks, bit: int, within_reach: int, moves: list[int]) -> None:
    """Add a card alone if it may leave so, and with each of its partners that is within reach."""
    if bit & cards.alone:
        moves.append(bit)
    others = cards.partners[bit.bit_length() - 1] & within_reach
    while others:
        others ^= (other := others & -others)
        moves.append(bit | other)


def _pile_moves(
    cards: DealMasks, left: int, time: int, turn: int, free: int, wanted: int
) -> Iterator[tuple[int, int, list[int]]]:
    """Turn through the stock, and give the deals, the time and the moves wherever there are any."""
    tables, partners = cards.tables, cards.partners
    face_up, has_groups = not tables.face_down, bool(cards.shape.groups)
    # The 0 stands for the top of an empty pile: it comes after the last card, and before the first.
    bits = [*(1 << card for card in members(left & cards.piles)), 0]
    on_waste = cards.waste(left, time).bit_count()
    stops = _stops(len(bits) - 1, on_waste, time // ONE_PASS, tables.passes, turn)
    for deals, (turned, redeals) in enumerate(stops):
        stock, waste = bits[turned] if face_up else 0, bits[turned - 1]
        # A card that was just turned alone from a face-up stock has had its moves already.
        new_waste = 0 if deals and face_up and turn == 1 else waste
        moves: list[int] = []
        if stock & wanted or (stock and partners[stock.bit_length() - 1] & waste):
            _add_moves_of(cards, stock, free | waste, moves)
        if new_waste & wanted:
            _add_moves_of(cards, new_waste, free, moves)
        if has_groups and (new := stock | new_waste):
            moves += group_moves(tables, cards.shape, _by_kind(cards, free | stock | waste), new)
        if moves:
            yield deals, redeals * ONE_PASS + waste.bit_length(), moves


@lru_cache(maxsize=4096)
def _stops(length: int, turned: int, redeals: int, passes: int, turn: int) -> list[tuple[int, int]]:
    """The cards turned and the redeals, now and after each deal, until the piles repeat."""
    stops: dict[int, int] = {}
    while turned not in stops and redeals < passes:
        stops[turned] = redeals
        turned, redeals = turn_stock(length, turned, redeals, turn)
    return list(stops.items())


def _by_kind(cards: DealMasks, some: int) -> list[int]:
    masks = [0] * len(cards.tables.partners)
    for card in members(some):
        masks[cards.kinds[card]] |= 1 << card
    return masks
