"""Paint a scene."""

import textwrap
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region, Size

from montecarlo_core import Card, Cell, Grid, Note, Status, Tone
from montecarlo_textual_ui.drawing import sprites
from montecarlo_textual_ui.drawing.arrangement import Arrangement, fit, smallest_windows
from montecarlo_textual_ui.drawing.canvas import Canvas, inks
from montecarlo_textual_ui.drawing.celebration import draw_celebration
from montecarlo_textual_ui.drawing.motion import Motion
from montecarlo_textual_ui.drawing.palettes import Look
from montecarlo_textual_ui.drawing.scene import Drag, Key, Scene
from montecarlo_textual_ui.drawing.sprites import Mark


class Moment(NamedTuple):
    """What is moving, and how far it has got, from 0 to 1."""

    drag: Drag | None = None
    motion: Motion | None = None
    moved: float = 1.0
    celebrated: float = 1.0


def paint(scene: Scene, window: Size, look: Look, moment: Moment) -> Canvas:
    if moment == Moment() and (layout := fit(scene.grid, window)):
        # While the player thinks, only the clock changes; the rest is painted once.
        canvas = _paint_whole(scene._replace(counters=()), window, look, moment).copy()
        _Painter(canvas, scene, layout, look).draw_counters()
        return canvas
    return _paint_whole(scene, window, look, moment)


@lru_cache(maxsize=1)
def _paint_whole(scene: Scene, window: Size, look: Look, moment: Moment) -> Canvas:
    canvas = Canvas(*window, look.palette.felt)
    if layout := fit(scene.grid, window):
        _Painter(canvas, scene, layout, look).paint(moment)
    else:
        _say_too_small(canvas, scene.grid, look)
    return canvas


