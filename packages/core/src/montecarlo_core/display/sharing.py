"""A finished game or puzzle in one line, to pass on with its link. It gives no move away."""

import shlex

from montecarlo_core.common.phrases import Phrase, joined
from montecarlo_core.display.links import link_to
from montecarlo_core.games.wording import (
    DEAL,
    PUZZLE,
    daily_name,
    deal_name,
    format_time,
    puzzle_name,
)
from montecarlo_core.rules.position import Status
from montecarlo_core.session.state import SessionState


def link_of(state: SessionState) -> str | None:
    if state.puzzle:
        return link_to(state.rules, state.puzzle.number, state.puzzle.level)
    return link_to(state.rules, state.seed)


def command_of(state: SessionState) -> str:
    """What a terminal shares in place of a link."""
    words = ["montecarlo", "play", "--variant", state.rules.name, "--seed"]
    if puzzle := state.puzzle:
        words += [str(puzzle.number), "--puzzle", "--difficulty", str(puzzle.level)]
    else:
        words.append(str(state.seed))
    return shlex.join(words)


def share_text(state: SessionState) -> str:
    """It is empty unless the player has played to the end, with cards that a link can name."""
    if state.status is Status.PLAYING or state.watched or not link_of(state):
        return ""
    name = puzzle_name(state.puzzle.number) if state.puzzle else deal_name(state.seed, typed=False)
    if state.day:
        name = daily_name(PUZZLE if state.puzzle else DEAL, state.day, today=None)
    # Translators: a game is unaided if it was played with no hint, undo or review.
    aid = Phrase("Unaided") if state.unaided else Phrase("With help")
    return joined(" · ", [state.rules.title, name, _result(state), aid])


def _result(state: SessionState) -> str:
    time = format_time(state.elapsed)
    if state.status is Status.WON:
        return Phrase("Solved!") if state.puzzle else Phrase("Won in {time}", time=time)
    return Phrase.counted(
        "Lost in {time}, with {count} card left",
        "Lost in {time}, with {count} cards left",
        count=state.position.left,
        time=time,
    )
