"""Cards as they were written down, before they are matched to a game's places."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from montecarlo_core.common.errors import ParseError
from montecarlo_core.rules.decks import WrittenCard
from montecarlo_core.rules.grid import Cell


class Part(Enum):
    """What a label says that some cards are."""

    UNLABELLED = "unlabelled"
    ROW = "row"
    COLUMN = "column"
    LAYOUT = "layout"
    STOCK = "stock"
    WASTE = "waste"
    GONE = "gone"
    OTHER = "other"


PILES = (Part.STOCK, Part.WASTE, Part.GONE)


class Run(NamedTuple):
    """Cards written together: a line, or the part of one that follows a label."""

    part: Part
    entries: list[WrittenCard]
    cells: tuple[Cell, ...] = ()  # where each card lies, if that was written too


@dataclass
class Sheet:
    """The runs of cards, and whatever else the file says about the game."""

    runs: list[Run] = field(default_factory=list)
    is_a_picture: bool = False  # column letters or indents show that its lines are rows
    is_our_json: bool = False
    variant: str | None = None
    title: str | None = None  # of the variant, over a board that we drew
    left: int | None = None
    sizes: dict[Part, int] = field(default_factory=dict)  # of the stock and the waste
    redeals: int | None = None
    may_deal: bool | None = None
    # Why the cards may not all have been read. That is harmless where their number is known.
    doubt: ParseError | None = None
    must_be_whole: bool = False  # lines were skipped that only a whole deck shows to be titles
