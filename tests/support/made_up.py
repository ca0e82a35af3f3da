"""A made-up language with no Latin letters, in which any English that is left stands out."""

import re
import runpy
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo

TAG = "zz"
SCRIPT = Path(__file__).parents[2] / "scripts" / "catalogues.py"
_LETTERS = dict(zip("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωςχυζ", strict=True))


def _greek(template):
    def swap(match):
        return _LETTERS.get(match[0].lower(), match[0])

    return re.sub(r"\{[^}]*\}|[A-Za-z]", swap, template)


@cache
def source_phrases():
    return runpy.run_path(SCRIPT)["phrases_of_source"]()


@cache
def catalogue_bytes():
    """Only what translators would be given is translated, so a template made at run time shows."""
    phrases = source_phrases()
    catalogue = type(phrases)(locale="en", fuzzy=False)
    for entry in filter(lambda entry: entry.id, phrases):
        said = tuple(map(_greek, entry.id)) if entry.pluralizable else _greek(entry.id)
        catalogue.add(entry.id, said, context=entry.context)
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def english_in(text):
    """The Latin words of a text, apart from cards such as K♠, cells such as a1, and commands."""
    return re.findall(r"[A-Za-z]{2,}", re.sub("montecarlo play .*", "", text))
