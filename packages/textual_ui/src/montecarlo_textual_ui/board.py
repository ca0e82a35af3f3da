"""The board: it draws a scene, and follows the pointer over it.

Cards and buttons are hit-tested by geometry. A widget for each would let a fast burst of taps
arrive out of order.
"""

import time
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from montecarlo_core.display import Action, Motion
from montecarlo_textual_ui.drawing.arrangement import STOCK, Arrangement, is_on
from montecarlo_textual_ui.drawing.buttons import placed_buttons, placed_chips
from montecarlo_textual_ui.drawing.canvas import Ink
from montecarlo_textual_ui.drawing.chart import move_at
from montecarlo_textual_ui.drawing.ending import CELEBRATION_SECONDS
from montecarlo_textual_ui.drawing.motion import MOVE_SECONDS
from montecarlo_textual_ui.drawing.painter import Moment, arrange, paint
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.scene import Drag, Scene

_LEFT_BUTTON = 1
_FRAME_SECONDS = 1 / 60


class Gesture(NamedTuple):
    """Where a press began and where it was released, and what it began on."""

    down: Offset
    up: Offset
    target: Action | str | None


class Board(Widget):
    def __init__(self, scene: Scene, appearance: Appearance) -> None:
        super().__init__()
        self._scene, self._appearance = scene, appearance
        self._rows: list[list[Ink]] = []
        self._moment = Moment()
        self._press: Gesture | None = None
        self._began = 0.0
        self._frames: Timer | None = None

    @property
    def arrangement(self) -> Arrangement | None:
        """None while the window is too small."""
        return arrange(self._scene, self.app.size)

    def show(self, scene: Scene, appearance: Appearance, motion: Motion | None = None) -> None:
        """Draw a scene. The game has already changed; a motion only shows how."""
        if (scene, appearance, motion) == (self._scene, self._appearance, None):
            return
        if scene.faces != self._scene.faces:
            self._settle()
        if scene.shape != self._scene.shape:
            self._let_go()  # the place that was being dragged may not exist in this layout
        self._scene, self._appearance = scene, appearance
        if motion:
            self._moment, self._began = Moment(motion=motion, moved=0.0), time.monotonic()
            self._frames = self._frames or self.set_interval(_FRAME_SECONDS, self._next_frame)
        self._repaint()

    def target_at(self, point: Offset) -> Action | str | None:
        """The action of the button at a point, or else the place of the card or the pile."""
        if not (arrangement := self.arrangement):
            return None
        table = self._scene.table
        buttons = placed_buttons(table.actions, arrangement) + placed_chips(table, arrangement)
        for action, area in buttons:
            if is_on(area, point):
                return action
        if arrangement.deal and is_on(arrangement.deal, point):
            return table.deal if table.cards.stock_shows else STOCK
        return arrangement.place_at(point, self._scene.occupied)

    def chart_move_at(self, point: Offset) -> int | None:
        arrangement, chart = self.arrangement, self._scene.table.chart
        if arrangement and chart and arrangement.readout.contains(*point):
            return move_at(chart, arrangement.readout, point.x)
        return None

    def label_at(self, place: str) -> Offset | None:
        """Where the label of a place's card begins, once the cards have come to rest."""
        arrangement, card = self.arrangement, self._scene.faces.get(place)
        if not (arrangement and card):
            return None
        is_at_rest = self._moment == Moment() and len(self._rows) == self.app.size.height
        area = arrangement.region(place)
        rows = self._rows if is_at_rest else self._painted(Moment())
        for y in area.line_range:
            line = "".join(ink.char for ink in rows[y][area.x : area.right])
            if card.label in line:
                return Offset(area.x + cell_len(line.partition(card.label)[0]), y)
        return area.offset

    def render_line(self, y: int) -> Strip:
        if y >= len(self._rows):
            return Strip.blank(self.size.width, Style())
        runs = groupby(self._rows[y], key=lambda ink: ink.style)
        segments = [Segment("".join(ink.char for ink in run), style) for style, run in runs]
        return Strip(segments).adjust_cell_length(self.size.width, Style())

    def on_resize(self) -> None:
        self._let_go()
        self._repaint()

    def follow(self, event: events.MouseEvent) -> Gesture | None:
        """Show a press or a drag. Gives the gesture once it is complete."""
        point, press, gesture = event.screen_offset, self._press, None
        if isinstance(event, events.MouseDown) and event.button == _LEFT_BUTTON:
            self._press = Gesture(point, point, self.target_at(point))
            self._settle()  # so that the player sees the cards that a press will hit
        elif press and isinstance(event, events.MouseMove) and event.button == _LEFT_BUTTON:
            self._drag(press, point)
        elif press and isinstance(event, events.MouseMove):
            self._let_go()  # the button was released outside the window
        elif press and isinstance(event, events.MouseUp) and event.button in (0, _LEFT_BUTTON):
            gesture = press if _is_wobble(press.down, point) else press._replace(up=point)
            self._let_go()
        else:
            return None
        self._repaint()
        return gesture

    def _drag(self, press: Gesture, point: Offset) -> None:
        drag, place, pickable = None, press.target, self._scene.pickable
        if isinstance(place, str) and place in pickable and not _is_wobble(press.down, point):
            over = self.target_at(point)
            target = over if isinstance(over, str) and over in pickable - {place} else None
            drag = Drag(place, point - press.down, target)
            self._settle()
        self._moment = self._moment._replace(drag=drag)

    def _let_go(self) -> None:
        self._press = None
        self._moment = self._moment._replace(drag=None)

    def _settle(self) -> None:
        self._moment = Moment(drag=self._moment.drag)
        if self._frames:
            self._frames.stop()
            self._frames = None

    def _next_frame(self) -> None:
        seconds = time.monotonic() - self._began
        if seconds < MOVE_SECONDS and self._moment.motion:
            self._moment = self._moment._replace(moved=seconds / MOVE_SECONDS)
        elif self._scene.table.celebrate and self._frames and seconds < CELEBRATION_SECONDS:
            party = (seconds - MOVE_SECONDS) / (CELEBRATION_SECONDS - MOVE_SECONDS)
            self._moment = Moment(celebrated=max(party, 0.0))
        else:
            self._settle()
        self._repaint()

    def _painted(self, moment: Moment) -> list[list[Ink]]:
        return paint(self._scene, self.app.size, self._appearance, moment).rows

    def _repaint(self) -> None:
        before, self._rows = self._rows, self._painted(self._moment)
        if len(before) != len(self._rows):
            self.refresh()
        elif changed := [y for y, row in enumerate(self._rows) if row != before[y]]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))


def _is_wobble(down: Offset, up: Offset) -> bool:
    """A slip of one column is still a tap."""
    return abs(down.x - up.x) <= 1 and down.y == up.y
