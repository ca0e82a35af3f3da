"""From a file's text to cards."""

import os
from collections.abc import Callable, Sequence
from typing import BinaryIO, TypeVar

from montecarlo_core.common.errors import InputError, ParseError
from montecarlo_core.common.text import read_text
from montecarlo_core.notation.from_json import sheet_from_json
from montecarlo_core.notation.from_text import TextReader
from montecarlo_core.notation.sheet import Part, Sheet
from montecarlo_core.notation.spelling import not_a_card
from montecarlo_core.rules.cards import STANDARD_DECK, Card, rank_label
from montecarlo_core.rules.decks import Blank, check_count, check_entries

T = TypeVar("T")


def read_deck(
    source: str | os.PathLike[str] | BinaryIO, deck: Sequence[Card] = STANDARD_DECK
) -> tuple[Card, ...]:
    """The cards in a file or binary stream, in order. They must be exactly those of `deck`.

    `RealGame.read` knows the rules too, so it also takes a part of a deck, or ranks alone.
    """
    return first_reading(read_text(source, "deck"), lambda sheet: _whole_deck(sheet, deck))


def first_reading(text: str, understand: Callable[[Sheet], T]) -> T:
    """What `understand` makes of the strictest reading of the text that it does not refuse."""
    sheet = sheet_from_json(text)
    errors: list[InputError] = []
    for reading in [sheet] if sheet else TextReader(text).readings():
        try:
            if isinstance(reading, ParseError):
                raise reading
            return understand(reading)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _whole_deck(sheet: Sheet, deck: Sequence[Card]) -> tuple[Card, ...]:
    runs = sorted(sheet.runs, key=lambda run: run.part is Part.STOCK)
    widths = {len(run.cells) for run in runs if run.cells}
    if len(widths) > 1 or any(run.part in (Part.COLUMN, Part.WASTE) for run in runs):
        raise ParseError("the order of these cards depends on the rules; use RealGame.read")
    entries = [entry for run in runs for entry in run.entries]
    for face, where in entries:
        if not isinstance(face, Card):
            raise not_a_card(face.value if isinstance(face, Blank) else rank_label(face), where)
    check_entries(entries, deck)
    check_count(entries, deck)
    return tuple(face for face, _ in entries if isinstance(face, Card))
