"""New: the page that chooses the next game."""

from functools import partial

from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.pages.number_entry import NumberEntry
from montecarlo_core.display.pages.settings import setting_action
from montecarlo_core.display.values import Action, Page, Row
from montecarlo_core.session.dealer import Deal
from montecarlo_core.store.days import DEAL
from montecarlo_core.store.settings import Settings

_LEVELS = {"": "any"} | {level: level for level in Settings.LEVELS}


def new_game_page(navigator: Navigator, offer: Offers) -> Page:
    session, settings = navigator.session, navigator.hand.settings

    def page(name: str, label: str) -> Action:
        return offer(name, label, partial(navigator.open_named, name))

    # A deal has a level only if it can be won.
    is_winnable_only = bool(settings.winnable_only or settings.level)

    def switch_winnable() -> None:
        session.change_setting("winnable_only", not is_winnable_only)
        if settings.level:
            session.change_setting("level", "")

    seed = NumberEntry("Enter a seed", "Seed", "Deal", lambda n: session.new_game(Deal(seed=n)))
    daily = Deal(session.state.rules, daily=True)
    deals = (
        offer("random", "Random deal", navigator.at_the_table(session.new_game), primary=True),
        offer(
            "daily",
            "Today's deal",
            navigator.at_the_table(partial(navigator.hand.visit, daily, asks=True)),
            about=navigator.streak(DEAL).in_short,
        ),
        page("games", "Other games"),
        page("house-rules", "House rules"),
        page("puzzles", "Puzzles"),
        offer("seed", "Enter a seed", partial(navigator.open, seed)),
        offer("restart", "Restart deal", navigator.at_the_table(session.restart)),
        page("saved", "Saved games"),
    )
    wishes = (
        setting_action(navigator, offer, "level", "Level", _LEVELS),
        offer(
            "winnable_only",
            f"Winnable deals only: {'on' if is_winnable_only else 'off'}",
            switch_winnable,
        ),
    )
    return Page(
        "new",
        f"New game of {session.state.rules.title}",
        (Row(choices=deals, columns=2), Row(choices=wishes)),
        (navigator.closer(offer, "Cancel"),),
    )
