"""The parts that a variant is made of. Plugins yield these."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.cards import STANDARD_DECK, Card
from montecarlo_core.rules.faces import Face
from montecarlo_core.rules.grid import Cell, Grid

MAX_GROUPS = 2000

_FIVE_BY_FIVE = Grid(5, 5)
_MORE_GAMES = Phrase("More games")

# A policy is handed the variant's Grid or its Layout, and may be annotated for either.
GridOrLayout = Any
Cards = tuple[Card | None, ...]


@dataclass(frozen=True)
class Board:
    """What `joins` and `finds` see, which is never a card that the player cannot.

    `cards` has each cell whose card shows, in dealing order, and then STOCK and WASTE if their
    top cards can be played. `gaps` are the empty cells, so a face-down card is in neither.
    """

    grid: GridOrLayout
    cards: dict[Cell, Card]
    gaps: frozenset[Cell]


def never(*cards: Card) -> bool:
    return False


def rank_of(card: Card) -> int:
    return card.rank


@dataclass(frozen=True)
class Adjacency:
    """Which cells are close enough to pair. `summary` completes "the cards must be ...".

    `touches` is asked once. `joins` is asked during play, about two cells that touch and whose
    cards match, and says whether they may pair now.
    """

    name: str
    summary: str
    touches: Callable[[GridOrLayout, Cell, Cell], bool]
    joins: Callable[[Board, Cell, Cell], bool] | None = None


@dataclass(frozen=True)
class Pairing:
    """Which cards leave together, or alone. `summary` completes "a pair needs ...".

    Each of `groups` lists the keys of cards that may leave together, such as (11, 12, 13).
    A card's key is its rank, unless `key` says otherwise.

    In place of all those, `finds` may yield the cells of each move during play. The cards must
    still be free and touch.
    """

    name: str
    summary: str
    matches: Callable[[Card, Card], bool] = never
    alone: Callable[[Card], bool] = never
    groups: Iterable[Iterable[Hashable]] = ()
    key: Callable[[Card], Hashable] = rank_of
    finds: Callable[[Board], Iterable[Iterable[Cell]]] | None = None

    def __post_init__(self) -> None:
        if isinstance(self.groups, Iterator):  # it would be empty for the second variant
            object.__setattr__(self, "groups", tuple(islice(self.groups, MAX_GROUPS + 1)))


def main_function(pairing: Pairing) -> Callable[..., object]:
    """The function of a pairing to point at when its answers make no sense."""
    given = (pairing.finds, pairing.matches, pairing.alone)
    return next((function for function in given if function and function is not never), pairing.key)


@dataclass(frozen=True)
class Slide:
    """Pack the cards in these cells toward the first, keeping their order."""

    cells: Iterable[Cell]


@dataclass(frozen=True)
class Rearrange:
    """Put the cards and Nones of these cells in the order that a function returns them in."""

    cells: Iterable[Cell]
    order: Callable[[Cards], Iterable[Card | None]]


@dataclass(frozen=True)
class Fill:
    """Deal into the empty ones of these cells, in order, while the stock lasts."""

    cells: Iterable[Cell]


@dataclass(frozen=True)
class Refill:
    """What happens to the gaps. `summary` completes "after every move, ..."."""

    name: str
    summary: str
    steps: Callable[[GridOrLayout], Iterable[Slide | Rearrange | Fill]]


@dataclass(frozen=True)
class Variant:
    """A named game: a grid or a layout, a deck and three policies, given by their names.

    With `auto_refill=False` the refill waits for the move `deal`. With `passes`, `deal` turns
    the stock onto a waste instead, `turn` cards at a time, and may go through it that many
    times. The top card of a face-down `stock` neither shows nor plays. With `overlap`, a card
    may pair with a free card that lies on it, if nothing else covers it. `goal` is what must be
    cleared, but for `leftover` cards. If `covered` cards are face down, each shows only once it
    is free. `faces` says how cards are drawn, spoken and typed. Lists of games show the one-line
    `summary` under the heading `family`, and help shows the `author` and the `tips`.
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
    family: str = _MORE_GAMES
    stock: Literal["face-up", "face-down"] = "face-up"
    turn: int = 1
    overlap: bool = False
    leftover: int = 0
    covered: Literal["face-up", "face-down"] = "face-up"
    faces: Mapping[Card, Face] = field(default_factory=dict, hash=False)
    author: str = ""
    tips: Sequence[str] = ()
