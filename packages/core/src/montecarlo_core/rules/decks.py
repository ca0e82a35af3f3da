"""Read a deck that someone copied from a real table or a spreadsheet."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import BinaryIO

from montecarlo_core.rules.cards import STANDARD_DECK, Card
from montecarlo_core.rules.errors import ParseError
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.tables import MAX_CARDS, Tables
from montecarlo_core.rules.text import read_text, words

_MOST_TITLES = 5
_MOST_LINES = _MOST_TITLES + MAX_CARDS + 1  # enough to see that a file has too many cards
_SYMBOLS = "♣♧♠♤♥♡❤♦♢"
_RANK = r"(?:10|[2-9AJQKT])"
_SPACED_SUIT = rf"(?i)(?<!\S)({_RANK}) ([{_SYMBOLS}CSHD])(?!\S)"
_NEAR_MISS = rf"(?i)[0-9]{{1,2}}[A-Z]|.{{1,2}}[{_SYMBOLS}]"
_UNSPACED_CARD = rf"(?i)([{_SYMBOLS}])(?={_RANK}[{_SYMBOLS}])"


def read_deck(
    source: str | os.PathLike[str] | BinaryIO, deck: Sequence[Card] = STANDARD_DECK
) -> tuple[Card, ...]:
    """The cards in a file or binary stream, in order. They must be exactly those of `deck`."""
    lines = list(islice(_lines(read_text(source, "deck")), _MOST_LINES))
    titles = 0
    for _, spellings in lines[:_MOST_TITLES]:
        if not _is_title(spellings, lines[titles + 1 :], len(deck)):
            break
        titles += 1
    cards: list[Card] = []
    places = []
    for number, spellings in lines[titles:]:
        for spelling in spellings:
            if len(cards) == MAX_CARDS:
                raise ParseError(f"line {number}: a deck has at most {MAX_CARDS} cards")
            try:
                cards.append(Card.parse(spelling))
            except ParseError as error:
                raise ParseError(f"line {number}: {error}") from None
            places.append(f"line {number}")
    check_deck(cards, deck, places)
    return tuple(cards)


def check_deck(cards: Sequence[Card], deck: Sequence[Card], places: Sequence[str] = ()) -> None:
    """Refuse `cards` unless they are `deck` in some order."""
    if not cards:
        raise ParseError(f"the deck has no cards; this game needs {len(deck)}")
    places = places or [f"card {number}" for number in range(1, len(cards) + 1)]
    wanted = Counter(deck)
    missing = [str(card) for card in (wanted - Counter(cards)).elements()]
    lacks = f"missing: {' '.join(missing[:12])}{' ...' if len(missing) > 12 else ''}"
    seen: dict[Card, list[str]] = {}
    for card, place in zip(cards, places, strict=True):
        earlier = seen.setdefault(card, [])
        if len(earlier) == wanted[card]:
            fault = f"is doubled (also at {earlier[-1]})" if earlier else "is not in this game"
            raise ParseError(f"{place}: {card} {fault}" + (f"; {lacks}" if missing else ""))
        earlier.append(place)
    if missing:
        raise ParseError(
            f"the deck ends at {places[-1]} with {len(cards)} of {len(deck)} cards; {lacks}"
        )


def check_position(tables: Tables, position: Position) -> None:
    """Refuse a position that does not fit the rules' layout, deck and passes."""
    if len(position.cells) != len(tables.covers):
        raise ParseError(f"there are {len(position.cells)} cells, not {len(tables.covers)}")
    cards = Counter(filter(None, (*position.cells, *position.stock, *position.waste)))
    for card in cards - Counter(tables.deck):
        raise ParseError(
            f"{card} {'is doubled' if card in tables.kinds else 'is not in this game'}"
        )
    if (position.waste or position.redeals) and not tables.passes:
        raise ParseError("this game has no waste")
    if not 0 <= position.redeals < max(tables.passes, 1):
        raise ParseError(f"this game has {tables.passes} passes, not {position.redeals + 1}")


def _lines(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(text.splitlines(), 1):
        content = re.sub(_SPACED_SUIT, r"\1\2", " ".join(words(line.partition("#")[0])))
        if spellings := re.sub(_UNSPACED_CARD, r"\1 ", content).split():
            yield number, spellings


def _is_title(spellings: list[str], later: list[tuple[int, list[str]]], size: int) -> bool:
    """Whether a line above the cards may be skipped without hiding a mistyped card."""
    if len(spellings) > MAX_CARDS:
        return False
    cards = sum(map(_is_card, spellings))
    if any(re.fullmatch(_NEAR_MISS, word) and not _is_card(word) for word in spellings):
        return False
    if sum(len(line) for _, line in later) >= size:
        # A whole deck follows, so a word that spells a card ("Deal as played") is no card.
        return cards * 2 < len(spellings)
    return not cards and any(len(word) > 3 and word.isalpha() for word in spellings)


def _is_card(spelling: str) -> bool:
    with suppress(ParseError):
        return bool(Card.parse(spelling))
    return False
