"""Languages on a terminal that cannot show all of their letters."""

import unicodedata
from functools import cache
from gettext import NullTranslations

from montecarlo_core.display.languages import ENGLISH, Language

_SPELLINGS = {"ß": "ss", "œ": "oe", "Œ": "OE", "¿": "", "¡": ""}
_SPELLINGS |= dict.fromkeys("«»„“”", '"') | dict.fromkeys("‚‘’", "'") | dict.fromkeys("–—", "-")


def without_accents(text: str) -> str:
    """Latin letters and their punctuation in ASCII. Other signs, such as suits, stay.

    >>> without_accents("¿Qué? Schließen: K♠")
    'Que? Schliessen: K♠'
    """
    parts = unicodedata.normalize("NFKD", text)
    return "".join(_SPELLINGS.get(char, char) for char in parts if not unicodedata.combining(char))


@cache
def fitted(language: Language, encoding: str) -> Language:
    """The language as it is, or else without its accents, or else English.

    Its own name stands for its alphabet.
    """
    if encoding.lower().startswith("utf") or language is ENGLISH:
        return language
    if without_accents(language.name).isascii():
        return Language(language.tag, _WithoutAccents(language.catalogue))
    return (
        language
        if language.name.encode(encoding, "ignore").decode(encoding) == language.name
        else ENGLISH
    )


class _WithoutAccents(NullTranslations):
    def __init__(self, catalogue: NullTranslations) -> None:
        super().__init__()
        self._catalogue = catalogue

    def gettext(self, message: str) -> str:
        return without_accents(self._catalogue.gettext(message))

    def pgettext(self, context: str, message: str) -> str:
        return without_accents(self._catalogue.pgettext(context, message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return without_accents(self._catalogue.ngettext(msgid1, msgid2, n))
