"""New: the page that chooses the next game."""

from dataclasses import replace
from functools import partial

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.display.commands import PUZZLES, SAVED_GAMES
from montecarlo_core.display.navigator import BACK, CANCEL, Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.pages.house_rules import HOUSE_RULES
from montecarlo_core.display.pages.number_entry import NumberEntry
from montecarlo_core.display.pages.settings import LEVEL, SWITCH, setting_action
from montecarlo_core.display.today import calendar_of, daily_action, streak_of
from montecarlo_core.display.values import Action, Page, Row
from montecarlo_core.games.wording import DEAL, LEVEL_NAMES
from montecarlo_core.session.dealer import Deal

_LEVELS = {"": Phrase.in_context("level of a deal or a puzzle", "any"), **LEVEL_NAMES}
_ENTER_A_SEED, _PAST_DAYS = Phrase("Enter a seed"), Phrase("Past days")


def new_game_page(navigator: Navigator, offer: Offers) -> Page:
    session, state = navigator.session, navigator.session.state

    def page(name: str, label: str) -> Action:
        return offer(name, label, partial(navigator.open_named, name))

    # A deal has a level only if it can be won.
    is_winnable_only = bool(state.settings.winnable_only or state.settings.level)

    def switch_winnable() -> None:
        session.change_setting("winnable_only", not is_winnable_only)
        if state.settings.level:
            session.change_setting("level", "")

    seed = NumberEntry(
        _ENTER_A_SEED,
        Phrase.in_context("the number of a deal", "Seed"),
        Phrase.in_context("button that starts a game", "Deal"),
        lambda number: session.new_game(Deal(seed=number)),
    )
    daily = daily_action(navigator, offer, DEAL, state.today)
    random = navigator.at_the_table(session.new_game)
    has_other_games = len(session.registry.variants) > 1
    deals = (
        offer("random", Phrase("Random deal"), random, primary=True),
        replace(daily, about=streak_of(navigator, DEAL).in_short, icon=""),
        *([page("games", Phrase("Other games"))] if has_other_games else []),
        page("house-rules", HOUSE_RULES),
        page("puzzles", PUZZLES),
        offer("seed", _ENTER_A_SEED, partial(navigator.open, seed)),
        offer("past-days", _PAST_DAYS, partial(navigator.open, _past_days_page)),
        page("saved", SAVED_GAMES),
    )
    wishes = (
        setting_action(navigator, offer, "level", LEVEL, _LEVELS),
        offer(
            "winnable_only",
            Phrase("Winnable deals only"),
            switch_winnable,
            value=SWITCH[is_winnable_only],
        ),
    )
    return Page(
        "new",
        Phrase("New game: {game}", game=state.rules.title),
        (Row(choices=deals, columns=2), Row(choices=wishes)),
        (navigator.closer(offer, CANCEL),),
    )


def _past_days_page(navigator: Navigator, offer: Offers) -> Page:
    rows = (calendar_of(navigator, offer, DEAL),)
    return Page("past-days", _PAST_DAYS, rows, (navigator.closer(offer, BACK),))
