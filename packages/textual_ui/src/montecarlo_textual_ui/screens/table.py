"""The table: gestures come in, the game changes, and the board shows the result."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer

from montecarlo_core import Cell, Game, IllegalMove, Move, Status
from montecarlo_textual_ui.coach import Coach
from montecarlo_textual_ui.context import Context
from montecarlo_textual_ui.drawing.motion import Motion
from montecarlo_textual_ui.drawing.scene import Note, Tone
from montecarlo_textual_ui.screens.toolbars import KEYS
from montecarlo_textual_ui.sitting import Sitting
from montecarlo_textual_ui.thinker import Thinker
from montecarlo_textual_ui.widgets.board import Board, is_wobble
from montecarlo_textual_ui.wording import sentence

_TICKS_BETWEEN_SAVES = 5
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class TableScreen(Screen[None]):
    class Wants(Message):
        """The player asks for something beyond the game in hand, such as a dialog."""

        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def __init__(self, game: Game, context: Context) -> None:
        super().__init__()
        self._shared = context
        self.sitting = Sitting(game)
        self.thinker = Thinker(self)
        self._coach = Coach(self, context)
        self.board = Board(self.sitting.scene(context.settings, None), context.look)
        self._tick: Timer | None = None
        self._was_covered = False
        self._actions: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "redo": self._redo,
            "hint": self._coach.give_hint,
            "deal": lambda: self._attempt(self._dealing),
            "preview": self._toggle_previews,
            "commit": self._commit,
            "cancel": self._cancel,
            "pause": self._pause,
            "go_back": self._coach.go_back,
            "solve": self._coach.watch,
        }

    @property
    def game(self) -> Game:
        return self.sitting.game

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.sit_down(self.game)

    def sit_down(self, game: Game) -> None:
        """Show a new, restarted or resumed game."""
        uses_keys = self.sitting.hand.uses_keys
        self.sitting = Sitting(game, self._shared.store.statistics(game.rules).best)
        self.sitting.hand.uses_keys = uses_keys
        self.changed()
        if game.in_progress and not self.sitting.note.text:
            self.say(Note("Your game is as you left it."))

    def act(self, action: str) -> None:
        sitting = self.sitting
        if action != "quit" and (sitting.paused or sitting.watching):
            self._cancel()
        elif action in self._actions:
            self._actions[action]()
        else:
            self.post_message(self.Wants(action))
        self.redraw()

    def say(self, note: Note) -> None:
        self.sitting.note = note
        self.redraw()

    def redraw(self, motion: Motion | None = None) -> None:
        shared = self._shared
        scene = self.sitting.scene(shared.settings, shared.store.problem)
        self.board.show(scene, shared.look, motion if shared.settings.motion else None)
        self._schedule_tick()

    def on_screen_suspend(self) -> None:
        self.game.pause()
        self._was_covered = True

    def on_screen_resume(self) -> None:
        if self._was_covered and not self.sitting.paused:
            self.game.resume()
        self._coach.volunteer()
        self.redraw()

    def on_board_released(self, gesture: Board.Released) -> None:
        board, sitting = self.board, self.sitting
        down, up = gesture.down, gesture.down if is_wobble(gesture.down, gesture.up) else gesture.up
        start, end = board.cell_at(down), board.cell_at(up)
        sitting.hand.uses_keys = False
        if not board.places or not self.is_active:
            return
        if action := board.action_at(down):
            if action == board.action_at(up):
                self.act(action)
        elif sitting.paused or sitting.watching or sitting.previewed:
            self.act("cancel")
        elif start and start != end:
            self._attempt(
                lambda: sitting.hand.drop(self.game.rules, self.game.position, start, end)
            )
        else:
            self._tap(start)
        self.redraw()

    def on_board_typed(self, typed: Board.Typed) -> None:
        sitting, key = self.sitting, typed.key.lower()
        if not self.is_active or not (self.board.places or key == "q"):
            return
        if key in KEYS:
            self.act(KEYS[key])
        elif key in _ARROWS:
            sitting.hand.step(self.game.rules.grid, *_ARROWS[key])
        elif key in ("enter", "space"):
            if sitting.previewed or sitting.paused or sitting.watching:
                self.act("commit")
            elif self.game.status is Status.PLAYING:
                sitting.hand.uses_keys = True
                self._tap(sitting.hand.cursor)
            elif key == "enter":
                self.act("another")
        self.redraw()

    def _tap(self, cell: Cell | None) -> None:
        self._attempt(lambda: self.sitting.hand.tap(self.game.rules, self.game.position, cell))

    def _dealing(self) -> Move:
        self.game.rules.play(self.game.position, Move())
        return Move()

    def _attempt(self, choose: Callable[[], Move | None]) -> None:
        """Play or preview the move that a gesture makes, or say why there is none."""
        sitting = self.sitting
        if self.game.status is not Status.PLAYING:
            return
        sitting.note = Note()
        try:
            move = choose()
        except IllegalMove as refusal:
            move, sitting.note = None, Note(sentence(refusal), Tone.BAD)
        if move or sitting.hand.held:
            self.game.start_clock()
        if move and sitting.previews:
            sitting.previewed = move
        elif move:
            self.play(move)

    def play(self, move: Move, by_computer: bool = False) -> None:
        motion = Motion.of(self.game.rules, self.game.position, move)
        self.game.play(move, by_computer=by_computer)
        self.changed(motion)

    def changed(self, motion: Motion | None = None) -> None:
        sitting, store = self.sitting, self._shared.store
        self.thinker.forget()
        sitting.position_changed()
        store.save(self.game)
        if self.game.status is not Status.PLAYING:
            sitting.watching = False
            sitting.best = store.statistics(self.game.rules).best
        for notice in store.take_notices():
            self.notify(notice, severity="warning", timeout=15, markup=False)
        self._coach.volunteer()
        self.redraw(motion)

    def _undo(self) -> None:
        game, moves = self.game, self.game.moves
        if game.undo():
            self.changed(Motion.of(game.rules, game.position, moves[-1], backwards=True))
        else:
            self.say(Note("There is nothing to undo."))

    def _redo(self) -> None:
        game, before = self.game, self.game.position
        if game.redo():
            self.changed(Motion.of(game.rules, before, game.moves[-1]))
        else:
            self.say(Note("There is nothing to redo."))

    def _toggle_previews(self) -> None:
        sitting = self.sitting
        sitting.previews = not sitting.previews
        sitting.previewed = sitting.hint.move if sitting.previews and sitting.hint else None
        sitting.note = Note()

    def _commit(self) -> None:
        if self.sitting.previewed:
            self.play(self.sitting.previewed)

    def _cancel(self) -> None:
        sitting = self.sitting
        if sitting.paused:
            self.game.resume()
        self._coach.stop()
        self.thinker.forget("deal")
        sitting.paused = sitting.watching = False
        sitting.previewed = sitting.hand.held = sitting.hint = None
        sitting.note = Note()

    def _pause(self) -> None:
        if self.game.status is Status.PLAYING:
            self._cancel()
            self.sitting.paused = True
            self.game.pause()
            self._shared.store.save(self.game)

    def _schedule_tick(self) -> None:
        """Wake when the clock's second changes, and not at all while it stands still."""
        if self._tick is None and self.game.clock_runs:
            self._tick = self.set_timer(1.01 - self.game.elapsed % 1, self._on_tick)

    def _on_tick(self) -> None:
        self._tick = None
        if int(self.game.elapsed) % _TICKS_BETWEEN_SAVES == 0:
            self._shared.store.save(self.game)
        self.redraw()
