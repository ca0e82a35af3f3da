"""Say phrases in a player's language. Each language is one gettext catalogue in `locales`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Any, TypeVar

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase, filled
from montecarlo_core.common.text import quoted

FOLDER = Path(__file__).parents[1] / "locales"

_OWN_NAME = Phrase.in_context("this language, in itself", "English")
_DECIMAL_MARK = Phrase.in_context("decimal mark", ".")
_THOUSANDS_MARK = Phrase.in_context("between the thousands of a number", ",")

Value = TypeVar("Value")


@dataclass(frozen=True)
class Language:
    """`tag` is such as "de" or "pt-BR". What the catalogue lacks stays English."""

    tag: str
    catalogue: NullTranslations

    @property
    def name(self) -> str:
        return self.say(_OWN_NAME)

    def say(self, text: str) -> str:
        """Text that is no phrase, such as a plugin's, stays as it is."""
        if not isinstance(text, Phrase) or self is ENGLISH:
            return text
        values = {name: self._value(value) for name, value in text.values.items()}
        return filled(self._template(text), values)

    def translated(self, value: Value) -> Value:
        """A copy of a screen, or of any part of one, with every phrase said."""
        return value if self is ENGLISH else self._translated(value)

    def _translated(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.say(value)
        if type(value) is tuple:
            return tuple(map(self._translated, value))
        if is_dataclass(value) and not isinstance(value, type):
            parts = {each.name: getattr(value, each.name) for each in fields(value)}
            return replace(value, **{name: self._translated(part) for name, part in parts.items()})
        return value

    def _template(self, phrase: Phrase) -> str:
        if phrase.plural:
            count: Any = phrase.values["count"]
            return self.catalogue.ngettext(phrase.template, phrase.plural, count)
        if phrase.context:
            return self.catalogue.pgettext(phrase.context, phrase.template)
        # For an empty template, gettext would give the catalogue's header.
        return phrase.template and self.catalogue.gettext(phrase.template)

    def _value(self, value: object) -> object:
        if isinstance(value, int | float):
            return _Number(value, {".": self.say(_DECIMAL_MARK), ",": self.say(_THOUSANDS_MARK)})
        return self.say(value) if isinstance(value, str) else value


@dataclass(frozen=True)
class _Number:
    """Fills `{count:,}` or `{share:.1f}` with a language's own marks."""

    number: float
    marks: dict[str, str]

    def __format__(self, spec: str) -> str:
        return "".join(self.marks.get(char, char) for char in format(self.number, spec))


ENGLISH = Language("en", NullTranslations())


def language_tags() -> list[str]:
    return [ENGLISH.tag, *sorted(path.stem for path in FOLDER.glob("*.mo"))]


def language_named(tag: str) -> Language:
    """The language of exactly this tag, in any letter case. Raises InputError with the list."""
    for known in language_tags():
        if known.lower() == tag.lower().replace("_", "-"):
            return ENGLISH if known == ENGLISH.tag else _read(FOLDER / f"{known}.mo")
    raise InputError(f"there is no language {quoted(tag)}; use {', '.join(language_tags())}")


def best_language(wishes: Iterable[str]) -> Language:
    """The first wish that can be met, or else English. Wishes are such as "de_AT.UTF-8" or "pt"."""
    tags = language_tags()
    for wish in wishes:
        parts = re.split("[-_.@]", wish.lower())
        if fitting := [tag for tag in tags if tag.partition("-")[0] == parts[0]]:
            return language_named(max(fitting, key=lambda tag: tag[3:].lower() in parts))
    return ENGLISH


@cache
def _read(path: Path) -> Language:
    with path.open("rb") as file:
        return Language(path.stem, GNUTranslations(file))
