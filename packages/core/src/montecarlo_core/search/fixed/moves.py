"""The removals worth trying in a position, each with the deals that must come before it.

Turning the stock is never a move of its own here. That spares the search a position for every
card turned, and lets it weigh a pair that is several deals away against one that is at hand.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from montecarlo_core.common.bits import members
from montecarlo_core.search.fixed.cards import ONE_PASS, Cards, turn_stock
from montecarlo_core.search.groups import group_moves


class Removal(NamedTuple):
    """Deal so many times, which leads to this time, and then take these cards."""

    deals: int
    time: int
    taken: int


def removals(cards: Cards, left: int, time: int, turn: int) -> list[Removal]:
    """The removals in order of time, with `turn` cards turned at each deal.

    The list ends at the first safe one, since waiting beyond it cannot be better than taking it.
    """
    free, on_layout = _layout_moves(cards, left)
    for taken in on_layout:
        if _is_safe(cards, left, taken):
            return [Removal(0, time, taken)]
    found = [Removal(0, time, taken) for taken in on_layout]
    if cards.tables.passes:
        for deals, later, moves in _pile_moves(cards, left, time, turn, free):
            for taken in moves if turn == 1 else ():
                if _is_safe(cards, left, taken):
                    return [*found, Removal(deals, later, taken)]
            found += [Removal(deals, later, taken) for taken in moves]
    return found


def _is_safe(cards: Cards, left: int, taken: int) -> bool:
    """Whether a move cannot lose: one of its cards must pair and has no other partner left, or
    none of its cards could leave with any that remain, like a king in Pyramid.
    """
    rest, company, with_no_other = left ^ taken, cards.company, 0
    for card in members(taken):
        if not company[card] & rest:
            with_no_other |= 1 << card
    return with_no_other == taken or bool(with_no_other & cards.must_pair)


def _layout_moves(cards: Cards, left: int) -> tuple[int, list[int]]:
    """The layout's free cards, and the moves that take no card from a pile."""
    tables, partners = cards.tables, cards.partners
    covers, overlap = tables.covers, tables.overlap
    free, moves = 0, []
    for card in members(left & cards.places):
        if not (over := covers[card] & left):
            free |= 1 << card
        elif overlap and over & partners[card] and over.bit_count() == 1:
            moves.append(1 << card | over)
    later = free
    for card in members(free):
        later ^= (bit := 1 << card)
        if bit & cards.alone:
            moves.append(bit)
        if others := partners[card] & later:
            moves += [bit | 1 << other for other in members(others)]
    if cards.shape.groups:
        moves += group_moves(tables, cards.shape, _by_kind(cards, free))
    return free, moves


def _pile_moves(
    cards: Cards, left: int, time: int, turn: int, free: int
) -> Iterator[tuple[int, int, list[int]]]:
    """Turn through the stock, and give the deals, the time and the moves wherever there are any."""
    tables, partners, alone = cards.tables, cards.partners, cards.alone
    face_up, has_groups = not tables.face_down, bool(cards.shape.groups)
    # The 0 stands for the top of an empty pile: it comes after the last card, and before the first.
    bits = [*(1 << card for card in members(left & cards.piles)), 0]
    on_waste = cards.waste(left, time).bit_count()
    stops = _stops(len(bits) - 1, on_waste, time // ONE_PASS, tables.passes, turn)
    for deals, (turned, redeals) in enumerate(stops):
        stock, waste = bits[turned] if face_up else 0, bits[turned - 1]
        # A card that was just turned alone from a face-up stock has had its moves already.
        new_waste = 0 if deals and face_up and turn == 1 else waste
        moves = []
        for top, within_reach in ((stock, free | waste), (new_waste, free)):
            if top & alone:
                moves.append(top)
            if top and (others := partners[top.bit_length() - 1] & within_reach):
                moves += [top | 1 << other for other in members(others)]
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


def _by_kind(cards: Cards, some: int) -> list[int]:
    masks = [0] * len(cards.tables.partners)
    for card in members(some):
        masks[cards.kinds[card]] |= 1 << card
    return masks
