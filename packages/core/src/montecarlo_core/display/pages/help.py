"""Help: the rules in hand, the controls and some advice."""

from collections.abc import Iterator

from montecarlo_core.display.about import about
from montecarlo_core.display.commands import commands
from montecarlo_core.display.game_table import deals
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import Counter, Page, Row
from montecarlo_core.rules.rules import Rules, tables_of

_TABLE = """\
Undo takes a move back, and Redo makes it again.
Hint marks a move that keeps the deal winnable.
Left counts the cards that remain, and Best is your fastest win with these rules.
A win is unaided if you used no hint, undo, review or winnable indicator."""
_MENU = """\
Preview shows where the cards will land before you commit a move.
Watch solution has the computer play on, which is not your win.
Go back undoes to the last position that could be won.
Saved games lists your other unfinished games."""
_REVIEW = """\
After a game, Review marks the only move that kept the win (!), a mistake (?), and a sound move \
that met bad luck (~), and says why the deal was lost.
Its chart shows in what share of shuffles of the unseen cards perfect play would still win.
Show me steps through the dead end, and through the win after a better move.
Retry lets you choose another move than the one that is shown."""
_PUZZLES = """\
A puzzle is the end of a game in which only one move wins. A move that loses is explained and \
taken back. Wins that you threw away come back as puzzles too. They are under New."""
_KEY_NAMES = {"question_mark": "?"}
_CURSOR_KEYS = (
    Counter("Arrows", "Move the cursor"),
    Counter("Enter", "Pick a card (or Space)"),
    Counter("Esc", "Put it down"),
)


def help_page(navigator: Navigator, offer: Offers) -> Page:
    state, is_typed = navigator.session.state, navigator.hand.typed
    rules, *questions_and_tips = about(state.rules)
    rows = [rules]
    if not is_typed:  # a front end of typed lines has words in place of buttons, and explains them
        rows.append(Row("Controls", "\n".join(_controls(state.rules))))
        rows += [Row("On the table", _TABLE), Row("In the Menu", _MENU), Row("Review", _REVIEW)]
        rows.append(Row("Puzzles", _PUZZLES))
    rows += questions_and_tips
    if navigator.has_keyboard and not is_typed:
        keys = [
            Counter(_KEY_NAMES.get(action.keys[0], action.keys[0]), action.label)
            for action in commands(navigator, state, Offers()).values()
            if action.keys and action.keys[0] not in ("escape", "enter")
            if action.id != "deal" or deals(state.rules)
        ]
        rows.append(Row("Keys", facts=(*_CURSOR_KEYS, *keys)))
    close = navigator.closer(offer, "Close", "question_mark")
    return Page("help", state.rules.title, tuple(rows), (close,))


def _controls(rules: Rules) -> Iterator[str]:
    tables = tables_of(rules)
    yield "Tap the cards of a move one after another, or drag a card onto its partner."
    yield "To put a card down, tap it again, or tap beside the cards."
    if alone := {card.rank for card in tables.kinds if tables.leaves_alone(card)}:
        yield f"{'A king' if alone == {13} else 'A card that leaves alone'} leaves with one tap."
    if tables.passes:
        yield "Tap Turn to go on through the stock."
    if tables.passes > 1:
        yield "When the stock is empty, Again turns the waste back over, and uses up a pass."
    if not tables.passes and deals(rules):
        yield "Tap the stock to deal."
