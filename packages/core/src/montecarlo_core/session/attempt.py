"""The game on the table: its mode, moves, clock and saving, and what is known of it."""

from collections.abc import Callable
from contextlib import suppress

from montecarlo_core.coaching import ReviewedMove
from montecarlo_core.coaching.futures import certain_win
from montecarlo_core.coaching.puzzles import why_no_puzzles
from montecarlo_core.coaching.reasons import Reason
from montecarlo_core.coaching.review import Loss
from montecarlo_core.common.errors import IllegalMove, InputError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.games.game import Game
from montecarlo_core.games.record import Record
from montecarlo_core.games.wording import DEAL, PUZZLE
from montecarlo_core.rules.asking import PolicyError
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.session import sentences
from montecarlo_core.session.guide import Lesson, guide
from montecarlo_core.session.jobs import ASKED_OF_THE_COACH, Jobs, Topic
from montecarlo_core.session.keeper import Keeper
from montecarlo_core.session.selection import Selection
from montecarlo_core.session.state import Mode, Note, Preview, Question, Reviewing, Step, ToDo
from montecarlo_core.store.puzzle_book import PuzzleName
from montecarlo_core.store.statistics import WON

_TIMED = (Mode.PLAYING, Mode.PREVIEWING, Mode.WATCHING, Mode.FINISHING)


class Advice:
    """What the coach has found out about one position."""

    hint: Move | None = None
    outlook: str | None = None
    warning: str | None = None
    fault: Note | None = None  # why there is no outlook, or no word on the loss
    loss: Loss | None = None
    mistake: str | None = None  # the record of the puzzle that the loss makes
    certain_win: tuple[Move, ...] | None = None
    retried: ReviewedMove | None = None  # what the review said of the move that was made here
    reviewing: Reviewing | None = None


