"""Where cards lie, and which cover which."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

from montecarlo_core.common.errors import InvalidRules
from montecarlo_core.rules.grid import Cell, Grid, as_cell

MAX_PLACES = 64

CellLike = Cell | tuple[int, int] | str


@dataclass(frozen=True, slots=True, init=False)
class Place:
    """Room for one card: its cell, where it is drawn, and the cells that cover it.

    `x` counts cards from the left and `y` rows from the top, in whole or half steps. They
    default to the cell's column and row. Front ends draw a card over those that it covers.

    >>> Place("b3").x, [str(cell) for cell in Place.pyramid(2)[0].covered_by]
    (1, ['a2', 'b2'])
    """

    cell: Cell
    x: float
    y: float
    covered_by: tuple[Cell, ...]

    def __init__(
        self,
        cell: CellLike,
        x: float | None = None,
        y: float | None = None,
        covered_by: Iterable[CellLike] = (),
    ) -> None:
        cell = as_cell(cell)
        if isinstance(covered_by, Cell | str):
            covered_by = [covered_by]
        covers = tuple(map(as_cell, islice(covered_by, MAX_PLACES)))
        object.__setattr__(self, "cell", cell)
        object.__setattr__(self, "x", cell.col if x is None else x)
        object.__setattr__(self, "y", cell.row if y is None else y)
        object.__setattr__(self, "covered_by", covers)

    @classmethod
    def pyramid(cls, rows: int, *, x: float = 0, y: float = 0) -> list["Place"]:
        """A pyramid, dealt from its top, whose bounding box begins at `x` and `y`."""
        _check_count(rows * (rows + 1) // 2)
        top, left = int(y), int(x)
        return [
            cls(
                (top + row, left + col),
                x + col + (rows - 1 - row) / 2,
                y + row,
                [(top + row + 1, left + col + side) for side in (0, 1) if row + 1 < rows],
            )
            for row in range(rows)
            for col in range(row + 1)
        ]

    @classmethod
    def columns(
        cls, heights: Iterable[int], *, by_rows: bool = False, x: float = 0, y: float = 0
    ) -> list["Place"]:
        """Columns side by side, dealt one after another or `by_rows`. The last card is free."""
        heights = list(islice(heights, MAX_PLACES + 1))
        _check_count(sum(max(height, 0) for height in heights))
        top, left = int(y), int(x)
        places = [
            cls(
                (top + row, left + col),
                x + col,
                y + row,
                [(top + row + 1, left + col)] if row + 1 < height else [],
            )
            for col, height in enumerate(heights)
            for row in range(height)
        ]
        return sorted(places, key=lambda place: place.cell) if by_rows else places


def _check_count(places: int) -> None:
    if places > MAX_PLACES:
        raise InvalidRules(f"{places} places are more than the limit of {MAX_PLACES}")


@dataclass(frozen=True, init=False, repr=False)
class Layout:
    """Up to 64 places, in dealing order. It answers what a `Grid` does, so policies take either.

    With `distinct_ranks`, the deal puts no card over or under another of its rank: such a card
    goes to the bottom of the deck, unless every card left would.
    """

    name: str
    places: tuple[Place, ...]
    distinct_ranks: bool

    def __init__(self, name: str, places: Iterable[Place], distinct_ranks: bool = False) -> None:
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "places", tuple(islice(places, MAX_PLACES + 1)))
        object.__setattr__(self, "distinct_ranks", distinct_ranks)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in dealing order."""
        return tuple(place.cell for place in self.places)

    @property
    def rows(self) -> int:
        """How many rows the cells' names span."""
        return max(cell.row for cell in self.cells) + 1

    @property
    def cols(self) -> int:
        """How many columns the cells' names span."""
        return max(cell.col for cell in self.cells) + 1

    @property
    def columns(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells that share each letter, from the top down."""
        cells = sorted(self.cells)
        return tuple(tuple(cell for cell in cells if cell.col == col) for col in range(self.cols))

    def index(self, cell: Cell) -> int:
        """Where a cell is in `places`, and in `Position.cells`."""
        try:
            return self._indexes[cell]
        except KeyError:
            raise InvalidRules(f"the layout '{self.name}' has no cell {cell}") from None

    def place(self, cell: Cell) -> Place:
        """The place that a cell names."""
        return self.places[self.index(cell)]

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._indexes

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Layout {self.name}>"

    @cached_property
    def _indexes(self) -> dict[Cell, int]:
        return {cell: index for index, cell in enumerate(self.cells)}


@cache
def layout_of(grid: Grid) -> Layout:
    return Layout(str(grid), map(Place, grid.cells))


def drawn_rows(layout: Layout) -> Iterator[list[Place]]:
    """The places at each height, from the top down and from the left."""
    for y in sorted({place.y for place in layout.places}):
        yield sorted((place for place in layout.places if place.y == y), key=lambda p: p.x)
