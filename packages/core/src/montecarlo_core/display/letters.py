"""Languages and faces on a terminal that cannot show all of their letters."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import chain, count

from montecarlo_core.display.languages import ENGLISH, Language
from montecarlo_core.rules.faces import Face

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
def fitted(language: Language, encoding: str, faces: tuple[Face, ...] = ()) -> Language:
    """The language as the encoding can show it: as it is, without its accents, or else English.

    A face that cannot be shown gets a label made from its name.

    >>> fitted(ENGLISH, "ascii", (Face("♞", "knight"),)).say("Drop ♞ here")
    'Drop Kni here'
    """
    if encoding.lower().startswith("utf"):
        return language
    if not _can_encode(without_accents(language.name), encoding):  # its name shows its alphabet
        language = ENGLISH
    labels = _stand_ins(faces, encoding)
    if language is ENGLISH and not labels:
        return ENGLISH
    return _Respelled(language.tag, language.catalogue, encoding, labels)


@dataclass(frozen=True)
class _Respelled(Language):
    encoding: str
    labels: tuple[tuple[str, str], ...]

    def say(self, text: str) -> str:
        said = super().say(text)
        if _can_encode(said, self.encoding):
            return said
        for label, stand_in in self.labels:
            said = said.replace(label, stand_in)
        return "".join(c if _can_encode(c, self.encoding) else without_accents(c) for c in said)


def _stand_ins(faces: tuple[Face, ...], encoding: str) -> tuple[tuple[str, str], ...]:
    """Different labels stay different. The longest come first, since one may contain another."""
    shown = {face.label: face.label for face in faces if _can_encode(face.label, encoding)}
    for face in faces:
        words = re.findall("[A-Za-z0-9]+", without_accents(face.name))
        start, initials = "".join(words).capitalize(), "".join(word[0] for word in words).upper()
        ideas = chain([initials[:3] if words[1:] else "", start[:3]], map("#{}".format, count(1)))
        shown.setdefault(face.label, next(x for x in ideas if x and x not in shown.values()))
    changed = [(label, stand_in) for label, stand_in in shown.items() if label != stand_in]
    return tuple(sorted(changed, key=lambda pair: -len(pair[0])))


def _can_encode(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text
