"""The solver's help: hints, the outlook, going back, watching a win, and the review."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from montecarlo_core.coaching import GameReview, ReviewedMove
from montecarlo_core.coaching.review import Loss, outcome_in_words
from montecarlo_core.games.record import Record
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.search.engine import Cancel
from montecarlo_core.search.hints import Adviser, Hint, Review
from montecarlo_core.search.solver import Verdict
from montecarlo_core.session import searches, sentences
from montecarlo_core.session.attempt import Attempt
from montecarlo_core.session.jobs import ASKED_OF_THE_COACH, Report, Topic
from montecarlo_core.session.state import Mode, Note, Reviewing
from montecarlo_core.store import statistics
from montecarlo_core.store.settings import Settings
from montecarlo_core.store.statistics import PastGame

WATCH_SECONDS = 0.7
_FINISH_SECONDS = 0.25

T = TypeVar("T")


class Coach:
    """A game becomes aided when an answer is shown, and not when it is asked for."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self._game = attempt, attempt.game
        self._adviser = Adviser(attempt.game.rules)
        self._clock, self._typed = attempt.keeper.clock, attempt.typed
        self._next_move_at = 0.0

    def volunteer(self, settings: Settings) -> None:
        """Explain a lost game, or look ahead if the indicator is on, unless that is done."""
        attempt, advice = self.attempt, self.attempt.advice
        if Topic.OUTLOOK in attempt.jobs or attempt.puzzle or advice.fault:
            return
        if attempt.mode is Mode.OVER and self._game.status is Status.LOST and not advice.loss:
            self._explain_loss()
        elif attempt.mode is Mode.PLAYING and settings.show_outlook and not advice.outlook:
            self._look_ahead(settings.warn_of_crossroads)

    def forget_outlook(self) -> None:
        self.attempt.jobs.cancel(Topic.OUTLOOK)
        self.attempt.advice.outlook = self.attempt.advice.warning = None

    def hint(self, fair: bool) -> None:
        attempt = self.attempt

        def show(hint: Hint) -> None:
            if hint.move:
                attempt.mark_helped()
                attempt.selection.clear()
                attempt.advice.hint = hint.move
                attempt.note = sentences.hint(self._game, hint, hint.move, fair, self._typed)

        if not self._can_help(needs_a_move=True):
            return
        self._game.start_clock()
        if (retried := attempt.advice.retried) and retried.was_lost:
            attempt.note = sentences.NO_WIN
        elif retried and retried.instead:
            show(Hint(retried.instead, Verdict.UNKNOWN))
            name = sentences.name_of(self._game, retried.instead, self._typed)
            attempt.note = sentences.as_reviewed(name, wins=bool(retried.winning_line))
        else:
            self._ask_hint(Topic.HINT, show, fair)

    def review(self, record: Record, past: PastGame | None) -> None:
        """The review grows in the attempt's advice, and so lasts until the position changes."""
        attempt, advice = self.attempt, self.attempt.advice
        if advice.reviewing and advice.reviewing.record == record:
            return
        steps = enumerate(zip(record.positions(), record.moves, strict=False), 1)
        unjudged = tuple(ReviewedMove(number, *step) for number, step in steps)
        advice.reviewing = begun = Reviewing(record, past, None)

        def show(review: GameReview) -> None:
            advice.reviewing = begun._replace(so_far=review)

        def stop(fault: Note) -> None:
            show(GameReview(unjudged, None, fault.text, done=False))
            attempt.note = fault

        work = partial(searches.review_moves, record, self._typed, None if past else advice.loss)
        attempt.jobs.start(Topic.REVIEW, work, attempt.keep_mistake, show, stop)

    def follow_review(self, review: GameReview | None, number: int) -> None:
        """The player is back before this move, and hints must agree with its review."""
        self.attempt.advice.retried = move = review.moves[number - 1] if review else None
        self.attempt.note = sentences.retrying(number, bool(move and move.was_lost))
        if move:
            self._adviser.learn(move.position, move.winning_line)

    def go_back(self) -> None:
        attempt = self.attempt

        def rewind(review: Review) -> None:
            if self._game.status is Status.PLAYING:
                attempt.mark_helped()
            if review.last_winnable is None:
                attempt.note = sentences.no_way_back(outcome_in_words(review, self._game.record))
                return
            moves = len(self._game.moves) - review.last_winnable
            attempt.undo_to(review.last_winnable)
            attempt.note = sentences.went_back(moves)

        if not self._can_help():
            return
        if loss := attempt.advice.loss:
            rewind(loss.outline)
        else:
            search = partial(searches.find_last_winnable, self._game.record)
            self._start(Topic.GO_BACK, search, rewind)

    def watch(self) -> None:
        attempt = self.attempt

        def offer(hint: Hint) -> None:
            if hint.verdict is not Verdict.WINNABLE:
                attempt.mark_helped()
                attempt.note = sentences.nothing_to_watch(hint.verdict)
            elif self._game.watched or attempt.result == statistics.WON:
                self._show_next_move()  # no win is at stake
            else:
                attempt.ask(sentences.WATCH, self._show_next_move)

        if self._can_help(needs_a_move=True):
            self._ask_hint(Topic.WATCH, offer)

    def finish(self) -> None:
        if self.attempt.takes_input() and (line := self.attempt.certain_win):
            self._finish_with(line if self._typed else line[:1])

    @property
    def next_move_in(self) -> float | None:
        """The seconds until the computer's next move, while it is watched or finishes the game."""
        is_due = self.attempt.mode in (Mode.WATCHING, Mode.FINISHING)
        return max(self._next_move_at - self._clock(), 0.0) if is_due else None

    def move_if_due(self) -> None:
        attempt = self.attempt
        if self.next_move_in != 0:
            return
        if attempt.mode is Mode.FINISHING:
            self._finish_with(attempt.certain_win[:1])
        elif move := attempt.advice.hint:
            is_made = attempt.play(move, by_computer=True)
            if is_made and self._game.status is Status.PLAYING:
                self._show_next_move()

    def _finish_with(self, moves: tuple[Move, ...]) -> None:
        if self.attempt.play(*moves) and self.attempt.certain_win:
            self.attempt.enter(Mode.FINISHING)
            self._next_move_at = self._clock() + _FINISH_SECONDS

    def _explain_loss(self) -> None:
        attempt = self.attempt

        def show(answer: tuple[Loss, Record | None]) -> None:
            attempt.advice.loss, puzzle = answer
            attempt.advice.mistake = str(puzzle) if puzzle else None
            attempt.keep_mistake(puzzle)

        work = partial(searches.judge_loss, self._game.record, self._typed)
        attempt.jobs.start(Topic.OUTLOOK, work, show, on_fault=self._stop_volunteering)

    def _look_ahead(self, warns: bool) -> None:
        attempt, rules, position = self.attempt, self._game.rules, self._game.position

        def show(verdict: Verdict) -> None:
            attempt.advice.outlook = sentences.OUTLOOKS[verdict]
            attempt.mark_helped()

        def warn(warning: str | None) -> None:
            attempt.advice.warning = warning

        search = partial(searches.look_ahead, rules, position, warns)
        self._start(Topic.OUTLOOK, search, warn, show, self._stop_volunteering)

    def _stop_volunteering(self, fault: Note) -> None:
        self.attempt.advice.fault = fault

    def _show_next_move(self) -> None:
        attempt = self.attempt
        attempt.enter(Mode.WATCHING)
        attempt.selection.clear()
        attempt.mark_helped()
        # This needs no job, since the adviser remembers every move of a win that it has found.
        attempt.advice.hint = self._adviser.hint(self._game.position, searches.MAX_NODES, None).move
        self._next_move_at = self._clock() + (0 if self._typed else WATCH_SECONDS)

    def _can_help(self, needs_a_move: bool = False) -> bool:
        attempt, status = self.attempt, self._game.status
        if not attempt.takes_input():
            return False
        if status is Status.WON or (status is Status.LOST and needs_a_move):
            attempt.note = sentences.ALREADY_WON if status is Status.WON else sentences.NO_MOVE
            return False
        attempt.jobs.cancel(*ASKED_OF_THE_COACH)
        return True

    def _ask_hint(self, topic: Topic, then: Callable[[Hint], None], fair: bool = False) -> None:
        self._start(topic, partial(searches.find_hint, self._game.position, fair), then)

    def _start(
        self,
        topic: Topic,
        search: Callable[[Adviser, Report, Cancel], tuple[T, Adviser]],
        on_result: Callable[[T], None],
        on_progress: Report = lambda progress: None,
        on_fault: Callable[[Note], None] | None = None,
    ) -> None:
        def finish(answer: tuple[T, Adviser]) -> None:
            result, self._adviser = answer
            on_result(result)

        work = partial(search, self._adviser)
        self.attempt.jobs.start(topic, work, finish, on_progress, on_fault)
