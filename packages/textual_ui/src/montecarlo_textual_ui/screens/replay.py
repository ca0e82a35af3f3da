"""Step through a finished game."""

from textual.app import ComposeResult
from textual.screen import Screen

from montecarlo_core import Record
from montecarlo_textual_ui.coach import WATCH_SECONDS
from montecarlo_textual_ui.context import Context
from montecarlo_textual_ui.drawing.motion import Motion
from montecarlo_textual_ui.drawing.scene import Key, Note, Scene, Toolbar
from montecarlo_textual_ui.widgets.board import Board
from montecarlo_textual_ui.wording import deal_name

_KEYS = {
    "left": "back",
    "right": "next",
    "space": "run",
    "enter": "run",
    "escape": "close",
    "q": "close",
}


class ReplayScreen(Screen[None]):
    def __init__(self, record: Record, context: Context) -> None:
        super().__init__()
        self._record, self._shared = record, context
        self._positions = record.positions()
        self._shown, self._runs = 0, False
        self.board = Board(self._scene(), context.look)

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.set_interval(WATCH_SECONDS, self._play_on)

    def _play_on(self) -> None:
        if self._runs:
            self._step(1)

    def on_board_released(self, gesture: Board.Released) -> None:
        self._act(self.board.action_at(gesture.down))

    def on_board_typed(self, typed: Board.Typed) -> None:
        self._act(_KEYS.get(typed.key))

    def _act(self, action: str | None) -> None:
        if action == "close" and self.is_active:
            self.dismiss()
        elif action in ("back", "next", "run"):
            self._runs = action == "run" and not self._runs
            self._step({"back": -1, "next": 1, "run": 0}[action])

    def _step(self, by: int) -> None:
        record, motion = self._record, None
        earlier = min(self._shown, self._shown + by)
        if by and 0 <= earlier < len(record.moves):
            motion = Motion.of(
                record.rules, self._positions[earlier], record.moves[earlier], by < 0
            )
            self._shown += by
        self._runs &= self._shown < len(record.moves)
        shared = self._shared
        self.board.show(self._scene(), shared.look, motion if shared.settings.motion else None)

    def _scene(self) -> Scene:
        record, position = self._record, self._positions[self._shown]
        coming = record.moves[self._shown : self._shown + 1]
        back, forward = Key("Back", "back", self._shown > 0), Key("Next", "next", bool(coming))
        run, close = (
            Key("Stop" if self._runs else "Play", "run", bool(coming)),
            Key("Close", "close"),
        )
        return Scene(
            grid=record.rules.grid,
            cells=position.cells,
            stock=len(position.stock),
            title=f"Replay: {record.rules.title}",
            subtitle=deal_name(record.seed),
            counters=(("Left", str(position.left)), ("Move", f"{self._shown}/{len(record.moves)}")),
            toolbar=Toolbar(((back, forward), (run,), (close,)), ((back, forward, run, close),)),
            note=Note(
                f"Then comes {coming[0]}."
                if coming
                else f"The end: {record.rules.status(position)}."
            ),
            hinted=frozenset(coming[0].cells if coming else ()),
        )
