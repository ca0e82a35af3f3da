"""Check that cards are those of a game, and read a whole deck from a file."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from typing import BinaryIO, TypeVar

from montecarlo_core.rules.cards import STANDARD_DECK, Card, rank_label
from montecarlo_core.rules.errors import InputError, ParseError
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.reading.from_json import sheet_from_json
from montecarlo_core.rules.reading.from_text import TextReader
from montecarlo_core.rules.reading.sheet import Blank, Entry, Part, Sheet, not_a_card
from montecarlo_core.rules.tables import Tables
from montecarlo_core.rules.text import read_text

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


def check_deck(cards: Sequence[Card], deck: Sequence[Card]) -> None:
    """Refuse `cards` unless they are `deck` in some order."""
    entries = [Entry(card, f"card {number}") for number, card in enumerate(cards, 1)]
    check_entries(entries, deck)
    check_count(entries, deck)


def check_entries(entries: Sequence[Entry], deck: Sequence[Card]) -> None:
    """Refuse a card or a rank that is given more often than the deck has it."""
    copies, of_rank = Counter(deck), Counter(card.rank for card in deck)
    seen: dict[Card, list[str]] = {}
    ranks: Counter[int] = Counter()
    # Where only a part of the deck is given, the cards that it lacks are no clue.
    lacks = _missing(entries, deck) if len(deck) - len(entries) <= 1 else ""
    for face, where in entries:
        if isinstance(face, Blank):
            continue
        fault = ""
        rank = face.rank if isinstance(face, Card) else face
        ranks[rank] += 1
        if isinstance(face, Card):
            earlier = seen.setdefault(face, [])
            if len(earlier) == copies[face]:
                fault = f"is doubled (also at {earlier[-1]})" if earlier else "is not in this game"
            earlier.append(where)
        if not fault and ranks[rank] > of_rank[rank]:
            too_many = f"is one too many: the deck has {of_rank[rank]} of that rank"
            fault = too_many if of_rank[rank] else "is not in this game"
        if fault:
            name = face if isinstance(face, Card) else rank_label(face)
            raise ParseError(f"{where}: {name} {fault}{lacks}")


def check_count(entries: Sequence[Entry], deck: Sequence[Card], showing: int = 0) -> None:
    """Refuse any number of cards but the deck's, or that of the cards `showing` if it is given."""
    others = f", or the {showing} that show" if 0 < showing < len(deck) else ""
    if not entries:
        raise ParseError(f"the deck has no cards; this game needs {len(deck)}{others}")
    if len(entries) not in (len(deck), showing):
        is_nearer_showing = others and abs(len(entries) - showing) < len(deck) - len(entries)
        advice = f"; give all of them{others}" if is_nearer_showing else _missing(entries, deck)
        raise ParseError(
            f"the deck ends at {entries[-1].where} with {len(entries)} of {len(deck)} cards{advice}"
        )


def _missing(entries: Sequence[Entry], deck: Sequence[Card]) -> str:
    faces = [face for face, _ in entries]
    if Blank.UNKNOWN in faces:
        return ""
    cards = [face for face in faces if isinstance(face, Card)]
    if len(cards) == len(faces):
        missing = [str(card) for card in (Counter(deck) - Counter(cards)).elements()]
    else:
        given = Counter(face.rank if isinstance(face, Card) else face for face in faces)
        ranks = Counter(card.rank for card in deck)
        missing = [rank_label(rank) for rank in ranks for _ in range(ranks[rank] - given[rank])]
    return f"; missing: {' '.join(missing[:12])}{' ...' * (len(missing) > 12)}" if missing else ""


def check_position(tables: Tables, position: Position) -> None:
    """Refuse a position that does not fit the rules' layout, deck and passes."""
    if len(position.cells) != len(tables.covers):
        raise ParseError(f"there are {len(position.cells)} cells, not {len(tables.covers)}")
    cards = Counter(filter(None, (*position.cells, *position.stock, *position.waste)))
    for card in cards - Counter(tables.deck):
        fault = "is doubled" if card in tables.kinds else "is not in this game"
        raise ParseError(f"{card} {fault}")
    if (position.waste or position.redeals) and not tables.passes:
        raise ParseError("this game has no waste")
    if not 0 <= position.redeals < max(tables.passes, 1):
        raise ParseError(f"this game has {tables.passes} passes, not {position.redeals + 1}")
