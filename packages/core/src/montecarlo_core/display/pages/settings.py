"""The page of settings."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from montecarlo_core.common.phrases import Phrase, capitalised
from montecarlo_core.display.commands import SETTINGS
from montecarlo_core.display.game_table import HIDDEN
from montecarlo_core.display.languages import language_named, language_tags
from montecarlo_core.display.letters import fitted
from montecarlo_core.display.navigator import BACK, Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import Action, Page, Row

SWITCH = {False: Phrase.in_context("a setting", "off"), True: Phrase.in_context("a setting", "on")}
LEVEL = Phrase.in_context("how hard a deal or a puzzle is", "Level")
_LANGUAGE = Phrase("Language")
_THEMES = {
    "dark": Phrase.in_context("theme", "dark"),
    "light": Phrase.in_context("theme", "light"),
    "high-contrast": Phrase.in_context("theme", "high contrast"),
}

# A setting's title, and the word for each of its values.
_SETTINGS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "theme": (Phrase("Theme"), _THEMES),
    "four_colour": (Phrase("Deck"), {False: Phrase("two colours"), True: Phrase("four colours")}),
    "motion": (Phrase.in_context("setting: animation", "Motion"), SWITCH),
    "sound": (Phrase("Sound"), SWITCH),
    "vibration": (Phrase("Vibration"), SWITCH),
    "show_clock": (Phrase("Clock"), {False: HIDDEN, True: Phrase.in_context("the clock", "shown")}),
    "fair_hints": (
        Phrase("Hints"),
        {
            False: Phrase.in_context("hints", "know every card"),
            True: Phrase.in_context("hints that see only what the player sees", "fair"),
        },
    ),
    "show_outlook": (Phrase("Winnable indicator"), SWITCH),
    # Translators: at a crossroads only some moves keep the win.
    "warn_of_crossroads": (Phrase("Crossroads warning"), SWITCH),
    # Translators: a guest on another device shares the games of the server's owner.
    "as_host": (Phrase("Play as the host"), SWITCH),
}


def settings_page(navigator: Navigator, offer: Offers) -> Page:
    settings, front_end = navigator.session.state.settings, navigator.front_end
    applies = {
        "sound": front_end.has_sound,
        "vibration": front_end.has_vibration,
        "warn_of_crossroads": settings.show_outlook,  # the indicator gives the warning
        "as_host": settings.as_host is not None,
    }
    names = _language_names(navigator)
    opening = partial(navigator.open, _language_page)
    language = offer("language", _LANGUAGE, opening, value=names.get(settings.language, names[""]))
    choices = (
        setting_action(navigator, offer, name, title, words)
        for name, (title, words) in _SETTINGS.items()
        if applies.get(name, True)
    )
    rows = (Row(choices=(language, *choices)),)
    return Page("settings", SETTINGS, rows, (navigator.closer(offer),))


def setting_action(
    navigator: Navigator, offer: Offers, name: str, title: str, words: Mapping[Any, str]
) -> Action:
    """A button that shows a setting, and steps it on to its next value."""
    values, current = list(words), getattr(navigator.session.state.settings, name)
    following = values[(values.index(current) + 1) % len(values)]
    change = partial(navigator.session.change_setting, name, following)
    return offer(name, title, change, value=words[current])


def _language_page(navigator: Navigator, offer: Offers) -> Page:
    def choose(tag: str) -> None:
        navigator.session.change_setting("language", tag)
        navigator.close()

    current = navigator.session.state.settings.language
    choices = tuple(
        offer(
            f"language-{tag}",
            capitalised(name),
            partial(choose, tag),
            primary=tag == current,
            chosen=tag == current,
        )
        for tag, name in _language_names(navigator).items()
    )
    return Page("language", _LANGUAGE, (Row(choices=choices),), (navigator.closer(offer, BACK),))


def _language_names(navigator: Navigator) -> dict[str, str]:
    """By tag, for those that the front end can show. As a plain `str`, a name is not translated."""
    languages = (
        fitted(language_named(tag), navigator.front_end.encoding) for tag in language_tags()
    )
    own_names = {language.tag: str(language.name) for language in languages}
    return {"": Phrase.in_context("the language of the system", "automatic"), **own_names}
