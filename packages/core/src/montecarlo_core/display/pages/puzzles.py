"""The page that chooses a puzzle, and shows how the player has done at them."""

from dataclasses import replace
from functools import partial

from montecarlo_core.coaching.puzzles import why_no_puzzles
from montecarlo_core.common.phrases import Phrase, as_sentence, labelled
from montecarlo_core.display.commands import NEXT_PUZZLE, PUZZLES
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.pages.number_entry import NumberEntry
from montecarlo_core.display.pages.settings import LEVEL, setting_action
from montecarlo_core.display.progress import puzzle_facts
from montecarlo_core.display.today import calendar_of, daily_action, mistakes_action, streak_of
from montecarlo_core.display.values import Page, Row
from montecarlo_core.games.wording import LEVEL_NAMES, PUZZLE

ABOUT_PUZZLES = Phrase(
    "A puzzle is the end of a game in which only one move wins. Wins that you missed come back "
    "as puzzles too. Your own game waits meanwhile."
)


def puzzles_page(navigator: Navigator, offer: Offers) -> Page:
    session, state = navigator.session, navigator.session.state
    title, buttons = labelled(PUZZLES, state.rules.title), (navigator.closer(offer),)
    if reason := why_no_puzzles(state.rules):
        return Page("puzzles", title, (Row(text=as_sentence(reason)),), buttons)
    level = LEVEL_NAMES[session.puzzle_level()]
    entry = NumberEntry(
        Phrase("Puzzle, level: {level}", level=level),
        Phrase("Puzzle number"),
        Phrase.in_context("button", "Open"),
        session.puzzle,
        refusal=Phrase("A puzzle's number is a whole number, such as 12."),
    )
    daily = daily_action(navigator, offer, PUZZLE, state.today)
    choices = (
        offer("next", NEXT_PUZZLE, navigator.at_the_table(session.puzzle), primary=True),
        replace(daily, about=streak_of(navigator, PUZZLE).in_short, icon=""),
        offer("numbered", Phrase("By number"), partial(navigator.open, entry)),
        replace(mistakes_action(navigator, offer, state.to_do.mistakes), icon=""),
    )
    levels = {"": Phrase("automatic ({level})", level=level), **LEVEL_NAMES}
    rows = (
        Row(choices=choices, columns=2),
        Row(choices=(setting_action(navigator, offer, "puzzle_level", LEVEL, levels),)),
        Row(text=ABOUT_PUZZLES, facts=tuple(puzzle_facts(session.store, state.rules))),
        calendar_of(navigator, offer, PUZZLE),
    )
    return Page("puzzles", title, rows, buttons)
