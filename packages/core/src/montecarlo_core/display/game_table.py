"""The game in hand or a puzzle, as a table."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from montecarlo_core.common.phrases import Phrase, sentences
from montecarlo_core.display.cards import cards_of, deals, left_counter, motion_of
from montecarlo_core.display.commands import is_paused, table_actions
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.sharing import link_of, share_text
from montecarlo_core.display.speech import spoken_step
from montecarlo_core.display.today import waiting_today
from montecarlo_core.display.values import Cards, Counter, Highlight, Message, Table
from montecarlo_core.games.wording import (
    DEAL,
    LEVEL_NAMES,
    PUZZLE,
    daily_name,
    deal_name,
    format_time,
    puzzle_name,
)
from montecarlo_core.notation.naming import deal_label
from montecarlo_core.rules.asking import PolicyError
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.session.state import Mode, Note, SessionState, Step, Tone

HIDDEN = Phrase.in_context("the clock", "hidden")


def game_table(
    navigator: Navigator, state: SessionState, offer: Offers, number_of: Callable[[Step], int]
) -> Table:
    """`number_of` tells a step that is new from one whose motion has been shown."""
    rules, paused = state.rules, is_paused(navigator, state)
    actions = table_actions(navigator, state, offer)
    banner = Note(Phrase("Paused")) if paused else state.banner
    table = Table(
        "puzzle" if state.puzzle else "game",
        rules.title,
        _details(state, navigator.session.typed),
        _counters(state),
        cards_of(rules, state.position, hidden=True) if paused else _cards(state),
        actions,
        deal=next(each for each in actions if each.id == "deal") if deals(rules) else None,
        banner=banner and Message(*banner),
        takes_picks=state.mode is Mode.PLAYING,
        is_over=state.status is not Status.PLAYING,
        celebrate=state.status is Status.WON and not state.watched,
        link=link_of(state),
        guided=state.guided,
        share_text=share_text(state),
        today=() if paused else waiting_today(navigator, state, offer),
    )
    steps = () if paused else state.steps
    # In a preview, or under a page, a move's motion would not fit what is shown.
    last = steps[-1] if steps and not state.preview and state.mode is not Mode.WAITING else None
    try:
        return replace(
            table,
            note=Message(*_note(navigator, state)),
            motion=last and motion_of(rules, last, number_of(last)),
            spoken=sentences(*(spoken_step(rules, step) for step in steps)),
        )
    except PolicyError as error:
        return replace(table, note=Message(*Note.of(error)))


def name_of_deal(seed: int | None, day: date | None, today: date, typed: bool) -> str:
    return daily_name(DEAL, day, today) if day else deal_name(seed, typed)


def _details(state: SessionState, typed: bool) -> tuple[str, ...]:
    """Typed play says the outlook on a line of its own, and has room for a daily deal's seed."""
    problem, level = state.problem and Phrase("not saving"), LEVEL_NAMES.get(state.level or "")
    details: tuple[str | None, ...]
    if state.puzzle and state.day:
        details = problem, daily_name(PUZZLE, state.day, state.today), level
    elif state.puzzle:
        details = problem, puzzle_name(state.puzzle.number), level
    else:
        name = name_of_deal(state.seed, state.day, state.today, typed)
        seed = deal_name(state.seed, typed) if state.day else None
        details = problem, seed if typed else state.outlook, level, name
    return tuple(filter(None, details))


def _counters(state: SessionState) -> tuple[Counter, ...]:
    if state.puzzle:
        return (left_counter(state.position),)
    shows_time = state.settings.show_clock or state.status is not Status.PLAYING
    time = format_time(state.elapsed) if shows_time else HIDDEN
    return (
        left_counter(state.position),
        Counter(Phrase.in_context("counter", "Time"), time, "time"),
        Counter(
            Phrase.in_context("counter: the best time", "Best"), format_time(state.best), "best"
        ),
    )


def _cards(state: SessionState) -> Cards:
    if state.preview:
        return cards_of(state.rules, state.preview.after)
    marks = {
        Highlight.PICKED: state.picked,
        Highlight.HINTED: state.hint.cells if state.hint else (),
        Highlight.BLAMED: state.refusal.blamed if state.refusal else (),
    }
    return cards_of(state.rules, state.position, marks)


def _note(navigator: Navigator, state: SessionState) -> Note:
    note = state.note
    if navigator.session.typed:
        return note
    is_hint = state.hint and state.mode is Mode.PLAYING and not (state.guided or state.picked)
    if is_hint and note.tone is Tone.GOOD and navigator.front_end.has_keyboard:
        return Note(sentences(note.text, Phrase("Press {key} to play it.", key="a")), note.tone)
    return note if note.text else _prompt(state)


def _prompt(state: SessionState) -> Note:
    """What to do with a finger, while the session has nothing to say."""
    if state.problem:
        return Note(state.problem, Tone.BAD)
    if state.status is not Status.PLAYING or state.mode in (Mode.WATCHING, Mode.FINISHING):
        return Note()
    if state.can_finish:
        return Note(Phrase("Any order of moves wins now. Finish plays the rest."), Tone.GOOD)
    if state.previews_moves:
        return Note(Phrase("Preview is on: make a move to see where the cards will land."))
    rules, position = state.rules, state.position
    moves = rules.moves(position)
    if moves == (Move(),):
        return Note(Phrase("No card can leave. Tap {button}.", button=deal_label(rules, position)))
    if state.moves:
        return Note()
    if any(len(move.cells) > 2 for move in moves):
        return Note(Phrase("Tap the cards that leave together, one by one."))
    return Note(Phrase("Tap a card and then its partner, or drag it there."))
