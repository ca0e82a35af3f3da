"""The table: gestures come in, the game changes, and the board shows the result."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer

from montecarlo_core import Cell, Game, Hint, IllegalMove, Move, Review, Status, Verdict
from montecarlo_textual_ui.board import Board, is_wobble
from montecarlo_textual_ui.coach import Coach, hint_note
from montecarlo_textual_ui.context import Context
from montecarlo_textual_ui.drawing.motion import Motion
from montecarlo_textual_ui.drawing.scene import Note, Tone
from montecarlo_textual_ui.hand import sentence
from montecarlo_textual_ui.sitting import Sitting
from montecarlo_textual_ui.toolbars import KEYS

WATCH_SECONDS = 0.7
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
        self.coach = Coach(self)
        self.board = Board(self.sitting.scene(context.settings, None), context.look)
        self._tick: Timer | None = None
        self._watch_timer: Timer | None = None
        self._was_covered = False
        self._actions: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "redo": self._redo,
            "hint": self._ask_for_hint,
            "deal": lambda: self._attempt(self._dealing),
            "preview": self._toggle_previews,
            "commit": self._commit,
            "cancel": self._cancel,
            "pause": self._pause,
            "go_back": self._go_back,
            "solve": self._start_watching,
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
        self._changed()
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
        self._consult()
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
            self._play(move)

    def _play(self, move: Move, by_computer: bool = False) -> None:
        motion = Motion.of(self.game.rules, self.game.position, move)
        self.game.play(move, by_computer=by_computer)
        self._changed(motion)

    def _changed(self, motion: Motion | None = None) -> None:
        sitting, store = self.sitting, self._shared.store
        self.coach.forget()
        sitting.position_changed()
        store.save(self.game)
        if self.game.status is not Status.PLAYING:
            sitting.watching = False
            sitting.best = store.statistics(self.game.rules).best
        for notice in store.take_notices():
            self.notify(notice, severity="warning", timeout=15, markup=False)
        self._consult()
        self.redraw(motion)

    def _consult(self) -> None:
        """Start whatever the coach volunteers in this position."""
        sitting, status = self.sitting, self.game.status

        def keep(name: str, answer: object) -> None:
            setattr(sitting, name, answer)
            self.redraw()

        if status is Status.LOST and not sitting.review:
            self.coach.review("review", self.game, lambda review: keep("review", review))
        elif status is Status.PLAYING and self._shared.settings.show_outlook:
            self.coach.hint("outlook", self.game, False, lambda hint: keep("outlook", hint.verdict))

    def _undo(self) -> None:
        game, moves = self.game, self.game.moves
        if game.undo():
            self._changed(Motion.of(game.rules, game.position, moves[-1], backwards=True))
        else:
            self.say(Note("There is nothing to undo."))

    def _redo(self) -> None:
        game, before = self.game, self.game.position
        if game.redo():
            self._changed(Motion.of(game.rules, before, game.moves[-1]))
        else:
            self.say(Note("There is nothing to redo."))

    def _ask_for_hint(self) -> None:
        fair = self._shared.settings.fair_hints

        def show(hint: Hint) -> None:
            if hint.move:
                self.sitting.hint, self.sitting.hand.held = hint, None
                self._shared.store.save(self.game)  # it now counts as helped
                self.say(hint_note(hint, self.sitting.name_of(hint.move), fair))

        if self.game.status is Status.PLAYING:
            self.game.start_clock()
            self.sitting.previewed = None
            self.say(Note("Thinking…"))
            self.coach.hint("hint", self.game, fair, show)

    def _toggle_previews(self) -> None:
        sitting = self.sitting
        sitting.previews = not sitting.previews
        sitting.previewed = sitting.hint.move if sitting.previews and sitting.hint else None
        sitting.note = Note()

    def _commit(self) -> None:
        if self.sitting.previewed:
            self._play(self.sitting.previewed)

    def _cancel(self) -> None:
        sitting = self.sitting
        if sitting.paused:
            self.game.resume()
        if self._watch_timer:
            self._watch_timer.stop()
        self.coach.forget("hint", "watch", "back", "deal")
        sitting.paused = sitting.watching = False
        sitting.previewed = sitting.hand.held = sitting.hint = None
        sitting.note = Note()

    def _pause(self) -> None:
        if self.game.status is Status.PLAYING:
            self._cancel()
            self.sitting.paused = True
            self.game.pause()
            self._shared.store.save(self.game)

    def _go_back(self) -> None:
        def rewind(review: Review) -> None:
            if review.last_winnable is None:
                self.say(Note(str(review)))
                return
            steps = len(self.game.moves) - review.last_winnable
            for _ in range(steps):
                self.game.undo()
            self._changed()
            went = f"Back {steps} move{'s' * (steps > 1)}. " if steps else ""
            self.say(Note(f"{went}The deal can be won from here.", Tone.GOOD))

        self.say(Note("Thinking…"))
        self.coach.review("back", self.game, rewind)

    def _start_watching(self) -> None:
        self._cancel()
        self.sitting.watching = True
        self._watch_next()

    def _watch_next(self) -> None:
        sitting = self.sitting

        def show(hint: Hint) -> None:
            if hint.move and hint.verdict is Verdict.WINNABLE:
                sitting.hint = hint
                self._watch_timer = self.set_timer(WATCH_SECONDS, lambda: play(hint))
                self.redraw()
                return
            sitting.watching = False
            why = "cannot be won" if hint.verdict is Verdict.UNWINNABLE else "is undecided"
            self.say(Note(f"There is nothing to watch: the deal {why} from here.", Tone.BAD))

        def play(hint: Hint) -> None:
            if hint.move and self.sitting.watching and self.sitting.hint is hint:
                self._play(hint.move, by_computer=True)
                self._watch_next()

        if sitting.watching:
            self.coach.hint("watch", self.game, False, show)

    def _schedule_tick(self) -> None:
        """Wake when the clock's second changes, and not at all while it stands still."""
        if self._tick is None and self.game.clock_runs:
            self._tick = self.set_timer(1.01 - self.game.elapsed % 1, self._on_tick)

    def _on_tick(self) -> None:
        self._tick = None
        if int(self.game.elapsed) % _TICKS_BETWEEN_SAVES == 0:
            self._shared.store.save(self.game)
        self.redraw()
