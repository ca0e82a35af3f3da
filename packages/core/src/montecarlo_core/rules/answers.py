"""Read what `joins`, `finds` and `order` answer, and refuse nonsense."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from montecarlo_core.common.arguments import described
from montecarlo_core.common.errors import InputError, InvalidRules
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell, as_cell
from montecarlo_core.rules.moves import MAX_MOVE_CELLS
from montecarlo_core.rules.policies import Board, Cards

MAX_FOUND = 10_000


def read_joins(answer: object, *question: object) -> bool:
    if answer not in (True, False, None):
        raise InvalidRules(f"`joins` must return True or False, not {described(answer)}")
    return bool(answer)


def read_finds(answer: object, board: Board) -> set[frozenset[Cell]]:
    """The cells of each move, in any order."""
    if not isinstance(answer, Iterable):
        raise InvalidRules(f"`finds` must yield moves, but it returned {described(answer)}")
    found = [_found_cells(cells, board) for cells in islice(answer, MAX_FOUND + 1)]
    if len(found) > MAX_FOUND:
        raise InvalidRules(f"`finds` gave more than the limit of {MAX_FOUND:,} moves")
    return set(found)


def _found_cells(given: object, board: Board) -> frozenset[Cell]:
    wanted = "`finds` must yield a list of cells for each move"
    if isinstance(given, Cell | str) or not isinstance(given, Iterable):
        raise InvalidRules(f"{wanted}, not {described(given)}")
    try:
        cells = [as_cell(cell) for cell in islice(given, MAX_MOVE_CELLS + 1)]
    except InputError as error:
        raise InvalidRules(f"{wanted}: {error}") from None
    if not 1 <= len(cells) <= MAX_MOVE_CELLS:
        raise InvalidRules(f"`finds` must give 1 to {MAX_MOVE_CELLS} cells for a move")
    for cell in cells:
        if cell not in board.cards:
            raise InvalidRules(f"`finds` gave the cell {cell}, where no card shows")
        if cells.count(cell) > 1:
            raise InvalidRules(f"`finds` gave the cell {cell} twice in one move")
    return frozenset(cells)


def read_order(answer: object, cards: Cards) -> Cards:
    if not isinstance(answer, Iterable):
        raise InvalidRules(f"`order` must return the cards, not {described(answer)}")
    ordered = tuple(islice(answer, len(cards) + 1))
    if not all(isinstance(card, Card | None) for card in ordered) or (
        Counter(ordered) != Counter(cards)
    ):
        raise InvalidRules("`order` must return all the cards and Nones that it got, and no more")
    return ordered