def placed_keys(scene: Scene, layout: Arrangement) -> list[tuple[Key, Region]]:
    rows = scene.toolbar.beside
    if layout.upright:
        # The main row stays at the bottom, under the thumb.
        rows = scene.toolbar.under[: max(layout.toolbar.height // 3, 1)][::-1]
    regions = layout.buttons([[key.label for key in row] for row in rows])
    return list(zip((key for row in rows for key in row), regions, strict=True))


class _Painter:
    def __init__(self, canvas: Canvas, scene: Scene, layout: Arrangement, look: Look) -> None:
        self._canvas, self._scene, self._layout, self._look = canvas, scene, layout, look
        self._palette = look.palette

    def paint(self, moment: Moment) -> None:
        self._draw_stock()
        self.draw_counters()
        self._draw_note(self._note_for(moment.drag))
        for key, region in placed_keys(self._scene, self._layout):
            sprite = sprites.button(key.label, region.size, self._look, key.primary, key.enabled)
            self._canvas.paste(*region.offset, sprite)
        if moment.motion:
            self._draw_motion(moment.motion, moment.moved)
        else:
            self._draw_cards(moment.drag)
            if self._scene.celebrate:
                draw_celebration(self._canvas, self._layout, self._look, moment.celebrated)
        self._draw_title()

    def _draw_title(self) -> None:
        scene, palette, canvas = self._scene, self._palette, self._canvas
        bar = Region(0, 0, canvas.area.width, 1)
        if scene.banner:
            is_bad = scene.banner.tone is Tone.BAD
            canvas.fill(bar, palette.alert if is_bad else palette.accent)
            ink = palette.on_alert if is_bad else palette.on_accent
            canvas.centre(bar, 0, scene.banner.text, ink, bold=True)
            return
        canvas.fill(bar, palette.bar)
        room = max(bar.width - cell_len(scene.subtitle) - 3, 1)
        fits = cell_len(scene.title) <= room
        title = scene.title if fits else set_cell_size(scene.title, room - 1) + "…"
        canvas.write(1, 0, title, palette.text, bold=True)
        canvas.write(room + 2, 0, scene.subtitle, palette.muted)

    def _draw_stock(self) -> None:
        scene, region, palette = self._scene, self._layout.stock, self._palette
        pile = sprites.card_back if scene.stock else sprites.empty_slot
        self._canvas.paste(*region.offset, pile(region.size, self._look))
        ink, fill = (palette.face, palette.back) if scene.stock else (palette.muted, palette.slot)
        name = "Stock"
        if scene.can_deal:
            name = sprites.HINT_SIGN * scene.stock_hinted + "Deal"
            ink, fill = palette.black, palette.hinted if scene.stock_hinted else palette.picked
        for y, text in enumerate((name, str(scene.stock)), region.y + region.height // 2):
            line = inks(text.center(region.width), ink, fill, bold=True)
            self._canvas.paste(region.x, y, [line])

    def draw_counters(self) -> None:
        region, counters = self._layout.counters, self._scene.counters
        width, y = region.width // max(len(counters), 1), region.y + region.height // 2
        for number, (name, value) in enumerate(counters):
            column = Region(region.x + number * width, region.y, width, region.height)
            self._canvas.centre(column, y, name, self._palette.muted)
            self._canvas.centre(column, y + 1, value, self._palette.text, bold=True)

    def _draw_note(self, note: Note) -> None:
        region, (text, tone) = self._layout.message, note
        palette = self._palette
        lines = textwrap.wrap(text, region.width - 2)
        if len(lines) > region.height:
            lines = textwrap.wrap(text, region.width, max_lines=region.height, placeholder="…")
        for y, line in enumerate(lines, region.bottom - len(lines)):
            if tone is Tone.BAD:
                self._canvas.fill(Region(region.x, y, region.width, 1), palette.alert)
            ink = {Tone.BAD: palette.on_alert, Tone.GOOD: palette.accent}.get(tone, palette.text)
            self._canvas.centre(region, y, line, ink)

    def _draw_slots(self) -> None:
        slot = sprites.empty_slot(self._layout.card, self._look)
        for cell in self._scene.grid.cells:
            self._canvas.paste(*self._layout.corner(cell), slot)

    def _draw_motion(self, motion: Motion, progress: float) -> None:
        self._draw_slots()
        for card, corner, lifted, clipped in motion.cards(self._layout, progress):
            mark = Mark.PICKED if lifted else Mark.NONE
            sprite = sprites.card_face(card, self._layout.card, self._look, mark)
            self._canvas.paste(*corner, sprite, self._layout.board if clipped else None)

    def _draw_cards(self, drag: Drag | None) -> None:
        scene, layout, look = self._scene, self._layout, self._look
        for cell, card in zip(scene.grid.cells, scene.cells, strict=True):
            if cell in scene.face_down:
                sprite = sprites.card_back(layout.card, look)
            elif card and not (drag and drag.cell == cell):
                sprite = sprites.card_face(card, layout.card, look, self._mark(cell, drag))
            elif scene.celebrate:
                continue
            else:
                sprite = sprites.empty_slot(layout.card, look)
            self._canvas.paste(*layout.corner(cell), sprite)
        if drag and (card := self._card_in(drag.cell)):
            held = sprites.card_face(card, layout.card, look, Mark.PICKED)
            self._canvas.paste(*layout.corner(drag.cell) + drag.by, held)
        if cursor := drag.target if drag else scene.cursor:
            self._draw_cursor(cursor)

    def _card_in(self, cell: Cell | None) -> Card | None:
        return self._scene.cells[self._scene.grid.index(cell)] if cell else None

    def _note_for(self, drag: Drag | None) -> Note:
        """A dragged card, or the finger on it, may hide the target."""
        held, target = map(self._card_in, (drag.cell, drag.target) if drag else (None, None))
        if held and target:
            return Note(f"Drop {held.label} on {target.label}", Tone.GOOD)
        return self._scene.note

    def _mark(self, cell: Cell, drag: Drag | None) -> Mark:
        scene = self._scene
        if cell == drag.target if drag else cell in scene.picked:
            return Mark.PICKED
        if cell in scene.hinted:
            return Mark.HINTED
        return Mark.SPENT if scene.status is Status.LOST else Mark.NONE

    def _draw_cursor(self, cell: Cell) -> None:
        (x, y), (width, height) = self._layout.corner(cell), self._layout.card
        left, right = "><" if self._look.outlined else "┃┃"
        for row in [y + height // 2] if self._look.outlined else range(y + 1, y + height):
            self._canvas.write(x - 1, row, left, self._palette.accent, bold=True)
            self._canvas.write(x + width, row, right, self._palette.accent, bold=True)


def _say_too_small(canvas: Canvas, grid: Grid, look: Look) -> None:
    upright, sideways = (f"{size.width}x{size.height}" for size in smallest_windows(grid))
    width, height = canvas.area.size
    text = f"Too small: the table needs {upright} or {sideways}. This window is {width}x{height}."
    lines = textwrap.wrap(text, max(width, 1))
    for y, line in enumerate(lines, max(height - len(lines), 0) // 2):
        canvas.centre(canvas.area, y, line, look.palette.text)
