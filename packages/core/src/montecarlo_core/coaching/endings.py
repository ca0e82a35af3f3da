"""Make up endings that can be won and in which every card shows, for any rules.

The cards of an ending are some of the moves that the deck splits into. Blank cards are laid out
and played at random, and each set of blanks that leaves together is given the faces of one of
those moves. So a line that wins is all but certain.

A puzzle's number stands for the same position in every release, so nothing here may change
which ending comes from which random numbers.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from montecarlo_core.common.bits import mask_of, members
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.refill import refill, refill_cards
from montecarlo_core.rules.tables import RuleTables

T = TypeVar("T")
Cards = tuple[Card, ...]
# The card in each place, then the one in the stock and the one on the waste. None is no card.
Ending = list[Card | None]

_ENDINGS_PER_SPLIT = 40
_TRIES_TO_SPLIT = 50


class Dice:
    """Random numbers that depend on a text alone. Python's own may change between versions."""

    def __init__(self, text: str) -> None:
        self._state = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])

    def below(self, count: int) -> int:
        # A linear congruential generator, with the constants of Knuth's MMIX.
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return self._state * count >> 64

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        rest = list(items)
        return [rest.pop(self.below(count)) for count in range(len(rest), 0, -1)]


def random_endings(tables: RuleTables, sizes: range, dice: Dice) -> Iterator[Ending | None]:
    """Endless attempts at an ending with about so many cards to clear. None is one that failed."""
    places = len(tables.covers)
    staying = [card for card in tables.deck if not tables.can_leave(tables.kinds[card])]
    while True:
        split = _split_deck(tables, dice)
        for _ in range(_ENDINGS_PER_SPLIT):
            piles = [bool(tables.passes) and not tables.face_down, bool(tables.passes)]
            size = min(dice.pick(sizes), places + sum(piles) - len(staying))
            moves = _some_moves(tables, split, size, dice)
            laid_out = sum(map(len, moves)) + len(staying) - sum(piles)
            if moves and laid_out > len(staying):
                filled = _fill_places(tables, laid_out, len(split[0]), dice) + piles
                yield _play_blind(tables, filled, moves, staying, dice)
            else:
                yield None


def with_two_swapped(tables: RuleTables, ending: Ending, dice: Dice) -> Ending:
    """Swap two cards that do not play alike, if there are any."""
    kinds = {slot: tables.kinds[card] for slot, card in enumerate(ending) if card}
    first = dice.pick(list(kinds))
    second = dice.pick([slot for slot in kinds if kinds[slot] != kinds[first]] or [first])
    swapped = list(ending)
    swapped[first], swapped[second] = ending[second], ending[first]
    return swapped


def as_position(tables: RuleTables, ending: Ending) -> Position | None:
    """It is in the last pass. None if a pile has two cards of a rank that the deal keeps apart."""
    *cells, stock, waste = ending
    for card, others in zip(cells, tables.avoid_rank_of, strict=False):
        if card and any(c and c.rank == card.rank for c in map(cells.__getitem__, members(others))):
            return None
    piles = [(card,) if card else () for card in (stock, waste)]
    redeals = max(tables.passes - 1, 0)
    closed_up = list(cells)
    refill_cards(tables, closed_up, ())
    if tables.orders and tables.auto_refill:  # the blanks could not be rearranged
        cells = closed_up
    may_deal = closed_up != cells and not tables.auto_refill
    return Position(
        tuple(cells), piles[0], may_deal, piles[1], redeals, tables.layout, tables.faces
    )


def _split_deck(tables: RuleTables, dice: Dice) -> list[Cards]:
    """The cards that can leave, as moves. A few are left out if no whole split is found."""
    leaving = [card for card in tables.deck if tables.can_leave(tables.kinds[card])]
    for _ in range(_TRIES_TO_SPLIT):
        cards, moves = dice.shuffled(leaving), []
        while cards:
            if move := _take_a_move(tables, cards, dice):
                moves.append(move)
        if sum(map(len, moves)) == len(leaving):
            break
    return moves


