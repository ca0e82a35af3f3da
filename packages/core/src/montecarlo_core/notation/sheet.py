"""Cards as they were written down, before they are matched to a game's places."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from montecarlo_core.rules.decks import Entry
from montecarlo_core.rules.grid import Cell


class Part(Enum):
    """What a label says that some cards are."""

    UNLABELLED = "unlabelled"
    ROW = "row"
    COLUMN = "column"
    LAYOUT = "layout"
    STOCK = "stock"
    WASTE = "waste"
    OTHER = "other"


class Run(NamedTuple):
    """Cards written together: a line, or the part of one that follows a label."""

    part: Part
    entries: list[Entry]
    cells: tuple[Cell, ...] = ()  # where each card lies, if that was written too


@dataclass
class Sheet:
    """The runs of cards, and whatever else our own output says about them."""

    runs: list[Run] = field(default_factory=list)
    has_column_letters: bool = False
    variant: str | None = None
    title: str | None = None  # of the variant, over a drawn board
    left: int | None = None
    redeals: int | None = None
    may_deal: bool | None = None
