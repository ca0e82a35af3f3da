"""Carry out a refill's steps."""

from collections.abc import MutableSequence, Sequence
from typing import TypeVar

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.layout import MAX_PLACES
from montecarlo_core.rules.tables import RefillStep, RuleTables

T = TypeVar("T")

# For each number of cells: slide them all in order, then fill them all.
_QUEUE = [
    (RefillStep(False, tuple(range(size))), RefillStep(True, tuple(range(size))))
    for size in range(MAX_PLACES + 1)
]


def refill(
    steps: Sequence[RefillStep], cells: MutableSequence[T], stock: Sequence[T], gap: T
) -> int:
    """Change `cells` in place, and return how many cards came from the stock.

    Cards may be of any type, as long as only `gap` is false.
    """
    if steps == _QUEUE[len(cells)]:  # the default refill, which needs no Python loop
        cards = list(filter(None, cells))
        coming = stock[: len(cells) - len(cards)]
        cards += coming
        cells[:] = cards + [gap] * (len(cells) - len(cards))
        return len(coming)
    dealt = 0
    for fills, indexes in steps:
        if fills:
            for index in indexes:
                if not cells[index] and dealt < len(stock):
                    cells[index] = stock[dealt]
                    dealt += 1
        else:
            packed = iter([card for index in indexes if (card := cells[index])])
            for index in indexes:
                cells[index] = next(packed, gap)
    return dealt


def refill_cards(tables: RuleTables, cells: list[Card | None], stock: Sequence[Card]) -> int:
    """`refill` for any rules. It needs real cards, since a Rearrange looks at them."""
    if not tables.orders:
        return refill(tables.steps, cells, stock, None)
    dealt = 0
    for at, step in enumerate(tables.steps):
        if order := tables.orders.get(at):
            cards = order(tuple([cells[index] for index in step.cells]))
            for index, card in zip(step.cells, cards, strict=True):
                cells[index] = card
        else:
            dealt += refill([step], cells, stock[dealt:], None)
    return dealt


def paths(
    tables: RuleTables, cards: Sequence[Card | None], stock: Sequence[Card]
) -> dict[int, list[int]]:
    """The cells that each card visits, by its number: the grid from 1, then the stock."""
    card_of = (None, *cards)
    cells = [number if card else 0 for number, card in enumerate(cards, 1)]
    waiting = range(len(cells) + 1, len(cells) + 1 + len(stock))
    visited = {card: [card - 1] for card in cells if card}
    for at, step in enumerate(tables.steps):
        if order := tables.orders.get(at):
            numbers = [cells[index] for index in step.cells]
            ordered = order(tuple(card_of[number] for number in numbers))
            for index, card in zip(step.cells, ordered, strict=True):
                cells[index] = number = next(n for n in numbers if card_of[n] is card)
                numbers.remove(number)
                if number and visited[number][-1] != index:
                    visited[number].append(index)
            continue
        waiting = waiting[refill([step], cells, waiting, 0) :]
        for place, index in enumerate(step.cells):
            if number := cells[index]:
                path = visited.setdefault(number, [index])
                path.extend(reversed(step.cells[place : step.cells.index(path[-1])]))
    return visited
