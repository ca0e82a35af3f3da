"""The state of a game, whole or as a player sees it."""

from dataclasses import dataclass
from enum import StrEnum

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.moves import Move


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Position:
    """The grid in reading order, with None for a gap, and the stock, next card first."""

    cells: tuple[Card | None, ...]
    stock: tuple[Card, ...]
    removed_since_deal: bool = False

    @property
    def left(self) -> int:
        """How many cards remain, on the grid and in the stock."""
        return sum(card is not None for card in self.cells) + len(self.stock)


@dataclass(frozen=True, slots=True)
class View:
    """What a person can know: the grid, the stock's cards sorted, and the legal moves."""

    cells: tuple[Card | None, ...]
    unseen: tuple[Card, ...]
    moves: tuple[Move, ...]
    removed_since_deal: bool = False


@dataclass(frozen=True, slots=True)
class Journey:
    """The cells that a card passes through during a move; the last is where it lands.

    A card from the stock enters the grid at the first cell of its path.
    """

    card: Card
    path: tuple[Cell, ...]
    from_stock: bool
