"""Step through a game that has counted."""

from typing import ClassVar

from textual.binding import BindingType

from montecarlo_core import Move, Note, Record, Session, Status
from montecarlo_textual_ui.drawing.motion import Motion
from montecarlo_textual_ui.drawing.scene import Action, Button, Scene, Toolbar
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

    def __init__(self, session: Session, surroundings: Surroundings, record: Record) -> None:
        self.record, self.positions = record, record.positions()
        self.played, self._runs = 0, False
        super().__init__(session, surroundings, self.scene())

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_A_MOVE, self._play_on)

    def action_back(self) -> None:
        self._runs = False
        self.go_to(self.played - 1)

    def action_next(self) -> None:
        self._runs = False
        self.go_to(self.played + 1)

    def action_run(self) -> None:
        self._runs = not self._runs
        self.go_to(self.played)

    def go_to(self, played: int) -> None:
        """Show the position after so many moves."""
        record, settings, motion = self.record, self.session.state.settings, None
        before, self.played = self.played, min(max(played, 0), len(record.moves))
        if abs(self.played - before) == 1 and settings.motion:
            index = min(before, self.played)
            move, backwards = record.moves[index], self.played < before
            motion = Motion.of(record.rules, self.positions[index], move, backwards)
        self._runs &= self.played < len(record.moves)
        self.board.show(self.scene(), self.surroundings.appearance(settings), motion)

    def scene(self) -> Scene:
        record, position = self.record, self.positions[self.played]
        coming = record.moves[self.played : self.played + 1]
        back = Button("Back", Action.BACK, self.played > 0)
        forward = Button("Next", Action.NEXT, bool(coming))
        run = Button("Stop" if self._runs else "Play", Action.RUN, bool(coming))
        close = Button("Close", Action.CLOSE)
        ending = _ENDINGS[record.rules.status(position)]
        return Scene.of(record.rules, position)._replace(
            title=f"Replay: {record.rules.title}",
            subtitle=deal_name(record.seed),
            counters=(("Left", str(position.left)), ("Move", f"{self.played}/{len(record.moves)}")),
            toolbar=Toolbar(((back, forward), (run,), (close,)), ((back, forward, run, close),)),
            note=Note(f"Then comes {coming[0]}." if coming else ending),
            hinted=frozenset(coming[0].cells if coming else ()),
            stock_hinted=coming == (Move(),),
        )

    def _play_on(self) -> None:
        if self._runs:
            self.go_to(self.played + 1)
