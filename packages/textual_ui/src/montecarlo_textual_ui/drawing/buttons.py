"""Where the buttons of a scene go."""

from collections.abc import Iterator, Sequence
from itertools import count

from textual.geometry import Region

from montecarlo_textual_ui.drawing.arrangement import BUTTON_ROWS, Arrangement
from montecarlo_textual_ui.drawing.scene import Key, Toolbar


def placed_keys(toolbar: Toolbar, arrangement: Arrangement) -> list[tuple[Key, Region]]:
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


def _rows(toolbar: Toolbar, upright: bool, room: int) -> Sequence[Sequence[Key]]:
    if upright:
        return toolbar.under[:room][::-1]  # the main row stays at the bottom, under the thumb
    if len(toolbar.beside) <= room:
        return toolbar.beside
    main = toolbar.under[0]
    return [row for row in (main[: len(main) // 2], main[len(main) // 2 :]) if row]


def _side_by_side(keys: Sequence[Key], row: Region) -> Iterator[Region]:
    """The row is shared evenly, unless a label needs more."""
    widths = [len(key.label) for key in keys]
    for _ in range(row.width + 1 - len(keys) - sum(widths)):
        tight = [i for i, key in enumerate(keys) if widths[i] < len(key.label) + 2]
        widths[min(tight or range(len(keys)), key=widths.__getitem__)] += 1
    x = row.x
    for width in widths:
        yield Region(x, row.y, width, row.height)
        x += width + 1
