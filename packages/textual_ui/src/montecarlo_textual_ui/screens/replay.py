"""Step through a game that has counted."""

from typing import ClassVar

from textual.binding import BindingType

from montecarlo_core import Move, Note, Record, Session, Status
from montecarlo_textual_ui.drawing.motion import Motion
from montecarlo_textual_ui.drawing.scene import Action, Key, Scene, Toolbar
from montecarlo_textual_ui.screens.base import bind
from montecarlo_textual_ui.screens.board_screen import BoardScreen
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.wording import deal_name

_SECONDS_A_MOVE = 0.7
_ENDINGS = {
    Status.WON: "The end: the game was won.",
    Status.LOST: "The end: no move was left.",
    Status.PLAYING: "The end: the game was given up here.",
}


class ReplayScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", Action.BACK),
        bind("right", Action.NEXT),
        bind("space,enter", Action.RUN),
        bind("escape,q", Action.CLOSE),
    ]

    def __init__(self, session: Session, around: Surroundings, record: Record) -> None:
        self._record, self._positions = record, record.positions()
        self._shown, self._runs = 0, False
        super().__init__(session, around, self._scene())

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_A_MOVE, self._play_on)

    def action_back(self) -> None:
        self._runs = False
        self._step(-1)

    def action_next(self) -> None:
        self._runs = False
        self._step(1)

    def action_run(self) -> None:
        self._runs = not self._runs
        self._step(0)

    def _play_on(self) -> None:
        if self._runs:
            self._step(1)

    def _step(self, by: int) -> None:
        record, settings, motion = self._record, self.session.state.settings, None
        earlier = min(self._shown, self._shown + by)
        if by and 0 <= earlier < len(record.moves):
            before, move = self._positions[earlier], record.moves[earlier]
            motion = Motion.of(record.rules, before, move, by < 0) if settings.motion else None
            self._shown += by
        self._runs &= self._shown < len(record.moves)
        self.board.show(self._scene(), self.around.look(settings), motion)

    def _scene(self) -> Scene:
        record, position = self._record, self._positions[self._shown]
        coming = record.moves[self._shown : self._shown + 1]
        back = Key("Back", Action.BACK, self._shown > 0)
        forward = Key("Next", Action.NEXT, bool(coming))
        run = Key("Stop" if self._runs else "Play", Action.RUN, bool(coming))
        close = Key("Close", Action.CLOSE)
        ending = _ENDINGS[record.rules.status(position)]
        return Scene.of(record.rules, position)._replace(
            title=f"Replay: {record.rules.title}",
            subtitle=deal_name(record.seed),
            counters=(("Left", str(position.left)), ("Move", f"{self._shown}/{len(record.moves)}")),
            toolbar=Toolbar(((back, forward), (run,), (close,)), ((back, forward, run, close),)),
            note=Note(f"Then comes {coming[0]}." if coming else ending),
            hinted=frozenset(coming[0].cells if coming else ()),
            stock_hinted=coming == (Move(),),
        )
