"""Cards as they were written down, before they are matched to a game's places."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from montecarlo_core.common.errors import ParseError
from montecarlo_core.rules.cards import Card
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


class Remark(NamedTuple):
    """Words that were not understood. `remarks.py` says when they may be passed over."""

    where: str
    text: str
    is_title: bool = False  # or otherwise set apart, as a column of notes is
    advice: str = ""


@dataclass
class Sheet:
    """The runs of cards, and whatever else the file says about the game.

    The keys of `facts` are "stock" and "waste" for the sizes of those piles, "left", "pass"
    for this pass and "passes" for their number.
    """

    runs: list[Run] = field(default_factory=list)
    facts: dict[str, int] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    is_a_picture: bool = False  # column letters or indents show that its lines are rows
    is_our_json: bool = False
    variant: str | None = None
    may_deal: bool | None = None

    def note(self, name: str, number: int, where: str) -> None:
        if (earlier := self.facts.setdefault(name, number)) != number:
            raise ParseError(f"{where}: '{name}' is given as both {earlier} and {number}")

    def lists_a_whole_deck(self, size: int) -> bool:
        """Whether it names that many cards in the layout and the stock, and none elsewhere."""
        named = [
            run.part
            for run in self.runs
            for entry in run.entries
            if isinstance(entry.face, Card | int)
        ]
        return len(named) == size and Part.WASTE not in named and Part.GONE not in named
