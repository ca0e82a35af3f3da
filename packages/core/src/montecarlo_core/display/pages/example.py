"""A small picture of a game's rule: a legal move from a real deal, among its neighbours."""

from functools import lru_cache

from montecarlo_core.display.cards import legal_moves, own_faces
from montecarlo_core.display.speech import spoken_spot
from montecarlo_core.display.values import Cards, Highlight, Spot
from montecarlo_core.rules.grid import Cell, Grid
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, tables_of

_SEEDS = range(1, 11)
_FEWEST_COLUMNS = 3


@lru_cache(maxsize=8)
def example_of(rules: Rules) -> Cards | None:
    """None if no opening of these few deals has a move of several cards."""
    examples = [
        (position, move)
        for position in map(rules.deal, _SEEDS)
        for move in legal_moves(rules, position)
        if len(move.cells) > 1
    ]
    if not examples:
        return None
    tables = tables_of(rules)
    on_the_layout = [each for each in examples if all(c in rules.layout for c in each[1].cells)]
    places_matter = tables.has_functions or not tables.all_touch
    if isinstance(rules.grid, Grid) and places_matter and on_the_layout:
        position, move = min(on_the_layout, key=lambda each: _awkwardness(each[1]))
        cells = _window(move, rules.grid)
    else:
        position, move = examples[0]
        cells = {Cell(0, column): cell for column, cell in enumerate(move.cells)}
    places = (_spot(rules, position, at, cell, cell in move.cells) for at, cell in cells.items())
    return Cards(tuple(places), faces=own_faces(rules))


def _box(move: Move) -> tuple[range, range]:
    rows, columns = [cell.row for cell in move.cells], [cell.col for cell in move.cells]
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _awkwardness(move: Move) -> tuple[int, int]:
    """Cards that lie close make a small picture, and a corner teaches more than a side."""
    shorter, longer = sorted(map(len, _box(move)))
    return longer, -shorter


def _window(move: Move, grid: Grid) -> dict[Cell, Cell]:
    """Each cell of the picture, and the cell of the grid that it shows."""
    rows, columns = _box(move)
    width = min(max(len(columns), _FEWEST_COLUMNS), grid.cols)
    left = min(columns.start, grid.cols - width)
    return {Cell(y, x): Cell(row, left + x) for y, row in enumerate(rows) for x in range(width)}


def _spot(rules: Rules, position: Position, at: Cell, cell: Cell, is_marked: bool) -> Spot:
    card, marks = rules.card_at(position, cell), (Highlight.HINTED,) if is_marked else ()
    size = int(bool(card))
    name = spoken_spot(at, card and rules.face(card), size, True, marks)
    code = card and str(card)
    return Spot(str(at), at.col, at.row, card=code, size=size, free=True, marks=marks, name=name)
