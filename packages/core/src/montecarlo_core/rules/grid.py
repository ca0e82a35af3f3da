"""The grid and its cells."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from montecarlo_core.rules.errors import InvalidRules, ParseError
from montecarlo_core.rules.text import plain, quoted

MAX_SIDE = 8


class Cell(NamedTuple):
    """A place on the grid, counted from 0. Cells sort in reading order.

    >>> str(Cell(row=0, col=1))
    'b1'
    """

    row: int
    col: int

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.col)}{self.row + 1}"


@dataclass(frozen=True, slots=True)
class Grid:
    """A rectangle of cells, at most 8 by 8.

    >>> [str(cell) for cell in Grid(2, 2).cells]
    ['a1', 'b1', 'a2', 'b2']
    """

    rows: int
    cols: int

    def __post_init__(self) -> None:
        if not all(type(side) is int and 1 <= side <= MAX_SIDE for side in (self.rows, self.cols)):
            raise InvalidRules(
                f"a grid has 1 to {MAX_SIDE} rows and columns (the limit is "
                f"{MAX_SIDE}x{MAX_SIDE}), not {quoted(self)}"
            )

    @classmethod
    def parse(cls, text: str) -> "Grid":
        """Read rows by columns, such as `4x5`."""
        match = re.fullmatch(r"\s*([0-9]{1,20})\s*[x×*]\s*([0-9]{1,20})\s*", plain(text).lower())
        if not match:
            raise ParseError(f"{quoted(text)} is not a grid; write rows by columns, like 4x5")
        return cls(int(match[1]), int(match[2]))

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return _cells(self.rows, self.cols)

    @property
    def columns(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells of each column, from the top down."""
        return tuple(self.cells[col :: self.cols] for col in range(self.cols))

    def index(self, cell: Cell) -> int:
        """Where a cell is in `Position.cells`."""
        return cell.row * self.cols + cell.col

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.rows and 0 <= cell.col < self.cols

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}"


@cache
def _cells(rows: int, cols: int) -> tuple[Cell, ...]:
    return tuple(Cell(row, col) for row in range(rows) for col in range(cols))
