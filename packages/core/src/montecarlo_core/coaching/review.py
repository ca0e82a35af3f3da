"""The review of a game: the chance move by move, with its only-moves, mistakes and bad luck."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol

from montecarlo_core.coaching.chances import SHUFFLES_MEANING
from montecarlo_core.coaching.chart import chance_chart
from montecarlo_core.coaching.commentary import explained, how_hard_to_see, loss_in_short
from montecarlo_core.coaching.judging import Truth, judge
from montecarlo_core.coaching.reviewed import Mark, ReviewedMove
from montecarlo_core.coaching.words import Names
from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.common.phrases import Phrase, joined, percent, sentences
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.budgets import DEFAULT_MAX_NODES, check_max_nodes
from montecarlo_core.search.engine import Cancel, Verdict
from montecarlo_core.search.engines import EngineAtHand
from montecarlo_core.search.hints import Adviser, Review

_FIRST_LOOK_NODES = 20_000
_CLEAR_FALL = 0.2  # twice as much as sampling moves the chart


class _Played(Protocol):
    """A `Record`, which belongs to a higher layer."""

    @property
    def rules(self) -> Rules: ...

    @property
    def moves(self) -> tuple[Move, ...]: ...

    def positions(self) -> tuple[Position, ...]: ...


@dataclass(frozen=True, slots=True)
class GameReview:
    """Every move of a game, judged so far as the review has come; `done` at its end.

    `turning_point` is the number of the move that lost a winnable deal, if one is proven to.
    `focus` is that move or, if the solver gave up, the one at which the chart falls most.
    """

    moves: tuple[ReviewedMove, ...]
    turning_point: int | None
    summary: str
    done: bool
    focus: int | None = None

    def chart(self, width: int = 72, height: int = 4) -> str:
        """The chances as `height` lines of bars, then a line of marks and one of move numbers."""
        return chance_chart(self.moves, width, height)

    def __str__(self) -> str:
        if not self.moves:
            return self.summary
        legend = joined("   ", (joined(" ", [mark.symbol, mark.label]) for mark in Mark))
        lines = [self.chart(), legend, SHUFFLES_MEANING, ""]
        for move in self.moves:
            if move.mark or move.dead_end:
                lines.append(joined(" ", [move.mark.symbol if move.mark else " ", move.sentence]))
            if move.dead_end:
                lost, won = (" ".join(map(str, m)) for m in (move.dead_end, move.winning_line))
                lines.append(joined("  ", ["", Phrase("The dead end: {moves}", moves=lost)]))
                lines.append(joined("  ", ["", Phrase("The win: {moves}", moves=won)]))
        return joined("\n", [*lines, self.summary])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True, slots=True)
class Loss:
    """How a game was lost. `move` is its turning point, if one is proven, and `note` the words."""

    outline: Review
    move: ReviewedMove | None
    note: str


def review_game(
    record: _Played, *, max_nodes: int = DEFAULT_MAX_NODES, cancel: Cancel | None = None
) -> Iterator[GameReview]:
    """Ever fuller reviews of a `Record`: the turning point first, then one more move in each.

    It ends early, with none that is `done`, once `cancel()` is true. It uses the compiled kernel
    if that is built and worth loading, and gives the same review without it.

    >>> from montecarlo_core import Game, Registry
    >>> game = Game(Registry.load().rules(), 42)
    >>> game.play(game.hint().move)
    >>> *_, review = review_game(game.record)
    >>> print(review.summary)
    The deal can still be won. No mistake was found.
    """
    if not hasattr(record, "positions"):
        raise wrong_type("record", "a Record, such as game.record", record)
    return reviews(record, typed=True, max_nodes=check_max_nodes(max_nodes), cancel=cancel)


def reviews(
    record: _Played,
    *,
    typed: bool,
    max_nodes: int,
    cancel: Cancel | None = None,
    loss: Loss | None = None,
) -> Iterator[GameReview]:
    """`review_game`, with moves named by their cards alone unless they are `typed`.

    Given the `loss` of this game, it does not look for the turning point again.
    """
    reviewer = _Reviewer(record, typed, cancel)
    moves, is_cancelled = reviewer.moves, reviewer.engine.is_cancelled
    outline = loss.outline if loss else reviewer.outline(min(max_nodes, _FIRST_LOOK_NODES))
    if not (loss or outline.certain or is_cancelled()) and max_nodes > _FIRST_LOOK_NODES:
        yield GameReview(tuple(moves), None, Phrase("The solver is still deciding."), False)
        outline = reviewer.outline(max_nodes)
    reviewer.settle(outline)
    losing = _losing_move(outline)
    waiting = sorted(range(len(moves)), key=lambda index: index + 1 != losing)
    if loss and loss.move:
        moves[waiting.pop(0)] = loss.move
    summary, focus = outcome_in_words(outline, record), losing
    while not is_cancelled():
        if losing and (move := moves[losing - 1]).sentence:
            summary = loss_in_short(Names(record.rules, move.position, typed), move)
        if moves and not waiting:
            if not outline.certain and (fall := _steepest_fall(moves, outline)):
                summary, focus = sentences(summary, _fall_in_words(*fall)), fall[1].number
            summary = sentences(summary, _tally(moves, not losing and reviewer.no_choice_mattered))
        yield GameReview(tuple(moves), losing, summary, not waiting, focus)
        if not waiting:
            return
        reviewer.judge(waiting.pop(0))


def explain_loss(
    record: _Played, *, typed: bool, max_nodes: int, cancel: Cancel | None = None
) -> Loss:
    """Find and judge only the move that lost a game. Once cancelled, the answer is worthless."""
    reviewer = _Reviewer(record, typed, cancel)
    outline = reviewer.outline(max_nodes)
    note = outcome_in_words(outline, record)
    if not (losing := _losing_move(outline)):
        return Loss(outline, None, note)
    reviewer.settle(outline)
    move = reviewer.judge(losing - 1)
    return Loss(outline, move, sentences(note, how_hard_to_see(move)))


def outcome_in_words(outline: Review, record: _Played) -> str:
    """Whether a game's deal could be won, and which move changed that."""
    if outline.last_winnable is None:
        if not outline.certain:
            return Phrase("The solver cannot tell whether this deal could be won.")
        if record.rules.view(record.positions()[0]).unseen:
            return Phrase("As the cards really lay, this deal could never be won.")
        return Phrase("This deal could never be won.")
    if outline.status is not Status.LOST:
        is_won = outline.status is Status.WON
        return Phrase("The game was won.") if is_won else Phrase("The deal can still be won.")
    if number := _losing_move(outline):
        return Phrase("This deal could be won, but move {number} lost it.", number=number)
    if record.rules.moves(record.positions()[-1]):
        return Phrase("This deal could be won, but the solver cannot judge the later moves.")
    return Phrase("This deal could be won, but the solver cannot tell which move lost it.")


