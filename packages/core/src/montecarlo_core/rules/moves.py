"""Moves and their notation."""

import re
from dataclasses import dataclass

from montecarlo_core.rules.errors import ParseError
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.text import plain, quoted, words

_MOVE = re.compile(r"([a-z])([1-9][0-9]?)(?:\s*-?\s*([a-z])([1-9][0-9]?))?")


@dataclass(frozen=True, slots=True)
class Move:
    """Two cells for a pair, one for a card that leaves alone, none for a deal.

    >>> str(Move.parse("B2-a1")), Move.parse("deal") == Move()
    ('a1-b2', True)
    """

    cells: tuple[Cell, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", tuple(sorted(self.cells)))
        if len(self.cells) > 2:
            raise ParseError("a move takes at most two cells")
        if len(set(self.cells)) < len(self.cells):
            raise ParseError(f"'{self}' names one cell twice; a pair is two different cells")

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read one move, in any letter case and with its cells in either order."""
        spelling = plain(text).strip().lower()
        if spelling == "deal":
            return cls()
        match = _MOVE.fullmatch(spelling)
        if not match:
            raise ParseError(f"{quoted(text)} is not a move; write moves like a1-b2, c3 or deal")
        names = (match.group(1, 2), match.group(3, 4))
        return cls(tuple(Cell(int(row) - 1, ord(col) - ord("a")) for col, row in names if col))

    @classmethod
    def parse_all(cls, text: str) -> tuple["Move", ...]:
        """Read moves separated by spaces, commas or semicolons."""
        spellings = re.sub(" ?- ?", "-", " ".join(words(text))).split()
        moves = []
        for number, spelling in enumerate(spellings, 1):
            try:
                moves.append(cls.parse(spelling))
            except ParseError as error:
                raise ParseError(f"move {number}: {error}") from None
        return tuple(moves)

    @property
    def is_deal(self) -> bool:
        return not self.cells

    def __str__(self) -> str:
        return "-".join(map(str, self.cells)) or "deal"


DEAL = Move()
