"""The parts that a variant is made of. Plugins yield these."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from montecarlo_core.rules.cards import STANDARD_DECK, Card
from montecarlo_core.rules.grid import Cell, Grid

_FIVE_BY_FIVE = Grid(5, 5)


def never(card: Card) -> bool:
    return False


@dataclass(frozen=True)
class Adjacency:
    """Which cells are close enough to pair. `summary` completes "the cards must be ..."."""

    name: str
    summary: str
    touches: Callable[[Grid, Cell, Cell], bool]


@dataclass(frozen=True)
class Pairing:
    """Which cards pair, and which leave alone. `summary` completes "a pair needs ..."."""

    name: str
    summary: str
    matches: Callable[[Card, Card], bool]
    alone: Callable[[Card], bool] = never


@dataclass(frozen=True)
class Slide:
    """Pack the cards in these cells toward the first, keeping their order."""

    cells: Iterable[Cell]


@dataclass(frozen=True)
class Fill:
    """Deal into the empty ones of these cells, in order, while the stock lasts."""

    cells: Iterable[Cell]


@dataclass(frozen=True)
class Refill:
    """What happens to the gaps. `summary` completes "after every move, ..."."""

    name: str
    summary: str
    steps: Callable[[Grid], Iterable[Slide | Fill]]


@dataclass(frozen=True)
class Variant:
    """A named game: a grid, a deck and three policies, given by their names.

    With `auto_refill=False` the refill waits for the move `deal`.
    """

    name: str
    title: str
    grid: Grid = _FIVE_BY_FIVE
    deck: Sequence[Card] = STANDARD_DECK
    adjacency: str = "touching"
    pairing: str = "same-rank"
    refill: str = "slide"
    auto_refill: bool = True
