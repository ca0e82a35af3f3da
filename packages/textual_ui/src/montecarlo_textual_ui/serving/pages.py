"""The pages around the table, in the browser's language."""

import html
import re
from pathlib import Path
from string import Template

from montecarlo_core.display import Language, Phrase, best_language

STATIC = Path(__file__).parent / "static"

_WORDS = {
    "title": Phrase("Monte Carlo Solitaire"),
    "loading": Phrase("Loading the game…"),
    "no_script": Phrase("The game needs JavaScript."),
    "reconnecting": Phrase("Reconnecting… Your game is saved."),
    "elsewhere": Phrase("The game is open in another tab."),
    "play_here": Phrase("Play here"),
    "full": Phrase("The table is full"),
    "too_many": Phrase("Too many players are connected. This page tries again every ten seconds."),
}
_WISH = re.compile(r"([\w-]+)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")


def page(name: str, language: Language) -> str:
    words = {key: html.escape(language.say(phrase)) for key, phrase in _WORDS.items()}
    template = Template((STATIC / name).read_text(encoding="utf-8"))
    return template.substitute(words, lang=language.tag)


def accepted_language(header: str) -> Language:
    """The best language for an Accept-Language header, such as "it, de-CH;q=0.9, en;q=0.5"."""
    weights = {tag: float(weight or 1) for tag, weight in _WISH.findall(header)}
    return best_language(sorted(filter(weights.get, weights), key=lambda tag: -weights[tag]))
