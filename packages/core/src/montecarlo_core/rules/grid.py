"""The grid and its cells."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from montecarlo_core.common.arguments import as_int, described, wrong_type
from montecarlo_core.common.errors import InvalidRules, ParseError
from montecarlo_core.common.text import normalised, quoted

MAX_SIDE = 8
NAMED_ROWS, NAMED_COLS = 99, 26  # a1 to z99
CELL_PATTERN = "[a-z][1-9][0-9]?|stock|waste"


class Cell(NamedTuple):
    """The name of a place: its row and column, counted from 0. Cells sort in reading order.

    >>> str(Cell(row=0, col=1))
    'b1'
    """

    row: int
    col: int

    def __str__(self) -> str:
        if 0 <= self.row < NAMED_ROWS and 0 <= self.col < NAMED_COLS:
            return f"{chr(ord('a') + self.col)}{self.row + 1}"
        return {STOCK: "stock", WASTE: "waste"}.get(self) or f"row {self.row}, col {self.col}"


# The top cards of the two piles. They lie below every named row, so they sort last in a move.
STOCK, WASTE = Cell(100, 0), Cell(100, 1)


def as_cell(value: object) -> Cell:
    """A cell, from itself, its name, or its row and column."""
    if type(value) is Cell and type(value.row) is type(value.col) is int:
        return value
    if isinstance(value, str):
        name = normalised(value).strip().lower()
        if not re.fullmatch(CELL_PATTERN, name):
            raise ParseError(f"{quoted(value)} is not a cell; write cells like a1 or c3")
        if pile := {"stock": STOCK, "waste": WASTE}.get(name):
            return pile
        return Cell(int(name[1:]) - 1, ord(name[0]) - ord("a"))
    if isinstance(value, tuple | list) and len(value) == 2:
        row, col = map(as_int, value)
        if row is not None and col is not None:
            return Cell(row, col)
    raise wrong_type("a cell", "a Cell, a name such as 'a1', or (row, col)", value)


@dataclass(frozen=True, slots=True)
class Grid:
    """A rectangle of cells, at most 8 by 8.

    >>> [str(cell) for cell in Grid(2, 2).cells]
    ['a1', 'b1', 'a2', 'b2']
    """

    rows: int
    cols: int

    def __post_init__(self) -> None:
        for name in ("rows", "cols"):
            if (side := as_int(getattr(self, name))) is None:
                raise InvalidRules(
                    f"a grid's {name} must be a whole number, not {described(getattr(self, name))}"
                )
            if not 1 <= side <= MAX_SIDE:
                raise InvalidRules(
                    f"a grid has 1 to {MAX_SIDE} rows and columns (the limit is "
                    f"{MAX_SIDE}x{MAX_SIDE}), not {quoted(self)}"
                )
            object.__setattr__(self, name, side)

    @classmethod
    def parse(cls, text: str) -> "Grid":
        """Read rows by columns, such as `4x5`."""
        match = re.fullmatch(
            r"\s*([0-9]{1,20})\s*[x×*]\s*([0-9]{1,20})\s*", normalised(text).lower()
        )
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
