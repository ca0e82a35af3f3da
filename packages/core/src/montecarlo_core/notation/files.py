"""From a file's text to cards."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO, TypeVar

from montecarlo_core.common.errors import InputError, ParseError
from montecarlo_core.common.text import read_text, words
from montecarlo_core.notation.from_json import sheet_from_json
from montecarlo_core.notation.from_text import text_readings
from montecarlo_core.notation.line_reader import MOST_TITLES
from montecarlo_core.notation.sheet import Part, Sheet
from montecarlo_core.notation.spelling import (
    face_of,
    looks_mistyped,
    not_a_card,
    spelling,
    spells_out_a_card,
)
from montecarlo_core.rules.cards import STANDARD_DECK, Card
from montecarlo_core.rules.decks import check_count, check_entries
from montecarlo_core.rules.tables import MAX_CARDS

T = TypeVar("T")

_LONGEST_DECK = 100 * MAX_CARDS  # characters


def read_deck(
    source: str | os.PathLike[str] | BinaryIO, deck: Sequence[Card] = STANDARD_DECK
) -> tuple[Card, ...]:
    """The cards in a file or binary stream, in order. They must be exactly those of `deck`.

    `RealGame.read` knows the rules too, so it also takes a part of a deck, or ranks alone.
    """
    return first_reading(read_text(source, "deck"), lambda sheet: _whole_deck(sheet, deck))


def first_reading(text: str, understand: Callable[[Sheet], T]) -> T:
    """What `understand` makes of the likeliest reading of the text that it does not refuse."""
    errors: list[InputError] = []
    for reading in _readings(text):
        try:
            if isinstance(reading, ParseError):
                raise reading
            return understand(reading)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _readings(text: str) -> Iterator[Sheet | ParseError]:
    try:
        yield from [sheet] if (sheet := sheet_from_json(text)) else text_readings(text)
    except ParseError as error:
        yield error
    # Above a whole deck a title may say anything, even "Waste" or "Row 3, seat 2".
    for rest in _without_titles(text):
        with suppress(ParseError):
            for reading in text_readings(rest):
                if isinstance(reading, Sheet):
                    reading.must_be_whole = True
                    yield reading


def _without_titles(text: str) -> Iterator[str]:
    """The text without its first line, then without two, while those cannot be lines of cards."""
    uncommented = (line.partition("#")[0] for line in text.splitlines())
    lines = [line for line in uncommented if line.strip(" \t,;")]
    for index in range(min(len(lines), MOST_TITLES)):
        title, rest = words(lines[index]), "\n".join(lines[index + 1 :])
        if len(title) > MAX_CARDS or len(rest) > _LONGEST_DECK or any(map(looks_mistyped, title)):
            return
        # A line is one of cards if half of it is spelled as the cards below it are.
        kind = Card if any(isinstance(face_of(word), Card) for word in words(rest)) else int
        if title and 2 * sum(isinstance(face_of(word), kind) for word in title) >= len(title):
            return
        if spells_out_a_card(lines[index]) and spells_out_a_card(rest):
            return
        yield rest


def _whole_deck(sheet: Sheet, deck: Sequence[Card]) -> tuple[Card, ...]:
    runs = sorted(sheet.runs, key=lambda run: run.part is Part.STOCK)
    widths = {len(run.cells) for run in runs if run.cells}
    if len(widths) > 1 or any(run.part in (Part.COLUMN, Part.WASTE, Part.GONE) for run in runs):
        raise ParseError("the order of these cards depends on the rules; use RealGame.read")
    entries = [entry for run in runs for entry in run.entries]
    for face, where in entries:
        if not isinstance(face, Card):
            raise not_a_card(spelling(face), where)
    check_entries(entries, deck)
    check_count(entries, deck)
    return tuple(face for face, _ in entries if isinstance(face, Card))
