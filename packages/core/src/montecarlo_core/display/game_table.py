"""The game in hand or a puzzle, as a table."""

from dataclasses import replace
from datetime import date

from montecarlo_core.display import links
from montecarlo_core.display.cards import cards_of, spoken_step
from montecarlo_core.display.commands import is_paused, table_actions
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import Counter, Highlight, Message, Motion, Table
from montecarlo_core.games.game import Game, progress_of
from montecarlo_core.games.wording import daily_name, deal_name, format_time
from montecarlo_core.notation.naming import deal_label
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session.state import Mode, Note, SessionState, Tone
from montecarlo_core.store.days import as_date
from montecarlo_core.store.puzzle_book import PuzzleName


def game_table(
    navigator: Navigator, state: SessionState, motion: Motion | None, offer: Offers
) -> Table:
    rules, is_over = state.rules, state.status is not Status.PLAYING
    attempt, today = navigator.hand.attempt, navigator.hand.today()
    paused, actions = is_paused(navigator, state), table_actions(navigator, state, offer)
    if paused:
        cards = cards_of(rules, state.position, hidden=True)
    elif state.preview:
        cards = cards_of(rules, state.preview.after)
    else:
        hinted = state.hint.cells if state.hint else ()
        marks = {
            Highlight.PICKED: state.picked,
            Highlight.HINTED: hinted,
            Highlight.BLAMED: attempt.blamed,
        }
        cards = cards_of(rules, state.position, marks)
    shows_time = state.settings.show_clock or is_over
    note = state.note if state.note.text or navigator.hand.typed else _prompt(state)
    banner = Note("Paused") if paused else state.banner
    name = name_of_deal(navigator, attempt.game)
    details: tuple[str | None, ...] = (
        "not saving" * bool(state.problem),
        state.outlook,
        state.level,
        name,
    )
    table = Table(
        "game",
        rules.title,
        tuple(filter(None, details)),
        (
            Counter("Left", str(state.position.left)),
            Counter("Time", format_time(state.elapsed) if shows_time else "hidden"),
            Counter("Best", format_time(state.best)),
        ),
        cards,
        actions,
        deal=next(each for each in actions if each.id == "deal") if deals(rules) else None,
        note=Message(*note),
        banner=banner and Message(*banner),
        takes_picks=state.mode is Mode.PLAYING,
        is_over=is_over,
        celebrate=state.status is Status.WON and not state.watched,
        motion=motion,
        spoken="" if paused else " ".join(spoken_step(rules, step) for step in state.steps),
        link=links.link_to(rules, state.seed),
    )
    if not (puzzle := attempt.puzzle):
        return table
    details = "not saving" * bool(state.problem), _name_of_puzzle(puzzle, today), puzzle.level
    return replace(
        table,
        kind="puzzle",
        details=tuple(filter(None, details)),
        counters=table.counters[:1],
        link=links.link_to(rules, puzzle.number, puzzle.level),
    )


def _name_of_puzzle(puzzle: PuzzleName, today: date) -> str:
    if day := as_date(puzzle.day):
        return daily_name("puzzle", day, today)
    return "Your mistake" if puzzle.number is None else f"Puzzle {puzzle.number}"


def name_of_deal(navigator: Navigator, game: Game) -> str:
    day, hand = as_date(progress_of(game).day), navigator.hand
    return daily_name("deal", day, hand.today()) if day else deal_name(game.seed, hand.typed)


def deals(rules: Rules) -> bool:
    """Whether dealing is ever a move."""
    return bool(rules.variant.passes) or not rules.variant.auto_refill


def _prompt(state: SessionState) -> Note:
    """What to do with a finger, while the session has nothing to say."""
    if state.problem:
        return Note(state.problem, Tone.BAD)
    if state.status is not Status.PLAYING or state.mode is Mode.WATCHING:
        return Note()
    if state.previews_moves:
        return Note("Preview is on: make a move to see where the cards will land.")
    rules, position = state.rules, state.position
    moves = rules.moves(position)
    if moves == (Move(),):
        if not rules.variant.passes:
            return Note("No pair is left. Tap the stock to deal.")
        return Note(f"No card can leave. Tap {deal_label(rules, position)}.")
    if state.moves:
        return Note()
    if any(len(move.cells) > 2 for move in moves):
        return Note("Tap the cards that leave together, one by one.")
    return Note("Tap a card and then its partner, or drag it there.")
