"""Paint a scene."""

from itertools import count
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from montecarlo_core import Tone
from montecarlo_core.display import Message, Motion, Phrase
from montecarlo_textual_ui.drawing import sprites
from montecarlo_textual_ui.drawing.arrangement import Arrangement, fit, smallest_windows
from montecarlo_textual_ui.drawing.buttons import placed_buttons, placed_chips
from montecarlo_textual_ui.drawing.canvas import Canvas
from montecarlo_textual_ui.drawing.cards import CardPainter
from montecarlo_textual_ui.drawing.chart import counter_lines, draw_chart
from montecarlo_textual_ui.drawing.ending import draw_celebration, draw_sign, loss_sign
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.scene import Drag, Scene
from montecarlo_textual_ui.drawing.text import shortened, wrapped


class Moment(NamedTuple):
    """What is moving, and how far it has got, from 0 to 1."""

    drag: Drag | None = None
    motion: Motion | None = None
    moved: float = 1.0
    celebrated: float = 1.0


def arrange(scene: Scene, window: Size) -> Arrangement | None:
    """None while the window is too small."""
    return fit(scene.shape, window, scene.table.chart is not None)


def paint(scene: Scene, window: Size, appearance: Appearance, moment: Moment) -> Canvas:
    canvas = Canvas(*window, appearance.palette.felt)
    if arrangement := arrange(scene, window):
        _Painter(canvas, scene, arrangement, appearance).paint(moment)
    else:
        _say_too_small(canvas, scene, appearance)
    return canvas


class _Painter:
    def __init__(
        self, canvas: Canvas, scene: Scene, arrangement: Arrangement, appearance: Appearance
    ) -> None:
        self._canvas, self._scene, self._arrangement = canvas, scene, arrangement
        self._appearance, self._palette = appearance, appearance.palette
        table, self._sign, self._note = scene.table, None, scene.table.note
        if table.is_over and table.banner and table.banner.tone == Tone.BAD:
            self._sign = loss_sign(scene, arrangement, appearance)
            self._note = Message() if self._sign else Message(table.note.text, Tone.BAD)

    def paint(self, moment: Moment) -> None:
        canvas, arrangement, appearance = self._canvas, self._arrangement, self._appearance
        table = self._scene.table
        chips = placed_chips(table, arrangement)
        if table.chart:
            draw_chart(canvas, self._readout(), table.chart, table, appearance)
        else:
            self._draw_counters([region for _, region in chips])
        for action, region in placed_buttons(table.actions, arrangement):
            canvas.paste(*region.offset, sprites.button(action, region.size, appearance))
        for action, region in chips:
            canvas.paste(*region.offset, sprites.chip(action, region.size, appearance))
        cards = CardPainter(canvas, self._scene, arrangement, appearance)
        if moment.motion:
            cards.draw_moving(moment.motion, moment.moved)
        else:
            cards.draw_at_rest(moment.drag)
            if table.celebrate:
                draw_celebration(canvas, self._scene, arrangement, appearance, moment.celebrated)
            elif self._sign:
                draw_sign(canvas, self._sign, appearance)
        self._draw_note(self._note_for(moment.drag))
        self._draw_title()

    def _readout(self) -> Region:
        """The chart or the counters give up the rows that a long note needs."""
        area, note = self._arrangement.readout, self._arrangement.note
        note_top = note.bottom - len(_note_lines(self._note.text, note))
        return Region(area.x, area.y, area.width, max(min(area.height, note_top - area.y), 1))

    def _draw_title(self) -> None:
        table, palette, canvas = self._scene.table, self._palette, self._canvas
        bar = self._arrangement.title
        if table.banner:
            is_bad = table.banner.tone == Tone.BAD
            canvas.fill(bar, palette.alert if is_bad else palette.accent)
            ink = palette.on_alert if is_bad else palette.on_accent
            canvas.centre(bar, bar.y, shortened(table.banner.text, bar.width), ink, bold=True)
            return
        details = list(table.details)
        while len(details) > 1 and cell_len(table.title + " · ".join(details)) + 3 > bar.width:
            details.pop()
        subtitle = " · ".join(details)
        room = max(bar.width - cell_len(subtitle) - 3, 1)
        canvas.fill(bar, palette.bar)
        canvas.write(bar.x + 1, bar.y, shortened(table.title, room), palette.text, bold=True)
        canvas.write(bar.x + room + 2, bar.y, subtitle, palette.muted)

    def _draw_counters(self, chips: list[Region]) -> None:
        """In columns, or short of rows in one line, which gives way to today's buttons."""
        region, counters, palette = self._readout(), self._scene.table.counters, self._palette
        if region.height >= 3 and not any(map(region.overlaps, chips)):
            y, width = region.y + region.height // 2, region.width // max(len(counters), 1)
            for x, each in zip(count(region.x, width), counters):
                column = Region(x, region.y, width, region.height)
                self._canvas.centre(column, y, shortened(each.label, width), palette.muted)
                self._canvas.centre(column, y + 1, each.value, palette.text, bold=True)
        elif counters and not any(region.bottom - 1 in chip.line_range for chip in chips):
            line, *_ = counter_lines(counters, region.width, palette.muted, palette.text)
            self._canvas.paste_centred(region, region.bottom - 1, line)

    def _draw_note(self, note: Message) -> None:
        """A note that is too long for its rows grows upward, over whatever is there."""
        region, text, palette = self._arrangement.note, note.text, self._palette
        lines = _note_lines(text, region)
        fill, ink = palette.felt, palette.accent if note.tone == Tone.GOOD else palette.text
        if note.tone == Tone.BAD:
            fill, ink = palette.alert, palette.on_alert
        elif self._scene.table.guided:
            fill, ink = palette.hinted, palette.black  # the colour of the cards that it is about
        top = region.bottom - len(lines)
        if self._scene.table.chart and self._arrangement.upright:
            top = min(top, region.y)  # beside the chart that it explains
        for y, line in enumerate(lines, top):
            row = Region(region.x, y, region.width, 1)
            self._canvas.fill(row, fill)
            self._canvas.centre(row, y, line, ink)

    def _note_for(self, drag: Drag | None) -> Message:
        """A dragged card, or the finger on it, may hide the target, so the note names both."""
        cards = self._scene.faces
        if drag and drag.place in cards and drag.target and drag.target in cards:
            held, target = cards[drag.place].label, cards[drag.target].label
            text = Phrase("Drop {card} on {other}", card=held, other=target)
            return Message(self._appearance.language.say(text), Tone.GOOD)
        return self._note


def _note_lines(text: str, area: Region) -> list[str]:
    """With a margin to each side, unless that would take a row from something else."""
    lines, tight = wrapped(text, area.width - 2), wrapped(text, area.width)
    return lines if len(lines) <= max(area.height, len(tight)) else tight


def _say_too_small(canvas: Canvas, scene: Scene, appearance: Appearance) -> None:
    width, height = window = canvas.area.size
    sizes = (*smallest_windows(scene.shape, scene.table.chart is not None), window)
    upright, sideways, size = (f"{each.width}x{each.height}" for each in sizes)
    text = Phrase(
        "Too small: the table needs {upright} or {sideways}. This window is {size}.",
        upright=upright,
        sideways=sideways,
        size=size,
    )
    lines = wrapped(appearance.language.say(text), width)
    for y, line in enumerate(lines, max(height - len(lines), 0) // 2):
        canvas.centre(canvas.area, y, line, appearance.palette.text)
