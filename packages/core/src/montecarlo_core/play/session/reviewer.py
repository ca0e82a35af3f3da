"""The review of a game, and retrying from one of its moves."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from montecarlo_core.common.errors import InputError
from montecarlo_core.play import statistics
from montecarlo_core.play.game import Game, Progress, new_id, thaw
from montecarlo_core.play.record import Record
from montecarlo_core.play.session.attempt import Attempt
from montecarlo_core.play.session.jobs import Topic
from montecarlo_core.play.session.searches import review_moves
from montecarlo_core.play.session.state import Reviewing
from montecarlo_core.play.statistics import PastGame

if TYPE_CHECKING:
    from montecarlo_core.coaching import GameReview


def start_review(attempt: Attempt, record: Record, past: PastGame | None) -> None:
    """The review grows in the attempt's advice, and so lasts until the position changes."""
    advice = attempt.advice
    if advice.reviewing and advice.reviewing.record == record:
        return
    advice.reviewing = begun = Reviewing(record, past, None)

    def show(review: "GameReview") -> None:
        advice.reviewing = begun._replace(so_far=review)

    attempt.jobs.start(Topic.REVIEW, partial(review_moves, record), on_progress=show)


def moves_before(reviewing: Reviewing | None, number: int) -> int:
    if reviewing is None:
        raise InputError("review a game first, and then retry one of its moves")
    if not 1 <= number <= len(reviewing.record.moves):
        raise InputError(f"the game has no move {number}")
    return number - 1


def as_aided_game(record: Record, past: PastGame, played: int, clock: Callable[[], float]) -> Game:
    """A past game after some of its moves. It keeps its time, or a late retry would set a Best."""
    progress = Progress(new_id(), played, past.seconds, hinted=True, level=past.level)
    progress.watched = past.result == statistics.WATCHED
    return thaw(record, progress, clock)
