"""Stepping through a game beside its chart, as the session's review fills in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from montecarlo_core.coaching import GameReview, Mark, ReviewedMove
from montecarlo_core.display.cards import Marks
from montecarlo_core.display.future import Future, retry_action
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
from montecarlo_core.session.state import Step, Tone
from montecarlo_core.store.statistics import PastGame

_TONES: dict[Mark | None, Tone] = {Mark.MISTAKE: Tone.BAD, Mark.ONLY_MOVE: Tone.GOOD}
_THINKING = Message("Looking at the moves…")
_LEGEND = tuple(Counter(mark.symbol, mark.replace("-", " ")) for mark in Mark)


class ReviewSteps(Replay):
    """It goes to the turning point once that is known, unless the player has stepped already."""

    def __init__(self, navigator: Navigator, past: PastGame | None = None) -> None:
        navigator.session.review(past)
        reviewing = navigator.hand.attempt.advice.reviewing
        assert reviewing
        super().__init__(navigator, reviewing.record)
        self._has_stepped = False
        self._review: GameReview | None = None
        self.update()

    def update(self) -> None:
        if reviewing := self.navigator.hand.attempt.advice.reviewing:
            self._review = reviewing.so_far
        if self._review and self._review.turning_point and not self._has_stepped:
            self.played = self._review.turning_point - 1

    def go_to(self, played: int) -> None:
        self._has_stepped |= played != self.played
        super().go_to(played)

    def table(self, offer: Offers, number_of: Callable[[Step], int]) -> Table:
        move, count = self._move(), len(self.record.moves)
        points = (
            ChartPoint(each.chance, each.mark, each.mark.symbol if each.mark else "")
            for each in self._moves()
        )
        return replace(
            super().table(offer, number_of),
            kind="review",
            title=f"Review: move {move.number} of {count}" if move else "Review: the end",
            counters=_chances(move) if move else (Counter("Left", str(self.positions[-1].left)),),
            note=self._note(move),
            chart=Chart(tuple(points), self.played, "Chance still winnable", _LEGEND),
        )

    def marked_moves(self) -> dict[Highlight, Move]:
        if not (move := self._move()):
            return {}
        better = {Highlight.HINTED: move.instead} if move.instead else {}
        return {Highlight.PICKED: move.move, **better}

    def marks(self) -> Marks:
        move = self._move()
        return {**super().marks(), Highlight.BLAMED: move.blamed if move else ()}

    def actions(self, offer: Offers) -> tuple[Action, ...]:
        navigator, move = self.navigator, self._move()
        middle = [offer("jump", "Jump", self._jump, keys=("j",))]
        if move and (move.dead_end or move.winning_line):
            future = partial(Future, navigator, self.record.rules, move, wins=not move.dead_end)
            middle = [
                replace(middle[0], priority=Priority.EXTRA),
                offer("futures", "Show me", lambda: navigator.open(future()), keys=("w",)),
            ]
        retry = retry_action(navigator, offer, self.played + 1, enabled=bool(move), primary=True)
        return (*self.stepping_actions(offer), *middle, retry, navigator.closer(offer))

    def _jump(self) -> None:
        """Go to the next marked move, then to the summary at the end, and round again."""
        marked = [move.number - 1 for move in self._moves() if move.mark]
        stops = [*marked, len(self.record.moves)]
        self.go_to(next((stop for stop in stops if stop > self.played), stops[0]))

    def _moves(self) -> tuple[ReviewedMove, ...]:
        if self._review:
            return self._review.moves
        steps = zip(self.positions, self.record.moves, strict=False)
        return tuple(ReviewedMove(number, *step) for number, step in enumerate(steps, 1))

    def _move(self) -> ReviewedMove | None:
        return self._moves()[self.played] if self.coming else None

    def _note(self, move: ReviewedMove | None) -> Message:
        review = self._review
        if review is None:
            return _THINKING
        if move is None or not (self._has_stepped or (review.turning_point and move.sentence)):
            return Message(review.summary)
        tone = _TONES.get(move.mark, Tone.PLAIN)
        return Message(move.sentence, tone) if move.sentence else _THINKING


def _chances(move: ReviewedMove) -> tuple[Counter, ...]:
    chances = {"Before": move.chance_before, "After": move.chance}
    return tuple(Counter(k, "-" if v is None else f"{v:.0%}") for k, v in chances.items())
