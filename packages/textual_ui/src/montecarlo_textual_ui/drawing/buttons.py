"""Where the buttons of a scene go."""

from collections.abc import Iterator, Sequence
from itertools import count

from textual.geometry import Region

from montecarlo_textual_ui.drawing.arrangement import BUTTON_ROWS, Arrangement
from montecarlo_textual_ui.drawing.scene import Button, Toolbar


def placed_buttons(toolbar: Toolbar, arrangement: Arrangement) -> list[tuple[Button, Region]]:
    area = arrangement.toolbar
    height = min(area.height, BUTTON_ROWS)
    rows = _rows(toolbar, arrangement.upright, area.height // height)
    return [
        placed
        for y, row in zip(count(area.bottom - len(rows) * height, height), rows)
        for placed in zip(
            row, _side_by_side(row, Region(area.x, y, area.width, height)), strict=True
        )
    ]


def _rows(toolbar: Toolbar, upright: bool, room: int) -> Sequence[Sequence[Button]]:
    if upright:
        return toolbar.under[:room][::-1]  # the main row stays at the bottom, under the thumb
    if len(toolbar.beside) <= room:
        return toolbar.beside
    main = toolbar.under[0]
    return [row for row in (main[: len(main) // 2], main[len(main) // 2 :]) if row]


def _side_by_side(buttons: Sequence[Button], row: Region) -> Iterator[Region]:
    """The row is shared evenly, unless a label needs more."""
    widths = [len(button.label) for button in buttons]
    for _ in range(row.width + 1 - len(buttons) - sum(widths)):
        tight = [i for i, button in enumerate(buttons) if widths[i] < len(button.label) + 2]
        widths[min(tight or range(len(buttons)), key=widths.__getitem__)] += 1
    x = row.x
    for width in widths:
        yield Region(x, row.y, width, row.height)
        x += width + 1
