"""The parts that a variant is made of. Plugins yield these."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from montecarlo_core.rules.cards import STANDARD_DECK, Card
from montecarlo_core.rules.grid import Cell, Grid

MAX_GROUPS = 2000

_FIVE_BY_FIVE = Grid(5, 5)

# A policy is handed the variant's Grid or its Layout, and may be annotated for either.
GridOrLayout = Any


def never(*cards: Card) -> bool:
    return False


def rank_of(card: Card) -> int:
    return card.rank


@dataclass(frozen=True)
class Adjacency:
    """Which cells are close enough to pair. `summary` completes "the cards must be ..."."""

    name: str
    summary: str
    touches: Callable[[GridOrLayout, Cell, Cell], bool]


@dataclass(frozen=True)
class Pairing:
    """Which cards leave together, or alone. `summary` completes "a pair needs ...".

    Each of `groups` lists the keys of cards that may leave together, such as (11, 12, 13).
    A card's key is its rank, unless `key` says otherwise.
    """

    name: str
    summary: str
    matches: Callable[[Card, Card], bool] = never
    alone: Callable[[Card], bool] = never
    groups: Iterable[Iterable[Hashable]] = ()
    key: Callable[[Card], Hashable] = rank_of

    def __post_init__(self) -> None:
        if isinstance(self.groups, Iterator):  # it would be empty for the second variant
            object.__setattr__(self, "groups", tuple(islice(self.groups, MAX_GROUPS + 1)))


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
    steps: Callable[[GridOrLayout], Iterable[Slide | Fill]]


@dataclass(frozen=True)
class Variant:
    """A named game: a grid or a layout, a deck and three policies, given by their names.

    With `auto_refill=False` the refill waits for the move `deal`. With `passes`, `deal` turns
    the stock onto a waste instead, `turn` cards at a time, and may go through it that many
    times. The top card of a face-down `stock` neither shows nor plays. With `overlap`, a card
    may pair with a free card that lies on it, if nothing else covers it. `goal` is what must be
    cleared. Lists of games show the one-line `summary` under the heading `family`.
    """

    name: str
    title: str
    grid: Grid = _FIVE_BY_FIVE
    deck: Sequence[Card] = STANDARD_DECK
    adjacency: str = "touching"
    pairing: str = "same-rank"
    refill: str = "slide"
    auto_refill: bool = True
    layout: str | None = None
    passes: int = 0
    goal: Literal["all", "layout"] = "all"
    summary: str = ""
    family: str = "More games"
    stock: Literal["face-up", "face-down"] = "face-up"
    turn: int = 1
    overlap: bool = False