def _take_a_move(tables: RuleTables, cards: list[Card], dice: Dice) -> Cards:
    """Take the last of the cards, with others that make a move with it if there are any."""
    first = cards.pop()
    if tables.finds:  # nothing is known of its moves, so take any cards and let the swaps mend it
        return (first, *(cards.pop() for _ in cards[: dice.below(3)]))
    kind, kinds = tables.kinds[first], [tables.kinds[card] for card in cards]
    needs: list[tuple[int, ...]] = [(partner,) for partner in members(tables.partners[kind])]
    needs += [()] * tables.leaves_alone(first)
    for group in tables.groups:
        if kind in group:
            needs.append(group[: group.index(kind)] + group[group.index(kind) + 1 :])
    needs = [need for need in needs if all(kinds.count(k) >= need.count(k) for k in need)]
    if not needs:
        return ()
    move = [first]
    for wanted in dice.pick(needs):
        move.append(cards.pop(kinds.index(wanted)))
        kinds.remove(wanted)
    return tuple(move)


def _some_moves(tables: RuleTables, split: list[Cards], size: int, dice: Dice) -> list[Cards]:
    """Moves of up to `size` cards in all, in the order in which to play them.

    Where no card moves, only a card with several partners gives the player anything to decide.
    So a move often brings along the others that have cards of its kinds.
    """
    waiting, chosen, often = dice.shuffled(split), [], dice.below(4)
    while waiting and size > 0:
        move = waiting.pop()
        if len(move) <= size:
            chosen.append(move)
            size -= len(move)
            if len(move) > 1 and dice.below(3) < often:
                kinds = {tables.kinds[card] for card in move}
                waiting.sort(key=lambda other: tables.kinds[other[0]] in kinds)
    return dice.shuffled(chosen)


def _fill_places(tables: RuleTables, count: int, last_move: int, dice: Dice) -> list[bool]:
    """Which places hold cards, once free cards have been taken at random until `count` are left.

    Where the player deals, a move of `last_move` cards may just have left gaps, so that whether to
    deal is a choice too.
    """
    gaps = 0 if tables.auto_refill or any(tables.covers) else last_move * dice.below(2)
    places = dice.shuffled(range(len(tables.covers)))
    if not any(tables.covers) and dice.below(4):
        # Where cards only move up their columns, a few tall ones offer the most to think about.
        middle, spread = tables.layout.cells[places[0]].col, 1 + dice.below(3)
        places.sort(key=lambda p: -abs(tables.layout.cells[p].col - middle) - dice.below(spread))
    while (extra := len(places) - count - gaps) > 0:
        filled = mask_of(places)
        free = [place for place in places if not tables.covers[place] & filled]
        for place in free[: min(extra, 1 + len(free) // 2)]:
            places.remove(place)
    cells = [place in places for place in range(len(tables.covers))]
    refill(tables.steps, cells, (), False)
    if extra := len(places) - count:
        places = dice.shuffled(place for place, is_filled in enumerate(cells) if is_filled)
        for place in _touching(tables, places, extra) or places[:extra]:
            cells[place] = False
    return cells


def _play_blind(
    tables: RuleTables, filled: Sequence[bool], moves: list[Cards], staying: list[Card], dice: Dice
) -> Ending | None:
    """Give the blanks their faces by playing them away. None if they get stuck.

    A blank is the number of the slot in which it began, counted from 1.
    """
    size = len(tables.covers)
    blanks = [slot + 1 if is_filled else 0 for slot, is_filled in enumerate(filled)]
    faces = dict(zip(dice.shuffled(filter(None, blanks[:size])), staying, strict=False))
    for cards in moves:
        if tables.auto_refill or dice.below(3):  # where the player deals, gaps may stay a while
            refill(tables.steps, blanks, (), 0)
        slots = [slot for slot, blank in enumerate(blanks) if blank]
        occupied = mask_of(slots)
        free = [slot for slot in slots if slot >= size or not tables.covers[slot] & occupied]
        playable = dice.shuffled(slot for slot in free if blanks[slot] not in faces)
        if not (taken := _touching(tables, playable, len(cards))):
            return None
        for slot, card in zip(taken, cards, strict=True):
            faces[blanks[slot]], blanks[slot] = card, 0
    return [faces.get(slot + 1) for slot in range(len(filled))]


def _touching(tables: RuleTables, slots: list[int], count: int) -> list[int]:
    """So many of the slots that all touch one another, or none if a quick look finds none."""
    for first in slots:
        taken = [first]
        for slot in slots:
            if len(taken) < count and all(slot != t and tables.touch(slot, t) for t in taken):
                taken.append(slot)
        if len(taken) == count:
            return taken
    return []
