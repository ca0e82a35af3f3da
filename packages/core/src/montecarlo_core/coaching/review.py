"""The review of a game: the chance move by move, with its only-moves, mistakes and bad luck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from montecarlo_core.coaching.chances import CHANCE_MEANING
from montecarlo_core.coaching.chart import chance_chart
from montecarlo_core.coaching.judging import Mark, ReviewedMove, Truth, judge
from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.budgets import DEFAULT_MAX_NODES, check_max_nodes
from montecarlo_core.search.engine import Cancel, Verdict
from montecarlo_core.search.hints import Adviser, Review
from montecarlo_core.search.python_engine import PythonEngine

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
        marked = [f"{move.mark.symbol} {move.sentence}" for move in self.moves if move.mark]
        return "\n".join([self.chart(), legend, CHANCE_MEANING, "", *marked, self.summary])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def review_game(
    record: _Played, *, max_nodes: int = DEFAULT_MAX_NODES, cancel: Cancel | None = None
) -> Iterator[GameReview]:
    """Ever fuller reviews of a `Record`: the turning point first, then one more move in each.

    It ends early, with none that is `done`, once `cancel()` is true.

    >>> from montecarlo_core import Game, Registry
    >>> game = Game(Registry.load().rules(), 42)
    >>> game.play(game.hint().move)
    >>> *_, review = review_game(game.record)
    >>> print(review.summary)
    The deal can still be won. No move was a mistake.
    """
    if not hasattr(record, "positions"):
        raise wrong_type("record", "a Record, such as game.record", record)
    return _reviews(record, check_max_nodes(max_nodes), cancel)


def _reviews(record: _Played, max_nodes: int, cancel: Cancel | None) -> Iterator[GameReview]:
    engine, history = PythonEngine(record.rules, cancel), record.positions()
    moves = [ReviewedMove(n, history[n - 1], move) for n, move in enumerate(record.moves, 1)]
    adviser = Adviser(record.rules)
    outline = adviser.review(history, min(max_nodes, _FIRST_LOOK_NODES), cancel)
    if not outline.certain and max_nodes > _FIRST_LOOK_NODES and not engine.is_cancelled():
        yield GameReview(tuple(moves), None, "The solver is still deciding the deal.", False)
        outline = adviser.review(history, max_nodes, cancel)
    truths = [Truth(_verdict(outline, n), _verdict(outline, n + 1)) for n in range(len(moves))]
    turn = next((n for n, truth in enumerate(truths) if truth.lost_the_win), None)
    waiting = sorted(range(len(moves)), key=lambda index: index != turn)
    no_choice_mattered = True
    while not engine.is_cancelled():
        summary = str(outline) if turn is None else _turning_point(moves[turn])
        if moves and not waiting:
            summary += f" {_tally(moves, no_choice_mattered)}"
        yield GameReview(tuple(moves), None if turn is None else turn + 1, summary, not waiting)
        if not waiting:
            return
        index = waiting.pop(0)
        moves[index], all_alike = judge(engine, moves[index], truths[index])
        no_choice_mattered &= all_alike


def _verdict(outline: Review, moves_played: int) -> Verdict:
    if outline.last_winnable is not None and moves_played <= outline.last_winnable:
        return Verdict.WINNABLE
    return Verdict.UNWINNABLE if outline.certain else Verdict.UNKNOWN


def _turning_point(move: ReviewedMove) -> str:
    how = {Mark.MISTAKE: ", by a mistake", Mark.BAD_LUCK: ", by bad luck"}
    return f"Move {move.number} ({move.move}) lost the deal{how[move.mark] if move.mark else ''}."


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
