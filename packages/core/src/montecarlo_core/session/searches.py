"""The coach's slow work. Each function here is a job's `Work`, once its first arguments are bound.

Those that use an adviser give it back with their result. In another process it is a copy, and
the session would otherwise never learn the winning line that it found.
"""

from montecarlo_core.coaching import ReviewedMove
from montecarlo_core.coaching.analysis import crossroads
from montecarlo_core.coaching.puzzles import is_exercise
from montecarlo_core.coaching.review import Loss, explain_loss, reviews
from montecarlo_core.games.record import Record
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel, Verdict
from montecarlo_core.search.fair import HINT_EFFORT
from montecarlo_core.search.hints import Adviser, Hint, Review
from montecarlo_core.session.jobs import Report

# Decides nearly every default deal, and gives up on the hardest variants within seconds.
MAX_NODES = 200_000


def find_hint(
    position: Position, fair: bool, adviser: Adviser, report: Report, cancel: Cancel
) -> tuple[Hint, Adviser]:
    if fair:
        return adviser.fair_hint(position, HINT_EFFORT, cancel), adviser
    return adviser.hint(position, MAX_NODES, cancel), adviser


def find_last_winnable(
    record: Record, adviser: Adviser, report: Report, cancel: Cancel
) -> tuple[Review, Adviser]:
    return adviser.review(record.positions(), MAX_NODES, cancel), adviser


def judge_loss(
    record: Record, typed: bool, report: Report, cancel: Cancel
) -> tuple[Loss, Record | None]:
    """How a game was lost, and the start of a puzzle if that makes one."""
    loss = explain_loss(record, typed=typed, max_nodes=MAX_NODES, cancel=cancel)
    return loss, _as_puzzle(record.rules, loss.move, cancel)


def look_ahead(
    rules: Rules, position: Position, warns: bool, adviser: Adviser, report: Report, cancel: Cancel
) -> tuple[str | None, Adviser]:
    """Reports the verdict at once. The result is the warning of a crossroads, if there is one."""
    verdict = adviser.hint(position, MAX_NODES, cancel).verdict
    report(verdict)
    is_worth_asking = warns and verdict is Verdict.WINNABLE
    return (crossroads(rules, position, cancel=cancel) if is_worth_asking else None), adviser


def review_moves(
    record: Record, typed: bool, loss: Loss | None, report: Report, cancel: Cancel
) -> Record | None:
    """Reports ever fuller reviews. The result is as in `judge_loss`."""
    turning_point = None
    for review in reviews(record, typed=typed, max_nodes=MAX_NODES, cancel=cancel, loss=loss):
        report(review)
        turning_point = review.moves[review.turning_point - 1] if review.turning_point else None
    return _as_puzzle(record.rules, turning_point, cancel)


def _as_puzzle(rules: Rules, losing: ReviewedMove | None, cancel: Cancel) -> Record | None:
    if losing and is_exercise(rules, losing.position, cancel=cancel):
        return Record(rules, losing.position)
    return None
