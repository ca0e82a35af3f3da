"""Help: the rule in a picture and a paragraph, and short pages on the rest."""

from collections.abc import Iterator
from functools import partial

from montecarlo_core.coaching.chances import SHUFFLES_MEANING
from montecarlo_core.common.phrases import Phrase, joined
from montecarlo_core.display.about import about, byline
from montecarlo_core.display.cards import deals
from montecarlo_core.display.commands import PUZZLES, REVIEW, commands
from montecarlo_core.display.navigator import BACK, CLOSE, Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.pages.example import example_of
from montecarlo_core.display.pages.puzzles import ABOUT_PUZZLES
from montecarlo_core.display.values import Counter, Page, Row
from montecarlo_core.rules.rules import Rules, tables_of

_BUTTONS = (
    Phrase("Hint marks a move that keeps the deal winnable."),
    Phrase("Preview shows where the cards will land before you make a move."),
    Phrase("Watch has the computer play on, which is not your win."),
    Phrase("Go back undoes to the last position that could be won."),
    Phrase("Left counts the cards that remain, and Best is your fastest win."),
    Phrase("A win is unaided if you used no hint, undo, review or winnable indicator."),
)
_REVIEW = (
    Phrase(
        "After a game, Review marks the only move that kept the win (!), a mistake (?), and a "
        "sound move that met bad luck (~)."
    ),
    SHUFFLES_MEANING,
    Phrase("Show me plays out the dead end, and the win after a better move."),
    Phrase("Retry lets you play on from the move that is shown."),
)
_KEY_NAMES = {"question_mark": "?"}
_CURSOR_KEYS = (
    Counter(Phrase.in_context("keys", "Arrows"), Phrase("Move the cursor")),
    Counter(Phrase.in_context("keys", "Enter, Space"), Phrase("Pick a card")),
    Counter(Phrase.in_context("keys", "Esc"), Phrase("Put it down")),
)


def help_page(navigator: Navigator, offer: Offers) -> Page:
    rules = navigator.session.state.rules
    the_rules, *questions_and_tips = about(rules)
    rows = [the_rules, *([Row(text=byline(rules))] if byline(rules) else [])]
    if navigator.session.typed:  # such a front end has words in place of buttons, and explains them
        rows += questions_and_tips
    else:
        if picture := example_of(rules):
            rows.insert(
                0, Row(text=Phrase("The marked cards can leave together."), picture=picture)
            )
        topics = {
            "tips": (Phrase("Questions and tips"), questions_and_tips),
            "controls": (Phrase("Controls"), [_lines(*_controls(rules))]),
            "review": (REVIEW, [_lines(*_REVIEW), Row(PUZZLES, ABOUT_PUZZLES)]),
            "keys": (Phrase("Keys"), _keys(navigator)),
        }
        choices = (
            offer(name, title, partial(navigator.open, partial(_topic_page, name, title, parts)))
            for name, (title, parts) in topics.items()
            if parts
        )
        rows.append(Row(choices=tuple(choices), columns=2))
    close = navigator.closer(offer, CLOSE, "question_mark")
    return Page("help", rules.title, tuple(rows), (close,))


def _topic_page(
    name: str, title: str, rows: list[Row], navigator: Navigator, offer: Offers
) -> Page:
    return Page(f"help-{name}", title, tuple(rows), (navigator.closer(offer, BACK),))


def _lines(*lines: str) -> Row:
    return Row(text=joined("\n", lines))


def _controls(rules: Rules) -> Iterator[str]:
    tables = tables_of(rules)
    yield Phrase("Tap the cards of a move one after another, or drag a card onto its partner.")
    yield Phrase("To put a card down, tap it again, or tap beside the cards.")
    if tables.alone:
        yield Phrase("A card that leaves alone needs only one tap.")
    if tables.passes:
        yield Phrase("Tap Turn to go on through the stock.")
    if tables.passes > 1:
        yield Phrase("When the stock is empty, Again turns the waste over, and uses up a pass.")
    if not tables.passes and deals(rules):
        yield Phrase("Tap the stock to deal.")
    yield from _BUTTONS


def _keys(navigator: Navigator) -> list[Row]:
    state = navigator.session.state
    keys = [
        Counter(_KEY_NAMES.get(action.keys[0], action.keys[0]), action.label)
        for action in commands(navigator, state, Offers()).values()
        if action.keys and action.keys[0] not in ("escape", "enter")
        if action.id != "deal" or deals(state.rules)
    ]
    return [Row(facts=(*_CURSOR_KEYS, *keys))] if navigator.front_end.has_keyboard else []
