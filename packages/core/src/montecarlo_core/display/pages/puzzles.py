"""The page that chooses a puzzle, and shows how the player has done at them."""

from functools import partial

from montecarlo_core.coaching.puzzles import may_have_puzzles
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.pages.number_entry import NumberEntry
from montecarlo_core.display.pages.settings import setting_action
from montecarlo_core.display.progress import puzzle_facts
from montecarlo_core.display.values import Counter, Page, Row
from montecarlo_core.session.puzzles import Puzzles
from montecarlo_core.store.days import PUZZLE
from montecarlo_core.store.settings import Settings

_ABOUT = "A puzzle is the end of a game in which only one move wins. Your own game waits meanwhile."


def puzzles_page(navigator: Navigator, offer: Offers) -> Page:
    session, rules = navigator.session, navigator.session.state.rules
    title, buttons = f"Puzzles: {rules.title}", (navigator.closer(offer),)
    if not may_have_puzzles(rules):
        text = f"{rules.title} has no puzzles, since no choice of move decides its endings."
        return Page("puzzles", title, (Row(text=text),), buttons)
    puzzles, streak = Puzzles(navigator.hand), navigator.streak(PUZZLE)
    waiting = len(navigator.hand.keeper.puzzles.mistakes(rules))
    entry = NumberEntry(
        f"{puzzles.level.capitalize()} puzzle", "Puzzle number", "Open", session.puzzle
    )
    choices = (
        offer("next", "Next puzzle", navigator.at_the_table(session.puzzle), primary=True),
        offer(
            "daily",
            "Today's puzzle",
            navigator.at_the_table(partial(session.puzzle, daily=True)),
            about=streak.in_short,
        ),
        offer("numbered", "By number", partial(navigator.open, entry)),
        offer(
            "mistakes",
            "Your mistakes",
            navigator.at_the_table(puzzles.open_mistake),
            enabled=bool(waiting),
            about=f"{waiting or 'None'} waiting",
        ),
    )
    levels = {"": f"automatic ({puzzles.level})"} | {level: level for level in Settings.LEVELS}
    level = setting_action(navigator, offer, "puzzle_level", "Level", levels)
    facts = tuple(Counter(*fact) for fact in puzzle_facts(session.store, rules).items())
    rows = (
        Row(choices=choices, columns=2),
        Row(choices=(level,)),
        Row(text=_ABOUT, facts=facts),
        streak.row(),
    )
    return Page("puzzles", title, rows, buttons)
