"""Where the arrow keys lead."""

from collections.abc import Collection

from textual.geometry import Offset

from montecarlo_core import Cell
from montecarlo_textual_ui.drawing.arrangement import Arrangement


def step(arrangement: Arrangement, free: Collection[Cell], cursor: Cell, arrow: Offset) -> Cell:
    """Up and down change the row of piles, and left and right go along it.

    Off a grid, rows may be ragged, so the end of one leads on to the next: two keys are then
    enough to reach every card.
    """
    lines = _lines(arrangement, free)
    cursor = _resting_place(arrangement, free, cursor)
    row = next((number for number, line in enumerate(lines) if cursor in line), None)
    if row is None:
        return cursor
    if arrow.y:
        is_inside = 0 <= row + arrow.y < len(lines)
        return _nearest(arrangement, lines[row + arrow.y], cursor) if is_inside else cursor
    stops = lines[row] if arrangement.shape.is_grid else [cell for line in lines for cell in line]
    return stops[min(max(stops.index(cursor) + arrow.x, 0), len(stops) - 1)]


def _resting_place(arrangement: Arrangement, free: Collection[Cell], cursor: Cell) -> Cell:
    """On a grid the cursor stays where it is. Elsewhere it keeps to the nearest free card."""
    stops = [cell for line in _lines(arrangement, free) for cell in line]
    if cursor not in arrangement.shape.layout and cursor not in arrangement.piles:
        cursor = arrangement.shape.layout.cells[0]  # it was left by another game
    return _nearest(arrangement, stops, cursor) if stops else cursor


def _lines(arrangement: Arrangement, free: Collection[Cell]) -> list[list[Cell]]:
    lines = [
        [place.cell for pile in line for place in pile] for line in arrangement.spread.folding.lines
    ]
    if not arrangement.shape.is_grid:
        lines = [[cell for cell in line if cell in free] for line in lines]
    lines.append([cell for cell in arrangement.piles if cell in free])
    return [sorted(line, key=arrangement.corner) for line in lines if line]


def _nearest(arrangement: Arrangement, cells: list[Cell], start: Cell) -> Cell:
    def distance(cell: Cell) -> int:
        x, y = arrangement.corner(cell) - arrangement.corner(start)
        return 2 * abs(x) + abs(y)  # staying in the column matters more

    return min(cells, key=distance)
