"""Which of a table's actions get a button, and where the buttons go."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, count, pairwise

from rich.cells import cell_len
from textual.geometry import Region

from montecarlo_core.display import Action, Priority, Table
from montecarlo_textual_ui.drawing.arrangement import BUTTON_ROWS, Arrangement
from montecarlo_textual_ui.drawing.text import in_lines

_USUAL_WIDTH = 9  # beside the cards, a row holds as many buttons as it would of this width
_FINGER_WIDTH = 6

Line = Sequence[Action]
Placed = list[tuple[Action, Region]]


def placed_buttons(actions: tuple[Action, ...], arrangement: Arrangement) -> Placed:
    area = arrangement.toolbar
    height = min(area.height, BUTTON_ROWS)
    lines = (_under if arrangement.upright else _beside)(actions, area.width, area.height // height)
    return _stacked(lines, area.split_horizontal(area.height - len(lines) * height)[1], height)


def placed_chips(table: Table, arrangement: Arrangement) -> Placed:
    """Today's things as low buttons: in the spare rows, or else over the counters."""
    area, tallest = arrangement.spare, 2
    if area.height <= tallest:
        area, tallest = arrangement.readout, BUTTON_ROWS
    lines = in_lines(table.today, lambda action: cell_len(action.label) + 1, area.width + 1)
    height = min((area.height - 1) // max(len(lines), 1), tallest)
    return _stacked(lines[: area.height], area, max(height, 1))


def _stacked(lines: Sequence[Line], area: Region, height: int) -> Placed:
    return [
        placed
        for y, line in zip(count(area.y, height), lines)
        for placed in _side_by_side(line, Region(area.x, y, area.width, height))
    ]


def _under(actions: Line, width: int, room: int) -> list[Line]:
    """The main buttons stay at the bottom, under the thumb, with the extra ones over them."""
    main, extra = _with(Priority.MAIN, actions), _with(Priority.EXTRA, actions)
    while _least_width(extra) > width:
        extra.pop()
    return [line for line in (extra, main)[-room:] if line]


@lru_cache(maxsize=16)
def _beside(actions: tuple[Action, ...], width: int, room: int) -> list[Line]:
    """The buttons keep their order. Extra ones are left out, from the last, until all fit."""
    main, extra = _with(Priority.MAIN, actions), _with(Priority.EXTRA, actions)
    del extra[max(room * ((width + 1) // (_USUAL_WIDTH + 1)) - len(main), 0) :]
    while True:
        shown = [action for action in actions if action in main or action in extra]
        lines = _even_lines(shown, min(room, len(shown), max(len(shown) // 2, 2)), width)
        if not extra or all(_least_width(line) <= width for line in lines):
            return lines
        extra.pop()


def _even_lines(actions: Line, number: int, width: int) -> list[Line]:
    """Of all the ways to break the buttons into so many lines, the most even one that fits."""

    def crowding(lines: list[Line]) -> tuple[int, int, int]:
        widest = max(map(_least_width, lines))
        return max(widest - width, 0), max(map(len, lines)), widest

    if not actions:
        return []
    breaks = combinations(range(1, len(actions)), number - 1)
    ways = ([actions[a:b] for a, b in pairwise((0, *each, len(actions)))] for each in breaks)
    return min(ways, key=crowding)


def _with(priority: Priority, actions: Line) -> list[Action]:
    return [action for action in actions if action.priority is priority]


def _least_width(line: Line) -> int:
    """With a column to each side of every label, and one between buttons."""
    return sum(cell_len(action.label) + 3 for action in line) - 1


def _side_by_side(line: Line, row: Region) -> Iterator[tuple[Action, Region]]:
    """The row is shared evenly, unless a label needs more."""
    widths = [max(cell_len(action.label), _FINGER_WIDTH) for action in line]
    while sum(widths) + len(line) - 1 > row.width:
        widths[widths.index(max(widths))] -= 1
    for _ in range(row.width + 1 - len(line) - sum(widths)):
        tight = [i for i, action in enumerate(line) if widths[i] < cell_len(action.label) + 2]
        widths[min(tight or range(len(line)), key=widths.__getitem__)] += 1
    x = row.x
    for action, width in zip(line, widths, strict=True):
        yield action, Region(x, row.y, width, row.height)
        x += width + 1
