"""Moves and their notation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.common.errors import ParseError, message_of
from montecarlo_core.common.phrases import Phrase, series
from montecarlo_core.common.text import normalised, quoted, words
from montecarlo_core.rules.grid import CELL_PATTERN, Cell, as_cell

MAX_MOVE_CELLS = 16
TOO_MANY_CARDS = Phrase.counted(
    "a move takes at most {count} card", "a move takes at most {count} cards", count=MAX_MOVE_CELLS
)

_MOVE = rf"(?:{CELL_PATTERN})(?:(?:\s*-)?\s*(?:{CELL_PATTERN}))*"


@dataclass(frozen=True, slots=True)
class Move:
    """The cells whose cards leave together, or none for a deal.

    >>> str(Move.parse("B2-a1")), Move.parse("deal") == Move()
    ('a1-b2', True)
    """

    cells: tuple[Cell, ...] = ()

    def __post_init__(self) -> None:
        if isinstance(self.cells, str) or not isinstance(self.cells, Iterable):
            raise wrong_type("cells", "a tuple of cells (Move.parse reads text)", self.cells)
        object.__setattr__(self, "cells", tuple(sorted(map(as_cell, self.cells))))
        if len(self.cells) > MAX_MOVE_CELLS:
            raise ParseError(TOO_MANY_CARDS)
        if len(set(self.cells)) < len(self.cells):
            raise ParseError(Phrase("{move} names one cell twice", move=quoted(self)))

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read one move by its cells, in any letter case and order."""
        spelling = normalised(text).strip().lower()
        if spelling == "deal":
            return cls()
        if not re.fullmatch(_MOVE, spelling):
            raise ParseError(not_a_move(text, "a1-b2", "c3"))
        return cls(tuple(map(as_cell, re.findall(CELL_PATTERN, spelling))))

    @classmethod
    def parse_all(cls, text: str) -> tuple["Move", ...]:
        """Read moves separated by spaces, commas or semicolons."""
        moves = []
        for number, spelling in enumerate(spellings(text), 1):
            try:
                moves.append(cls.parse(spelling))
            except ParseError as error:
                raise ParseError(at_move(number, message_of(error))) from None
        return tuple(moves)

    @property
    def is_deal(self) -> bool:
        return not self.cells

    def __str__(self) -> str:
        return "-".join(map(str, self.cells)) or "deal"


DEAL = Move()


def not_a_move(text: str, *examples: str) -> Phrase:
    moves = series([*examples, "deal"], "or")
    return Phrase("{text} is not a move; write moves like {moves}", text=quoted(text), moves=moves)


def at_move(number: int, reason: str) -> Phrase:
    return Phrase("move {number}: {reason}", number=number, reason=reason)


def spellings(text: str) -> list[str]:
    """The words of a line of moves. A hyphen joins two, whatever spaces are around it."""
    return re.sub(" ?- ?", "-", " ".join(words(text))).split()
