"""The coach's slow work. Each function here is a job's `Work`, once its first arguments are bound.

Those that use an adviser give it back with their result. In another process it is a copy, and
the session would otherwise never learn the winning line that it found.
"""

from montecarlo_core.play.record import Record
from montecarlo_core.play.session.jobs import Report
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel, Verdict
from montecarlo_core.search.fair import HINT_EFFORT
from montecarlo_core.search.hints import Adviser, Hint, Review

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


def explain_loss(
    record: Record, adviser: Adviser, report: Report, cancel: Cancel
) -> tuple[tuple[Review, str | None], Adviser]:
    """When the deal was lost, and the mark of the move that lost it."""
    from montecarlo_core.coaching import review_game  # not needed for the first cards

    outline = adviser.review(record.positions(), MAX_NODES, cancel)
    if outline.last_winnable is not None and outline.certain:
        for review in review_game(record, max_nodes=MAX_NODES, cancel=cancel):
            if (turning_point := review.moves[outline.last_winnable]).sentence:
                return (outline, turning_point.mark), adviser  # it is judged first
    return (outline, None), adviser


def look_ahead(
    rules: Rules, position: Position, warns: bool, adviser: Adviser, report: Report, cancel: Cancel
) -> tuple[str | None, Adviser]:
    """Reports the verdict at once. The result is the warning of a crossroads, if there is one."""
    from montecarlo_core.coaching.analysis import crossroads

    verdict = adviser.hint(position, MAX_NODES, cancel).verdict
    report(verdict)
    is_worth_asking = warns and verdict is Verdict.WINNABLE
    return (crossroads(rules, position, cancel=cancel) if is_worth_asking else None), adviser


def review_moves(record: Record, report: Report, cancel: Cancel) -> None:
    """Reports ever fuller reviews."""
    from montecarlo_core.coaching import review_game

    for review in review_game(record, max_nodes=MAX_NODES, cancel=cancel):
        report(review)
