"""Stepping through a game beside its chart, as the session's review fills in."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from montecarlo_core.coaching import GameReview, Mark, ReviewedMove
from montecarlo_core.coaching.chances import SHUFFLES_LABEL
from montecarlo_core.coaching.reviewed import BLAMED_LABEL, INSTEAD_LABEL, PLAYED_LABEL
from montecarlo_core.common.phrases import Phrase, joined, percent
from montecarlo_core.display.cards import Marks, left_counter
from montecarlo_core.display.future import Future, retry_action, show_me_action
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.replay import Replay
from montecarlo_core.display.values import (
    Action,
    Chart,
    ChartPoint,
    Counter,
    Highlight,
    Message,
    Priority,
    Table,
)
from montecarlo_core.rules.moves import Move
from montecarlo_core.search.engine import Verdict
from montecarlo_core.session.state import Step, Tone
from montecarlo_core.store.statistics import PastGame

_TONES: dict[Mark | None, Tone] = {Mark.MISTAKE: Tone.BAD, Mark.ONLY_MOVE: Tone.GOOD}
_THINKING = Message(Phrase("Looking at the moves…"))
_MARKS = tuple(Counter(mark.symbol, mark.label, mark) for mark in Mark)
_COLOURS = {
    Highlight.PICKED: PLAYED_LABEL,
    Highlight.HINTED: INSTEAD_LABEL,
    Highlight.BLAMED: BLAMED_LABEL,
}


class ReviewSteps(Replay):
    """It goes to the move that mattered once that is known, unless the player has stepped."""

    def __init__(self, navigator: Navigator, past: PastGame | None = None) -> None:
        navigator.session.review(past)
        reviewing = navigator.session.state.reviewing
        assert reviewing
        super().__init__(navigator, reviewing.record)
        self._has_stepped = False
        self._review: GameReview | None = None
        self.update()

    def update(self) -> None:
        if reviewing := self.navigator.session.state.reviewing:
            self._review = reviewing.so_far
        if self._review and self._review.focus and not self._has_stepped:
            self.played = self._review.focus - 1

    def go_to(self, played: int) -> None:
        self._has_stepped = True
        super().go_to(played)

    def table(self, offer: Offers, number_of: Callable[[Step], int]) -> Table:
        move, count = self._move(), len(self.record.moves)
        title = Phrase("Review: move {number} of {count}", number=self.played + 1, count=count)
        points = (
            ChartPoint(each.chance, each.mark, each.mark.symbol if each.mark else "")
            for each in self._moves()
        )
        shown = {*self.marked_moves(), *(mark for mark, cells in self.marks().items() if cells)}
        return replace(
            super().table(offer, number_of),
            kind="review",
            title=title if move else Phrase("Review: the end"),
            counters=tuple(_figures(move)) if move else (left_counter(self.positions[-1]),),
            note=self._note(move),
            chart=Chart(tuple(points), self.played, SHUFFLES_LABEL, _MARKS),
            legend=tuple(Counter("", _COLOURS[mark], mark) for mark in Highlight if mark in shown),
        )

    def marked_moves(self) -> dict[Highlight, Move]:
        if not (move := self._move()):
            return {}
        better = {Highlight.HINTED: move.instead} if move.instead and not move.was_lost else {}
        return {Highlight.PICKED: move.move, **better}

    def marks(self) -> Marks:
        move = self._move()
        return {**super().marks(), Highlight.BLAMED: move.blamed if move else ()}

    def actions(self, offer: Offers) -> tuple[Action, ...]:
        """Where the game was lost already, no other move would help, so Jump is the first offer."""
        navigator, move = self.navigator, self._move()
        back, forward, close = self.stepping_actions(offer)
        was_lost = bool(move and move.was_lost)
        label = Phrase.in_context("button: go to the next marked move", "Jump")
        middle = [offer("jump", label, self._jump, keys=("j",), primary=was_lost, icon="jump")]
        if move and (move.dead_end or move.winning_line):
            future = partial(Future, navigator, self.record.rules, move, wins=not move.dead_end)
            middle = [
                replace(middle[0], priority=Priority.EXTRA),
                show_me_action(navigator, offer, future, "w"),
            ]
        may_help = bool(move) and not was_lost
        retry = retry_action(
            navigator, offer, self.played + 1, enabled=bool(move), primary=may_help
        )
        return back, forward, *middle, retry, close

    def _jump(self) -> None:
        """Go to the next marked move, then to the summary at the end, and round again."""
        focus = self._review and self._review.focus
        marked = [move.number - 1 for move in self._moves() if move.mark or move.number == focus]
        stops = [*marked, len(self.record.moves)]
        first = self.played + self._tells_of_its_move()
        self.go_to(next((stop for stop in stops if stop >= first), stops[0]))

    def _moves(self) -> tuple[ReviewedMove, ...]:
        if self._review:
            return self._review.moves
        steps = zip(self.positions, self.record.moves, strict=False)
        return tuple(ReviewedMove(number, *step) for number, step in enumerate(steps, 1))

    def _move(self) -> ReviewedMove | None:
        return self._moves()[self.played] if self.coming else None

    def _tells_of_its_move(self) -> bool:
        """Until the player steps, the summary shows instead, unless this move lost the game."""
        review, move = self._review, self._move()
        return self._has_stepped or bool(review and review.turning_point and move and move.sentence)

    def _note(self, move: ReviewedMove | None) -> Message:
        review = self._review
        if review is None:
            return _THINKING
        if move is None or not self._tells_of_its_move():
            return Message(review.summary)
        tone = _TONES.get(move.mark, Tone.PLAIN)
        return Message(move.sentence, tone) if move.sentence else _THINKING


def _figures(move: ReviewedMove) -> Iterator[Counter]:
    """The share of shuffles before and after the move, and what it did to the real deal."""
    shares = ("-" if each is None else percent(each) for each in (move.chance_before, move.chance))
    yield Counter(SHUFFLES_LABEL, joined(" → ", shares), "shuffles")
    if move.was_lost:
        outcome = Phrase.in_context("the game as it stands", "already lost")
    elif move.verdict is Verdict.UNWINNABLE:
        outcome = Phrase.in_context("the game as it stands", "lost")
    elif move.verdict is Verdict.WINNABLE:
        outcome = Phrase.in_context("the game as it stands", "winnable")
    else:
        outcome = Phrase.in_context("the game as it stands", "undecided")
    # Translators: with the unseen cards as they really lay, rather than shuffled.
    yield Counter(Phrase("As dealt"), outcome, "outcome")