class _Reviewer:
    """Fills in `moves`, one at a time."""

    def __init__(self, record: _Played, typed: bool, cancel: Cancel | None) -> None:
        self.engine, self._history = EngineAtHand(record.rules, cancel), record.positions()
        self.moves = [ReviewedMove(n + 1, self._history[n], m) for n, m in enumerate(record.moves)]
        self.no_choice_mattered = True
        self._adviser, self._typed = Adviser(record.rules, self.engine), typed
        self._verdicts: list[Verdict] = []

    def outline(self, max_nodes: int) -> Review:
        return self._adviser.review(self._history, max_nodes, None)

    def settle(self, outline: Review) -> None:
        """Give each position its verdict. Where the solver gave up, later ones may be easier."""

        def is_lost(position: Position) -> bool:
            return self.engine.solve(position, _FIRST_LOOK_NODES).verdict is Verdict.UNWINNABLE

        won = 0 if outline.last_winnable is None else outline.last_winnable + 1
        lost = won if outline.certain else bisect_left(self._history, True, won, key=is_lost)
        self._verdicts = [Verdict.WINNABLE] * won + [Verdict.UNKNOWN] * (lost - won)
        self._verdicts += [Verdict.UNWINNABLE] * (len(self._history) - lost)

    def judge(self, index: int) -> ReviewedMove:
        played, truth = self.moves[index], Truth(self._verdicts[index], self._verdicts[index + 1])
        if truth.lost_the_win:
            truth = truth._replace(line=self._adviser.known_win(played.position))
        judged = judge(self.engine, played.position, played.move, truth)
        self.no_choice_mattered &= judged.all_alike
        self.moves[index] = explained(self.engine, played, truth, judged, self._typed)
        return self.moves[index]


def _losing_move(outline: Review) -> int | None:
    """The number of the move that is proven to have lost the deal."""
    last, is_lost = outline.last_winnable, outline.certain and outline.status is Status.LOST
    return last + 1 if is_lost and last is not None else None


def _steepest_fall(
    moves: Sequence[ReviewedMove], outline: Review
) -> tuple[ReviewedMove, ReviewedMove] | None:
    """The two neighbours in the chart between which it falls most, since the last known win."""

    def fall(neighbours: tuple[ReviewedMove, ReviewedMove]) -> float:
        return (neighbours[0].chance or 0) - (neighbours[1].chance or 0)

    since = moves[max((outline.last_winnable or 0) - 1, 0) :]
    steepest = max(pairwise(m for m in since if m.chance is not None), key=fall, default=None)
    return steepest if steepest and fall(steepest) >= _CLEAR_FALL else None


def _fall_in_words(high: ReviewedMove, low: ReviewedMove) -> str:
    return Phrase(
        "The chart falls most from move {first} to move {second}: from {high} to {low}.",
        first=high.number,
        second=low.number,
        high=percent(high.chance or 0),
        low=percent(low.chance or 0),
    )


def _tally(moves: Sequence[ReviewedMove], no_choice_mattered: bool) -> str:
    if no_choice_mattered:
        return Phrase("No choice could matter: each move was as good as any other.")
    marks = [move.mark for move in moves]
    counts = (
        Phrase.counted(
            "In all, {count} move was a mistake.",
            "In all, {count} moves were mistakes.",
            count=marks.count(Mark.MISTAKE),
        ),
        Phrase.counted(
            "{count} move was the only way to keep the win.",
            "{count} moves were each the only way to keep the win.",
            count=marks.count(Mark.ONLY_MOVE),
        ),
        Phrase.counted(
            "The solver could not judge {count} move.",
            "The solver could not judge {count} moves.",
            count=sum(move.chance is None for move in moves),
        ),
    )
    flawless = "" if Mark.MISTAKE in marks else Phrase("No mistake was found.")
    return sentences(flawless, *(each for each in counts if each.values["count"]))
