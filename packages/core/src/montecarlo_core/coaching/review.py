"""The review of a game: the chance move by move, with its only-moves, mistakes and bad luck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from montecarlo_core.coaching.chances import SHUFFLES_MEANING
from montecarlo_core.coaching.chart import chance_chart
from montecarlo_core.coaching.commentary import explained, how_hard_to_see
from montecarlo_core.coaching.judging import Truth, judge
from montecarlo_core.coaching.reviewed import Mark, ReviewedMove
from montecarlo_core.coaching.words import Names
from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.budgets import DEFAULT_MAX_NODES, check_max_nodes
from montecarlo_core.search.engine import Cancel, Verdict
from montecarlo_core.search.engines import EngineAtHand
from montecarlo_core.search.hints import Adviser, Review

_FIRST_LOOK_NODES = 20_000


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
    """

    moves: tuple[ReviewedMove, ...]
    turning_point: int | None
    summary: str
    done: bool

    def chart(self, width: int = 72, height: int = 4) -> str:
        """The chances as `height` lines of bars, then a line of marks and one of move numbers."""
        return chance_chart(self.moves, width, height)

    def __str__(self) -> str:
        if not self.moves:
            return self.summary
        legend = "   ".join(f"{mark.symbol} {mark.replace('-', ' ')}" for mark in Mark)
        lines = [self.chart(), legend, SHUFFLES_MEANING, ""]
        for move in self.moves:
            if move.mark or move.dead_end:
                lines.append(f"{move.mark.symbol if move.mark else ' '} {move.sentence}")
            if move.dead_end:
                lines.append(f"  The dead end: {' '.join(map(str, move.dead_end))}")
                lines.append(f"  The win: {' '.join(map(str, move.winning_line))}")
        return "\n".join([*lines, self.summary])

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
    The deal can still be won. No move was a mistake.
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
        yield GameReview(tuple(moves), None, "The solver is still deciding the deal.", False)
        outline = reviewer.outline(max_nodes)
    turn = _turning_index(outline, len(moves))
    waiting = sorted(range(len(moves)), key=lambda index: index != turn)
    if loss and loss.move:
        moves[waiting.pop(0)] = loss.move
    while not is_cancelled():
        summary = str(outline) if turn is None else reviewer.summary_of(moves[turn])
        if moves and not waiting:
            summary += f" {_tally(moves, turn is None and reviewer.no_choice_mattered)}"
        yield GameReview(tuple(moves), None if turn is None else turn + 1, summary, not waiting)
        if not waiting:
            return
        reviewer.judge(waiting.pop(0), outline)


def explain_loss(
    record: _Played, *, typed: bool, max_nodes: int, cancel: Cancel | None = None
) -> Loss:
    """Find and judge only the move that lost a game. Once cancelled, the answer is worthless."""
    reviewer = _Reviewer(record, typed, cancel)
    outline = reviewer.outline(max_nodes)
    if (turn := _turning_index(outline, len(reviewer.moves))) is None:
        return Loss(outline, None, str(outline))
    move = reviewer.judge(turn, outline)
    return Loss(outline, move, f"{outline} {how_hard_to_see(move)}".strip())


class _Reviewer:
    """Fills in `moves`, one at a time."""

    def __init__(self, record: _Played, typed: bool, cancel: Cancel | None) -> None:
        self.engine, self._history = EngineAtHand(record.rules, cancel), record.positions()
        self.moves = [ReviewedMove(n + 1, self._history[n], m) for n, m in enumerate(record.moves)]
        self.no_choice_mattered = True
        self._adviser, self._typed = Adviser(record.rules, self.engine), typed

    def outline(self, max_nodes: int) -> Review:
        return self._adviser.review(self._history, max_nodes, None)

    def judge(self, index: int, outline: Review) -> ReviewedMove:
        played = self.moves[index]
        truth = Truth(_verdict(outline, index), _verdict(outline, index + 1))
        if truth.lost_the_win:
            truth = truth._replace(line=self._adviser.known_win(played.position))
        judged = judge(self.engine, played.position, played.move, truth)
        self.no_choice_mattered &= judged.all_alike
        self.moves[index] = explained(self.engine, played, truth, judged, self._typed)
        return self.moves[index]

    def summary_of(self, turn: ReviewedMove) -> str:
        name = Names(self.engine.rules, turn.position, self._typed).move
        how = {Mark.MISTAKE: " by a mistake", Mark.BAD_LUCK: " by bad luck", None: ""}
        wins = f"; {name(turn.winning_line[0])} would have won" if turn.winning_line else ""
        return f"Move {turn.number}, {name(turn.move)}, lost the game{how[turn.mark]}{wins}."


def _turning_index(outline: Review, moves_played: int) -> int | None:
    is_lost = outline.certain and outline.last_winnable != moves_played
    return outline.last_winnable if is_lost else None


def _verdict(outline: Review, moves_played: int) -> Verdict:
    if outline.last_winnable is not None and moves_played <= outline.last_winnable:
        return Verdict.WINNABLE
    return Verdict.UNWINNABLE if outline.certain else Verdict.UNKNOWN


def _tally(moves: Sequence[ReviewedMove], no_choice_mattered: bool) -> str:
    if no_choice_mattered:
        return "No choice could matter: each move was as good as any other."
    marks = [move.mark for move in moves]
    mistakes, found = marks.count(Mark.MISTAKE), marks.count(Mark.ONLY_MOVE)
    unjudged = sum(move.chance is None for move in moves)
    sentences = [
        f"{_moves(mistakes)} {'were mistakes' if mistakes > 1 else 'was a mistake'}."
        if mistakes
        else ("No mistake was found." if unjudged else "No move was a mistake.")
    ]
    if found:
        sentences.append(f"The only move that kept the win was found {_times(found)}.")
    if unjudged:
        sentences.append(f"The solver could not judge {_moves(unjudged)}.")
    return " ".join(sentences)


def _moves(count: int) -> str:
    return f"{count} move{'s' * (count != 1)}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
