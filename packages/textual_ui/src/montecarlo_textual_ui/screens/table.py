"""The table: taps and keys become calls on the session, and its state becomes a scene."""

from collections.abc import Hashable
from typing import ClassVar

from textual.binding import BindingType
from textual.geometry import NULL_OFFSET, Offset

from montecarlo_core import Cell, Mode, Session, SessionState, Status
from montecarlo_textual_ui.drawing.arrangement import fit
from montecarlo_textual_ui.drawing.cursor import step
from montecarlo_textual_ui.drawing.motion import Motion
from montecarlo_textual_ui.drawing.scene import Action
from montecarlo_textual_ui.drawing.spread import TableShape
from montecarlo_textual_ui.screens.base import bind
from montecarlo_textual_ui.screens.board_screen import BoardScreen
from montecarlo_textual_ui.screens.table_scene import table_scene
from montecarlo_textual_ui.surroundings import Surroundings


class TableScreen(BoardScreen):
    """The dialogs are imported when they open, since the first cards must not wait for them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up", "step(-1, 0)"),
        bind("down", "step(1, 0)"),
        bind("left", "step(0, -1)"),
        bind("right", "step(0, 1)"),
        bind("enter", "enter"),
        bind("space", "pick"),
        bind("escape", Action.CANCEL),
        bind("u,ctrl+z,backspace", Action.UNDO),
        bind("r,ctrl+y", Action.REDO),
        bind("h", Action.HINT),
        bind("d", Action.DEAL),
        bind("v", Action.PREVIEW),
        bind("w", Action.WATCH),
        bind("b", Action.GO_BACK),
        bind("e", Action.REVIEW),
        bind("p", Action.PAUSE),
        bind("n", Action.NEW),
        bind("s", Action.STATISTICS),
        bind("o", Action.SETTINGS),
        bind("m", Action.MENU),
        bind("question_mark,f1", Action.HELP),
        bind("q", Action.QUIT),
    ]

    def __init__(self, session: Session, surroundings: Surroundings) -> None:
        self._shown = session.state
        super().__init__(session, surroundings, table_scene(self._shown))
        self._cursor = self._shown.rules.layout.cells[0]
        self._shows_cursor = False

    def show(self, state: SessionState) -> None:
        before, self._shown = self._shown, state
        motion = None
        if state.steps and state.position != before.position and state.settings.motion:
            last = state.steps[-1]
            motion = Motion.of(state.rules, last.before, last.move, last.backwards)
        if state.question and self.is_on_top:
            from montecarlo_textual_ui.dialogs.question import QuestionDialog

            self.open(QuestionDialog(self.session, self.surroundings))
        cursor = self._move_cursor() if self._shows_cursor else None
        scene = table_scene(state, cursor, not self.is_on_top, self.app.size.width)
        self.board.show(scene, self.surroundings.appearance(state.settings), motion)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """In a window too small for the cards, a key could only make a move blindly."""
        return action == Action.QUIT or not self.board.size or bool(self.board.arrangement)

    def target_at(self, point: Offset) -> Hashable:
        return super().target_at(point), self._shown.mode in (Mode.PLAYING, Mode.OVER)

    def touch(self, down: Offset, up: Offset) -> None:
        self._shows_cursor = False
        start, end = self.board.cell_at(down), self.board.cell_at(up)
        if start and start != end:
            self.session.drag(start, end)
        else:
            self.session.pick(start)

    def action_step(self, rows: int, cols: int) -> None:
        self._shows_cursor = True
        self._move_cursor(Offset(cols, rows))

    def _move_cursor(self, arrow: Offset = NULL_OFFSET) -> Cell:
        """With no arrow, it only leaves a place where there is no longer a card to pick."""
        rules, position = self._shown.rules, self._shown.position
        if arrangement := fit(TableShape.of(rules), self.board.size):
            self._cursor = step(arrangement, rules.free(position), self._cursor, arrow)
        return self._cursor

    def action_pick(self) -> None:
        if self._shown.mode is Mode.PLAYING:
            self._shows_cursor = True
            self.session.pick(self._move_cursor())
        else:
            self.session.confirm()

    def action_enter(self) -> None:
        if self._shown.status is Status.PLAYING:
            self.action_pick()
        else:
            self.session.new_game()

    def action_cancel(self) -> None:
        self.session.cancel()

    def action_confirm(self) -> None:
        self.session.confirm()

    def action_undo(self) -> None:
        self.session.undo()

    def action_redo(self) -> None:
        self.session.redo()

    def action_hint(self) -> None:
        self.session.hint()

    def action_deal(self) -> None:
        self.session.deal()

    def action_preview(self) -> None:
        self.session.preview()

    def action_watch(self) -> None:
        self.session.watch()

    def action_go_back(self) -> None:
        self.session.go_back()

    def action_pause(self) -> None:
        if self._shown.mode is Mode.PAUSED:
            self.session.cancel()
        else:
            self.session.pause()

    def action_another(self) -> None:
        self.session.new_game()

    def action_restart(self) -> None:
        self.session.restart()

    def action_quit(self) -> None:
        if not self.surroundings.visitor:
            self.session.quit()

    def action_review(self) -> None:
        from montecarlo_textual_ui.screens.review import ReviewScreen

        if self._shown.status is not Status.PLAYING:
            self.session.review()
            self.open(ReviewScreen(self.session, self.surroundings))

    def action_menu(self) -> None:
        from montecarlo_textual_ui.dialogs.menu import MenuDialog

        self.open(MenuDialog(self.session, self.surroundings, self.perform))

    def action_new(self) -> None:
        from montecarlo_textual_ui.dialogs.new_game import NewGameDialog

        self.open(NewGameDialog(self.session, self.surroundings))

    def action_unfinished(self) -> None:
        from montecarlo_textual_ui.dialogs.unfinished import UnfinishedDialog

        self.open(UnfinishedDialog(self.session, self.surroundings))

    def action_statistics(self) -> None:
        from montecarlo_textual_ui.dialogs.history import StatisticsDialog

        self.open(StatisticsDialog(self.session, self.surroundings))

    def action_settings(self) -> None:
        from montecarlo_textual_ui.dialogs.settings import SettingsDialog

        self.open(SettingsDialog(self.session, self.surroundings))

    def action_help(self) -> None:
        from montecarlo_textual_ui.dialogs.help import HelpDialog

        self.open(HelpDialog(self.session, self.surroundings))
