"""Sum a session up as one immutable value."""

from montecarlo_core.rules.position import Status
from montecarlo_core.session import sentences
from montecarlo_core.session.attempt import Attempt
from montecarlo_core.session.coach import Coach
from montecarlo_core.session.jobs import ASKED_OF_THE_COACH, Topic
from montecarlo_core.session.state import Mode, Note, SessionState, Tone
from montecarlo_core.store.days import as_date
from montecarlo_core.store.settings import Settings


def state_of(coach: Coach, settings: Settings, previews_moves: bool) -> SessionState:
    attempt = coach.attempt
    game, advice = attempt.game, attempt.advice
    next_second = 1.01 - game.elapsed % 1 if game.clock_runs else None
    waits = [wait for wait in (next_second, coach.next_move_in) if wait is not None]
    return SessionState(
        mode=attempt.mode,
        game_id=game.progress.id,
        rules=game.rules,
        seed=game.seed,
        level=game.progress.level,
        puzzle=attempt.puzzle,
        day=as_date(game.progress.day),
        today=attempt.keeper.today(),
        position=game.position,
        status=game.status,
        moves=game.moves,
        steps=attempt.steps,
        elapsed=game.elapsed,
        best=attempt.best,
        watched=game.watched,
        can_redo=game.can_redo,
        can_go_back=not advice.loss or advice.loss.outline.last_winnable is not None,
        can_finish=bool(attempt.certain_win),
        guided=bool(attempt.lesson),
        unaided=attempt.unaided,
        why_lost=advice.loss.note if advice.loss else None,
        kept_as_puzzle=advice.mistake in attempt.mistakes,
        to_do=attempt.to_do,
        picked=attempt.selection.picked,
        hint=attempt.hint,
        refusal=attempt.refusal,
        outlook=advice.outlook if settings.show_outlook else None,
        previews_moves=previews_moves,
        preview=attempt.preview,
        reviewing=advice.reviewing,
        banner=_banner(attempt),
        note=attempt.note if attempt.note.text else _standing_note(attempt),
        question=attempt.question,
        problem=attempt.keeper.store.problem,
        settings=settings,
        busy=bool(attempt.jobs),
        thinking=_is_thinking(attempt),
        dealing=Topic.DEAL in attempt.jobs,
        update_in=min(waits, default=None),
    )


def _is_thinking(attempt: Attempt) -> bool:
    return any(topic in attempt.jobs for topic in ASKED_OF_THE_COACH)


def _banner(attempt: Attempt) -> Note | None:
    game = attempt.game
    if attempt.preview:
        return sentences.previewing(sentences.name_of(game, attempt.preview.move, attempt.typed))
    if game.status is not Status.PLAYING:
        return attempt.ending()
    return sentences.BANNERS.get(attempt.mode)


def _standing_note(attempt: Attempt) -> Note:
    """What to say while there is no news."""
    if attempt.typed and attempt.jobs:
        return Note()  # a typed line cannot be taken back once the wait is over
    if Topic.DEAL in attempt.jobs:
        return sentences.SHUFFLING
    if _is_thinking(attempt):
        return sentences.THINKING
    if attempt.advice.fault:
        return attempt.advice.fault
    if attempt.mode is Mode.OVER:
        return attempt.after_ending()
    if attempt.mode is Mode.PLAYING and attempt.selection.picked and not attempt.lesson:
        return sentences.picked(attempt.game, attempt.selection)
    if attempt.mode is Mode.PLAYING and attempt.advice.warning:
        return Note(attempt.advice.warning, Tone.GOOD)
    if attempt.mode is Mode.PLAYING:
        turned = sentences.turned(attempt.game.rules, attempt.steps[-1]) if attempt.steps else None
        return turned or attempt.invitation()
    return sentences.STANDING_NOTES.get(attempt.mode, Note())
