"""Carry out a refill's steps."""

from collections.abc import MutableSequence, Sequence
from typing import TypeVar

from montecarlo_core.rules.layout import MAX_PLACES
from montecarlo_core.rules.tables import RefillStep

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


def paths(
    steps: Sequence[RefillStep], occupied: Sequence[bool], stock: int
) -> dict[int, list[int]]:
    """The cells that each card visits, by its number: the grid from 1, then the stock."""
    cells = [number if full else 0 for number, full in enumerate(occupied, 1)]
    waiting = range(len(cells) + 1, len(cells) + 1 + stock)
    visited = {card: [card - 1] for card in cells if card}
    for step in steps:
        waiting = waiting[refill([step], cells, waiting, 0) :]
        for place, index in enumerate(step.cells):
            if card := cells[index]:
                path = visited.setdefault(card, [index])
                path.extend(reversed(step.cells[place : step.cells.index(path[-1])]))
    return visited
