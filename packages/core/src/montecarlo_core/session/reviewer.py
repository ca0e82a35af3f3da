"""The review of a game, and retrying from one of its moves."""

from functools import partial
from typing import TYPE_CHECKING

from montecarlo_core.common.errors import InputError
from montecarlo_core.games.game import Game, Progress, new_id, thaw
from montecarlo_core.games.record import Record
from montecarlo_core.session import sentences
from montecarlo_core.session.hand import Hand
from montecarlo_core.session.jobs import Topic
from montecarlo_core.session.searches import review_moves
from montecarlo_core.session.state import Reviewing
from montecarlo_core.store import statistics
from montecarlo_core.store.statistics import PastGame

if TYPE_CHECKING:
    from montecarlo_core.coaching import GameReview


def start_review(hand: Hand, past: PastGame | None) -> None:
    """The review grows in the attempt's advice, and so lasts until the position changes."""
    attempt, advice = hand.attempt, hand.attempt.advice
    record, loss = attempt.game.record, advice.loss
    if past is None or past.record == str(record):
        past = None
        attempt.mark_helped()
    else:
        record, loss = Record.parse(past.record, hand.registry), None
        hand.keeper.note_help(_as_aided_game(hand, record, past, 0))
    if advice.reviewing and advice.reviewing.record == record:
        return
    advice.reviewing = begun = Reviewing(record, past, None)

    def show(review: "GameReview") -> None:
        advice.reviewing = begun._replace(so_far=review)

    work = partial(review_moves, record, hand.typed, loss)
    hand.jobs.start(Topic.REVIEW, work, attempt.keep_mistake, show)


def retry_move(hand: Hand, number: int) -> None:
    if not (reviewing := hand.attempt.advice.reviewing):
        raise InputError("review a game first, and then retry one of its moves")
    record, past, review = reviewing
    if not 1 <= number <= len(record.moves):
        raise InputError(f"the game has no move {number}")

    def announce() -> None:
        hand.attempt.note = sentences.retrying(number)
        if review:
            hand.coach.follow_review(review.moves[number - 1])

    def take_up(past: PastGame, keeps: bool) -> None:
        if hand.leave_game(keeps):
            hand.begin_saved(_as_aided_game(hand, record, past, number - 1))
            announce()

    if past:
        hand.replace_game(partial(take_up, past))
    else:
        hand.attempt.undo_to(number - 1)
        announce()


def _as_aided_game(hand: Hand, record: Record, past: PastGame, played: int) -> Game:
    """A past game after some of its moves. It keeps its time, or a late retry would set a Best."""
    progress = Progress(new_id(), played, past.seconds, hinted=True, level=past.level)
    progress.watched = past.result == statistics.WATCHED
    progress.counts_as = hand.keeper.id_of(past)
    return thaw(record, progress, hand.clock)
