"""The page of settings."""

from collections.abc import Mapping
from typing import Any

from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import Action, Page, Row
from montecarlo_core.store.settings import Settings

_SWITCH = {False: "off", True: "on"}

# A setting's title, and the word for each of its values.
_SETTINGS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "theme": ("Theme", {theme: theme for theme in Settings.THEMES}),
    "four_colour": ("Deck", {False: "two colours", True: "four colours"}),
    "motion": ("Motion", _SWITCH),
    "show_clock": ("Clock", {False: "hidden", True: "shown"}),
    "fair_hints": ("Hints", {False: "know every card", True: "fair"}),
    "show_outlook": ("Winnable indicator", _SWITCH),
    "warn_of_crossroads": ("It warns of crossroads", _SWITCH),
    "as_host": ("Play as the host", _SWITCH),
}


def settings_page(navigator: Navigator, offer: Offers) -> Page:
    choices = tuple(
        setting_action(navigator, offer, name, title, words)
        for name, (title, words) in _SETTINGS.items()
        if getattr(navigator.hand.settings, name) is not None
    )
    return Page("settings", "Settings", (Row(choices=choices),), (navigator.closer(offer),))


def setting_action(
    navigator: Navigator, offer: Offers, name: str, title: str, words: Mapping[Any, str]
) -> Action:
    """A button that shows a setting, and steps it on to its next value."""
    values, current = list(words), getattr(navigator.hand.settings, name)
    following = values[(values.index(current) + 1) % len(values)]
    label = f"{title}: {words[current]}"
    return offer(name, label, lambda: navigator.session.change_setting(name, following))
