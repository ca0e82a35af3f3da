"""The board: it draws a scene, and follows the pointer over it.

Cards and buttons are hit-tested by geometry. A widget for each would let a fast burst of taps
arrive out of order.
"""

import time
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from montecarlo_core import Cell
from montecarlo_textual_ui.drawing.arrangement import Arrangement
from montecarlo_textual_ui.drawing.buttons import placed_buttons
from montecarlo_textual_ui.drawing.canvas import Ink
from montecarlo_textual_ui.drawing.celebration import CELEBRATION_SECONDS
from montecarlo_textual_ui.drawing.chart import move_at
from montecarlo_textual_ui.drawing.motion import MOVE_SECONDS, Motion
from montecarlo_textual_ui.drawing.painter import Moment, arrange, paint
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.scene import Action, Drag, Scene
from montecarlo_textual_ui.drawing.stacking import stacking_of

_LEFT_BUTTON = 1
_FRAME_SECONDS = 1 / 60


class Gesture(NamedTuple):
    """A press, where it was released, and the button that it began on, if any."""

    down: Offset
    up: Offset
    action: Action | None


class Board(Widget):
    ALLOW_SELECT = False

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
        return arrange(self._scene, self.size)

    def show(self, scene: Scene, appearance: Appearance, motion: Motion | None = None) -> None:
        """Draw a scene. The game has already changed; a motion only shows how."""
        if scene.cards != self._scene.cards:
            self._settle()
        self._scene, self._appearance = scene, appearance
        if motion:
            self._moment, self._began = Moment(motion=motion, moved=0.0), time.monotonic()
            self._frames = self._frames or self.set_interval(_FRAME_SECONDS, self._next_frame)
        self._repaint()

    def cell_at(self, point: Offset) -> Cell | None:
        """The face-up card that is on top at a point."""
        arrangement = self.arrangement
        return arrangement.cell_at(point, self._scene.cards) if arrangement else None

    def chart_move_at(self, point: Offset) -> int | None:
        arrangement, chart = self.arrangement, self._scene.chart
        if arrangement and chart and arrangement.readout.contains(*point):
            return move_at(chart, arrangement.readout, point.x)
        return None

    def action_at(self, point: Offset) -> Action | None:
        """The action of the button, or of the stock, under a point."""
        if not (arrangement := self.arrangement):
            return None
        targets = [
            (button.action, area)
            for button, area in placed_buttons(self._scene.toolbar, arrangement)
        ]
        targets.append((Action.DEAL, arrangement.stock))
        return next(
            (action for action, area in targets if area.grow((0, 1, 0, 0)).contains(*point)), None
        )

    def render_line(self, y: int) -> Strip:
        if y >= len(self._rows):
            return Strip.blank(self.size.width, Style())
        runs = groupby(self._rows[y], key=lambda ink: ink[1:])
        segments = [Segment("".join(ink.char for ink in run), _style(*how)) for how, run in runs]
        return Strip(segments).adjust_cell_length(self.size.width, Style())

    def on_resize(self) -> None:
        self._let_go()
        self._repaint()

    def follow(self, event: events.MouseEvent) -> Gesture | None:
        """Show a press or a drag. Gives the gesture once it is complete."""
        point, press, gesture = event.screen_offset, self._press, None
        if isinstance(event, events.MouseDown) and event.button == _LEFT_BUTTON:
            self._press = Gesture(point, point, self.action_at(point))
            self._settle()  # so that the player sees the cards that a press will hit
        elif press and isinstance(event, events.MouseMove) and event.button == _LEFT_BUTTON:
            self._drag(press.down, point)
        elif press and isinstance(event, events.MouseMove):
            self._let_go()  # the button was released outside the window
        elif press and isinstance(event, events.MouseUp) and event.button in (0, _LEFT_BUTTON):
            gesture = press if _is_wobble(press.down, point) else press._replace(up=point)
            self._let_go()
        else:
            return None
        self._repaint()
        return gesture

    def _drag(self, start: Offset, point: Offset) -> None:
        drag = None
        if (cell := self._free_card_at(start)) and not _is_wobble(start, point):
            target = self._free_card_at(point)
            drag = Drag(cell, point - start, None if target == cell else target)
            self._settle()
        self._moment = self._moment._replace(drag=drag)

    def _let_go(self) -> None:
        self._press = None
        self._moment = self._moment._replace(drag=None)

    def _free_card_at(self, point: Offset) -> Cell | None:
        scene, cell = self._scene, self.cell_at(point)
        is_covered = cell and stacking_of(scene.shape.layout).is_covered(cell, scene.cards)
        return None if is_covered or scene.face_down else cell

    def _settle(self) -> None:
        self._moment = Moment(drag=self._moment.drag)
        if self._frames:
            self._frames.stop()
            self._frames = None

    def _next_frame(self) -> None:
        seconds = time.monotonic() - self._began
        if seconds < MOVE_SECONDS and self._moment.motion:
            self._moment = self._moment._replace(moved=seconds / MOVE_SECONDS)
        elif self._scene.celebrate and self._frames and seconds < CELEBRATION_SECONDS:
            party = (seconds - MOVE_SECONDS) / (CELEBRATION_SECONDS - MOVE_SECONDS)
            self._moment = Moment(celebrated=max(party, 0.0))
        else:
            self._settle()
        self._repaint()

    def _repaint(self) -> None:
        before, self._rows = (
            self._rows,
            paint(self._scene, self.size, self._appearance, self._moment).rows,
        )
        if len(before) != len(self._rows):
            self.refresh()
        elif changed := [y for y, row in enumerate(self._rows) if row != before[y]]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))


def _is_wobble(down: Offset, up: Offset) -> bool:
    """A slip of one column is still a tap."""
    return abs(down.x - up.x) <= 1 and down.y == up.y


@lru_cache(maxsize=512)
def _style(colour: str, background: str | None, bold: bool) -> Style:
    return Style(color=colour, bgcolor=background, bold=bold)
