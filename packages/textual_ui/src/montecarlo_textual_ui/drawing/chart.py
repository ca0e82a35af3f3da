"""The review's chart: the chance at each move as a bar, with the marks under the bars."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len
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
    heading = (region.height >= 3) + (region.height >= 8)
    room = max(region.height - heading - 1 - _LEAST_PLOT_ROWS, 0)
    legends = (
        _legend(table.legend, region.width, appearance),
        _legend(chart.legend, region.width, appearance),
    )
    # The colours' rows are kept even while they are empty, or the bars would jump at each step.
    colours = min(room, _COLOUR_ROWS, max(room - len(legends[1]), 1))
    legend = [*legends[1][: room - colours], *[*legends[0], *[[]] * colours][:colours]]
    plot = Region(
        region.x,
        region.y + heading,
        region.width,
        max(region.height - heading - 1 - len(legend), 0),
    )
    if heading:
        top = Region(region.x, region.y, region.width, heading)
        _draw_heading(canvas, top, chart.title, table.counters, appearance)
    if not appearance.outlined:
        canvas.fill(plot, palette.slot)
    for number, bar in enumerate(_bars(chart, region)):
        _draw_bar(canvas, plot, bar, chart, appearance, is_shaded=number % 2 == 1)
    for y, line in enumerate(legend, region.bottom - len(legend)):
        canvas.paste(region.x + max(region.width - len(line), 0) // 2, y, [line], region)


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


def _draw_heading(
    canvas: Canvas, region: Region, title: str, counters: Sequence[Counter], appearance: Appearance
) -> None:
    """The figures of the move in sight, which also say what the bars show."""
    texts = [f"{counter.label} {counter.value}" for counter in counters] or [title]
    if cell_len(texts[0]) > region.width and counters:
        value = counters[0].value
        texts[0] = f"{shortened(counters[0].label, region.width - cell_len(value) - 1)} {value}"
    lines = in_lines(texts, lambda text: cell_len(text) + 2, region.width + 2)
    for y, line in zip(region.line_range, lines, strict=False):
        text = shortened("  ".join(line), region.width)
        canvas.write(region.x, y, text, appearance.palette.accent, bold=True)


def _legend(legend: Sequence[Counter], width: int, appearance: Appearance) -> list[list[Ink]]:
    """Lines of signs with their meanings. A card's colour has its sign too, for want of colour."""
    palette, entries = appearance.palette, []
    for entry in legend:
        if entry.id in _MARKS:
            sign = inks(entry.label, *_colours(entry.id, appearance), bold=True)
        else:
            marks = (Highlight(entry.id),)
            sign = inks(marked("", marks, 2), palette.black, fill_for(marks, palette), bold=True)
        entries.append(sign + inks(f" {entry.value} ", palette.muted))
    return [
        [ink for entry in line for ink in entry][:-1] for line in in_lines(entries, len, width + 1)
    ]


def _colours(mark: str, appearance: Appearance) -> tuple[str, str]:
    """The colours of a mark's sign, and of the badge behind it."""
    palette = appearance.palette
    return {
        "mistake": (palette.on_alert, palette.red),
        "bad-luck": (palette.black, palette.back_pattern),
        "only-move": (palette.black, palette.face),
    }[mark]
