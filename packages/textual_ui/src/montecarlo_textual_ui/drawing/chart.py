"""The review's chart: the chance at each move as a bar, with the marks under the bars."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from textual.color import Color
from textual.geometry import Region

from montecarlo_core.display import Chart, Counter, Highlight, Table
from montecarlo_textual_ui.drawing.canvas import Canvas, Ink, inks
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.sprites import fill_for, marked
from montecarlo_textual_ui.drawing.text import in_lines, shortened

_BLOCKS, _ASCII_BLOCKS = " ▁▂▃▄▅▆▇█", " ..::::##"  # by eighths of a row
_WIDEST_BAR, _LEAST_PLOT_ROWS, _COLOUR_ROWS = 6, 2, 2
_MARKS = "mistake", "bad-luck", "only-move"  # the most important first


class _Bar(NamedTuple):
    move: int
    x: int
    width: int


def move_at(chart: Chart, region: Region, x: int) -> int | None:
    """The move whose bar is nearest to a column."""
    bars = _bars(chart, region)
    return next((bar.move for bar in bars if x < bar.x + bar.width or bar is bars[-1]), None)


def draw_chart(
    canvas: Canvas, region: Region, chart: Chart, table: Table, appearance: Appearance
) -> None:
    """As the rows allow: a heading, the bars, the marks, and what colours and marks mean."""
    palette = appearance.palette
    figures = table.counters or (Counter(chart.title, ""),)
    heading = counter_lines(figures, region.width, palette.muted, palette.accent)
    heading_rows = (region.height >= 3) + (region.height >= 7)
    room = max(region.height - heading_rows - 1 - _LEAST_PLOT_ROWS, 0)
    marks, colours = (_legend(each.legend, region.width, appearance) for each in (chart, table))
    # The colours' rows are kept even while they are empty, or the bars would jump at each step.
    colour_rows = min(room, _COLOUR_ROWS, max(room - len(marks), 1))
    legend = [*marks[: room - colour_rows], *[*colours, [], []][:colour_rows]]
    plot = region.shrink((heading_rows, 0, 1 + len(legend), 0))
    canvas.paste(region.x, region.y, heading[:heading_rows], region)
    if not appearance.outlined:
        canvas.fill(plot, palette.slot)
    for number, bar in enumerate(_bars(chart, region)):
        _draw_bar(canvas, plot, bar, chart, appearance, is_shaded=number % 2 == 1)
    for y, line in enumerate(legend, region.bottom - len(legend)):
        canvas.paste_centred(region, y, line)


def _bars(chart: Chart, region: Region) -> list[_Bar]:
    """Where moves outnumber the columns, a bar stands for the most notable of several."""
    moves = len(chart.points)
    count = min(moves, region.width)
    if not count:
        return []
    width = min(region.width, count * _WIDEST_BAR)
    edges = [region.x + number * width // count for number in range(count + 1)]
    gap = int(width >= 3 * count)
    weights: list[str | None] = [*_MARKS, None]

    def notability(move: int) -> tuple[bool, int]:
        return move != chart.current, weights.index(chart.points[move].mark)

    shares = (range(n * moves // count, (n + 1) * moves // count) for n in range(count))
    return [
        _Bar(min(share, key=notability), left, right - left - gap)
        for share, (left, right) in zip(shares, pairwise(edges), strict=True)
    ]


def _draw_bar(
    canvas: Canvas, plot: Region, bar: _Bar, chart: Chart, appearance: Appearance, is_shaded: bool
) -> None:
    palette, point = appearance.palette, chart.points[bar.move]
    chance, mark = point.chance, point.mark
    is_current = bar.move == chart.current
    width = bar.width
    # Neighbours differ a little in shade, or a run of equal chances would be one block.
    colour = Color.parse(palette.muted).blend(Color.parse(palette.slot), is_shaded / 6).hex
    if is_current:
        colour = palette.accent
    elif mark:
        colour = _colours(mark, appearance)[1]
    blocks = _BLOCKS
    if appearance.outlined:
        blocks = _ASCII_BLOCKS.replace("#", "@") if is_current else _ASCII_BLOCKS
    # The smallest chance still gets a bar, so that it does not look like a lost game.
    eighths = max(round(chance * 8 * plot.height), 1) if chance else 0
    for row in range(plot.height):
        y, block = plot.bottom - 1 - row, blocks[min(max(eighths - 8 * row, 0), 8)]
        if is_current and not appearance.outlined:
            canvas.fill(Region(bar.x, y, width, 1), palette.button)
        if block != " ":
            canvas.write(bar.x, y, block * width, colour)
        elif row == 0:
            canvas.write(bar.x, y, ("·" if chance is None else "_") * width, colour)
        elif is_current and appearance.outlined:
            canvas.write(bar.x + (width - 1) // 2, y, "│", colour)
    middle = bar.x + (width - 1) // 2
    if mark:
        canvas.paste(middle, plot.bottom, [inks(point.symbol, *_colours(mark, appearance), True)])
    elif is_current:
        canvas.write(middle, plot.bottom, "^", palette.accent, bold=True)


def counter_lines(
    counters: Sequence[Counter], width: int, label_colour: str, value_colour: str
) -> list[list[Ink]]:
    """Each value after its label, as many to a line as fit. A label gives way to its value."""
    entries = []
    for counter in counters:
        value = inks(f" {counter.value}", value_colour, bold=True)
        entries.append(inks(shortened(counter.label, width - len(value)), label_colour) + value)
    return _side_by_side(entries, width)


def _side_by_side(entries: list[list[Ink]], width: int) -> list[list[Ink]]:
    gap = inks("  ", "default")
    lines = in_lines((entry + gap for entry in entries), len, width + len(gap))
    return [[ink for entry in line for ink in entry][: -len(gap)] for line in lines]


def _legend(legend: Sequence[Counter], width: int, appearance: Appearance) -> list[list[Ink]]:
    """Lines of signs with their meanings. A card's colour has its sign too, for want of colour."""
    palette, entries = appearance.palette, []
    for entry in legend:
        if entry.id in _MARKS:
            sign = inks(entry.label, *_colours(entry.id, appearance), bold=True)
        else:
            marks = (Highlight(entry.id),)
            sign = inks(marked("", marks, 2), palette.black, fill_for(marks, palette), bold=True)
        entries.append(sign + inks(f" {entry.value}", palette.muted))
    return _side_by_side(entries, width)


def _colours(mark: str, appearance: Appearance) -> tuple[str, str]:
    """The colours of a mark's sign, and of the badge behind it."""
    palette = appearance.palette
    return {
        "mistake": (palette.on_alert, palette.red),
        "bad-luck": (palette.black, palette.back_pattern),
        "only-move": (palette.black, palette.face),
    }[mark]
