"""What to ask someone who types in the cards of a real game, and how to take the answer."""

from collections.abc import Sequence
from itertools import accumulate

from montecarlo_core.common.errors import InputError, RepeatedCard, UnreachablePosition
from montecarlo_core.notation.placing import check_rows_are_in_order
from montecarlo_core.notation.spelling import face_of, typed_groups
from montecarlo_core.real_cards.real_game import RealGame, start_of
from montecarlo_core.rules.decks import Blank
from montecarlo_core.rules.grid import STOCK, WASTE, Cell
from montecarlo_core.rules.layout import drawn_rows
from montecarlo_core.rules.rules import Rules


def ask_for_cards(game: RealGame) -> str:
    """The prompt for the awaited cards: a line of the layout, or all that a move has brought."""
    cells, turned = game.awaited, game.awaited.count(WASTE)
    if cells[0] in game.rules.layout:
        line = cells if game.moves else _lines(cells)[0]
        cards = f"Type the card{'s' * (len(line) > 1)}"
        names = " ".join(map(str, line))
        if game.moves:
            return f"{cards} that came, at {names}."
        gaps = " Type -- for a gap, or press Enter if none is left." * start_of(game).under_way
        return f"{cards} at {names}.{gaps}"
    waste = f"last {turned} cards that were turned, in order" if turned > 1 else ""
    piles = [waste or "card that now shows on top of the waste"] * bool(turned)
    piles += ["card that now shows on top of the stock"] * (STOCK in cells)
    return f"Type the {', and then the '.join(piles)}."


def piles_so_far(game: RealGame) -> dict[str, int] | None:
    """The pass and the sizes of the piles, if they are all that is known of a game under way."""
    start = start_of(game)
    if not start.under_way or set(start.cells) != {Blank.UNKNOWN}:
        return None
    return {"pass": start.redeals + 1, "stock": len(start.stock), "waste": len(start.waste)}


def is_about_cards(rules: Rules, line: str) -> bool:
    """Whether a line holds any card, so that it is no name of a game."""
    return any(face_of(word) for group in typed_groups(line.partition("+")[0]) for word in group)


def take_cards(game: RealGame, line: str, earlier: Sequence[int]) -> RealGame:
    """The game with a line of awaited cards. `earlier` is the number on each line before it."""
    layout = game.rules.layout
    if game.moves or game.awaited[0] not in layout:
        return game.reveal(line)
    next_line = _lines(game.awaited)[0]
    later = game.reveal(line or "-- " * len(next_line) * start_of(game).under_way)
    if not (lengths := [len(group) for group in typed_groups(line) if group]):
        return later

    # Lines that run the wrong way would misplace every card, and nothing else would show it.
    told, ends = sum(lengths), list(accumulate(map(len, _lines(game.awaited))))
    if list(layout.cells) != sorted(layout.cells) and told > ends[0] and told not in ends:
        raise InputError(f"that is {told} cards, but the next line of the layout has {ends[0]}")
    shape, rows = [*earlier, *lengths], [len(row) for row in drawn_rows(layout)]
    if len(shape) > 1 and shape[0] > shape[1] and shape[:2] == rows[:-3:-1] != rows[:2]:
        back = "type undo, and " * bool(earlier)
        raise InputError(f"these rows begin at the base; {back}begin with the top row")
    check_rows_are_in_order(shape, layout, "the layout")
    return later


def way_to_fix(error: InputError) -> str | None:
    """What to type after a refusal that an earlier slip may have caused."""
    if isinstance(error, UnreachablePosition):
        return "Check the cards and the counts; fix b2 7D or fix stock 12 cards corrects them."
    if isinstance(error, RepeatedCard):
        return "If the earlier one is wrong, correct it first, as in: fix b2 7D"
    return None


def _lines(cells: Sequence[Cell]) -> list[list[Cell]]:
    """The cells in dealing order, split into the rows or columns that the deal runs along."""
    lines: list[list[Cell]] = []
    for cell in cells:
        line = lines[-1] if lines else []
        in_row = all(other.row == cell.row for other in line)
        # A pyramid's first two cells share a column too, but its second row goes on from there.
        in_column = all(other.col == cell.col for other in line) and (
            Cell(cell.row, cell.col + 1) not in cells[cells.index(cell) + 1 :][:1]
        )
        if line and cell not in (STOCK, WASTE) and (in_row or in_column):
            line.append(cell)
        else:
            lines.append([cell])
    return lines