class Attempt:
    """Saves its game at every change. The session makes a new one for each deal or restart."""

    puzzle: PuzzleName | None = None

    def __init__(self, game: Game, keeper: Keeper, jobs: Jobs, typed: bool) -> None:
        self.game, self.keeper, self.jobs, self.typed = game, keeper, jobs, typed
        self.mode, self.note = Mode.PLAYING, Note()
        self.refusal: Reason | None = None
        self.preview: Preview | None = None
        self.question: Question | None = None
        self._lessons = guide(game.rules, game.record.start) if game.progress.guided else ()
        self.read_results()
        self._moved()

    @property
    def lesson(self) -> Lesson | None:
        """The guide's next move, while the player has made no other."""
        return self._lessons[len(self.game.moves)] if self.game.progress.guided else None

    @property
    def hint(self) -> Move | None:
        return self.advice.hint or (self.lesson.move if self.lesson else None)

    @property
    def certain_win(self) -> tuple[Move, ...]:
        """The rest of the game, once no order of moves can lose it."""
        if self.advice.certain_win is None:
            self.advice.certain_win = ()
            with suppress(PolicyError):  # it is told when a move or a job runs into it
                self.advice.certain_win = certain_win(self.game.rules, self.game.position)
        return self.advice.certain_win

    @property
    def to_do(self) -> ToDo:
        today = self.keeper.today()
        has_puzzles = not why_no_puzzles(self.game.rules)
        is_puzzle_due = has_puzzles and today not in self._days[PUZZLE]
        return ToDo(today not in self._days[DEAL], is_puzzle_due, len(self.mistakes))

    def check_open(self) -> None:
        """Another window may have the game by now, and a save would overwrite its moves."""
        if self.mode is Mode.CLOSED:
            raise InputError("the session is closed")

    def enter(self, mode: Mode) -> None:
        """The only place that lets the clock run or stops it."""
        self.check_open()
        self.mode, self.note, self.refusal, self.preview = mode, Note(), None, None
        if mode is not Mode.CLOSED:  # a game that is closed in a pause opens in one
            self.game.progress.paused = mode is Mode.PAUSED
        if mode in _TIMED and self.result != WON:  # a win stands, and so does its time
            self.game.resume()
        else:
            self.game.pause()

    def cancel(self) -> None:
        was_paused = self.mode is Mode.PAUSED
        self.jobs.cancel(*ASKED_OF_THE_COACH, Topic.DEAL)
        self.selection.clear()
        self.advice.hint = self.question = None
        self._settle()
        if was_paused:
            self.save()

    def takes_input(self) -> bool:
        """Whether input is about the cards. If not, it only brings the player back to them."""
        if self.mode in (Mode.PAUSED, Mode.WATCHING, Mode.FINISHING, Mode.WAITING):
            self.cancel()
            return False
        self._settle()
        return True

    def pause(self) -> None:
        if self.game.status is Status.PLAYING:
            self.cancel()
            self.enter(Mode.PAUSED)
            self.save()

    def step_away(self, unseen_seconds: float = 0.0) -> None:
        if self.mode not in _TIMED:
            return
        was_running, note = self.game.clock_runs, self.note
        self.jobs.cancel(*ASKED_OF_THE_COACH)
        self.enter(Mode.WAITING)
        self.note = note
        if was_running:
            progress = self.game.progress
            progress.seconds = max(progress.seconds - unseen_seconds, 0.0)
            self.save()

    def come_back(self) -> None:
        if self.mode is Mode.WAITING and not self.question:
            note = self.note
            self._settle()
            self.note = note

    def ask(
        self,
        question: Question,
        on_yes: Callable[[], None],
        on_keep: Callable[[], None] = lambda: None,
    ) -> None:
        self.step_away()
        self.question, self._on_yes, self._on_keep = question, on_yes, on_keep

    def answer(self, yes: bool) -> None:
        if self.question:
            self.question = None
            self.come_back()
            if yes:
                self._on_yes()

    def keep_for_later(self) -> None:
        if self.question and self.question.can_keep:
            self.answer(False)
            self._on_keep()

    def gesture(self, choose: Callable[[], Move | None], previews: bool) -> None:
        """Play or preview the move that a gesture makes, or say why there is none."""
        was_previewing = self.mode is Mode.PREVIEWING
        if not self.takes_input() or was_previewing or self.mode is Mode.OVER:
            return
        try:
            move = choose()
        except (IllegalMove, PolicyError) as error:
            move, self.note = None, Note.of(error)
        if move or self.selection.picked:
            self.game.start_clock()
        if move and previews:
            self.show_preview(move)
        elif move:
            self.play(move)

    def checked(self, moves: Move | str) -> tuple[Move, ...]:
        """Moves that are legal one after another, or an InputError."""
        rules, position = self.game.rules, self.game.position
        if not isinstance(moves, str):
            rules.play(position, moves)
            return (moves,)
        if line := rules.parse_moves(position, moves):
            return line
        raise InputError(Phrase("no move is given"))

    def play(self, *moves: Move, by_computer: bool = False) -> bool:
        """False if the note says why a move was not made."""
        steps, fault = [], None
        try:
            if self.refuses(moves):
                return False
            for move in moves:
                before = self.game.position
                self.game.play(move, by_computer=by_computer)
                steps.append(Step(before, move, by_computer=by_computer))
        except PolicyError as error:
            fault = Note.of(error)
        self._moved(*steps)
        self.note = fault or self.note
        return not fault

    def refuses(self, moves: tuple[Move, ...]) -> bool:
        """A game takes any legal line of moves."""
        return False

    def show_preview(self, move: Move) -> None:
        rules = self.game.rules
        try:
            after = rules.after(rules.view(self.game.position), move)
        except PolicyError as error:
            self.note = Note.of(error)
        else:
            self.enter(Mode.PREVIEWING)
            self.preview = Preview(move, after)

    def undo(self) -> None:
        game, moves = self.game, self.game.moves
        if game.undo():
            self._moved(Step(game.position, moves[-1], backwards=True))
        else:
            self.note = sentences.NOTHING_TO_UNDO

    def redo(self) -> None:
        game, before = self.game, self.game.position
        if game.redo():
            self._moved(Step(before, game.moves[-1]))
        else:
            self.note = sentences.NOTHING_TO_REDO

    def undo_to(self, moves: int) -> None:
        self.check_open()
        while len(self.game.moves) > moves:
            self.game.undo()
        self._moved()

    def mark_helped(self) -> None:
        progress = self.game.progress
        if not progress.hinted:
            progress.hinted, progress.guided = True, False  # the two would mark different moves
            self.save()

    def keep_mistake(self, start: Record | None) -> None:
        """Keep the position where a win was thrown away, to come back as a puzzle."""
        if start:
            self.keeper.store.puzzles.add_mistake(start)
            self.read_results()

    def save(self) -> None:
        self.check_open()
        self.keeper.save(self.game)
        self._saved_at = self.game.elapsed

    def save_clock_every(self, seconds: float) -> None:
        if self.game.clock_runs and self.game.elapsed >= self._saved_at + seconds:
            self.keeper.store.saves.keep_time(self.game)
            self._saved_at = self.game.elapsed

    def read_results(self) -> None:
        """Read what the state needs of the store, so that no screen has to.

        `result` is how this game has counted, which outlasts undoing its end.
        """
        store, rules = self.keeper.store, self.game.rules
        self.best = store.results.best(rules)
        self.result, self.unaided = store.results.result_of(self.game)
        self.mistakes = store.puzzles.mistakes(rules)
        self._days = {kind: store.days(kind).done for kind in (DEAL, PUZZLE)}

    def ending(self) -> Note:
        return sentences.ending(self.game)

    def after_ending(self) -> Note:
        loss = self.advice.loss
        return sentences.after_ending(self.game, self.best, loss.note if loss else None)

    def invitation(self) -> Note:
        """What to say during play, while there is nothing else."""
        if self.lesson:
            return sentences.guiding(self.lesson, self.typed)
        taught = tuple(lesson.move for lesson in self._lessons)
        return sentences.GUIDED if taught and taught == self.game.moves else Note()

    def _settle(self) -> None:
        self.enter(Mode.PLAYING if self.game.status is Status.PLAYING else Mode.OVER)

    def _moved(self, *steps: Step) -> None:
        """The position has changed, so all that was picked, known or asked is out of date."""
        self.jobs.cancel(*Topic)
        self.steps, self.advice = steps, Advice()
        self.selection = Selection(self.game.rules, self.game.position)
        self.game.progress.guided &= any(
            each.position == self.game.position for each in self._lessons
        )
        self._settle()
        self.save()
        if self.mode is Mode.OVER:
            self.read_results()
