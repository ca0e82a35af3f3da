"""Check that cards are those of a game."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from montecarlo_core.common.errors import ParseError, RepeatedCard
from montecarlo_core.rules.cards import Card, rank_label
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.tables import RuleTables


class Blank(Enum):
    UNKNOWN = "??"
    GAP = "--"


Known = Card | int | Blank  # an int is a rank whose suit was not given


class WrittenCard(NamedTuple):
    face: Known
    where: str  # for errors, such as "line 3"


def check_deck(cards: Sequence[Card], deck: Sequence[Card]) -> None:
    """Refuse `cards` unless they are `deck` in some order."""
    entries = [WrittenCard(card, f"card {number}") for number, card in enumerate(cards, 1)]
    check_entries(entries, deck)
    check_count(entries, deck)


def check_entries(entries: Sequence[WrittenCard], deck: Sequence[Card]) -> None:
    """Refuse a card or a rank that is given more often than the deck has it."""
    copies, of_rank = Counter(deck), Counter(card.rank for card in deck)
    seen: dict[Card, list[str]] = {}
    ranks: Counter[int] = Counter()
    # Listing the missing cards helps to find a typo only if nearly the whole deck is given.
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
            kind = RepeatedCard if of_rank[rank] else ParseError
            raise kind(f"{where}: {name} {fault}{lacks}")


def check_count(entries: Sequence[WrittenCard], deck: Sequence[Card], showing: int = 0) -> None:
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


def _missing(entries: Sequence[WrittenCard], deck: Sequence[Card]) -> str:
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


def check_position(tables: RuleTables, position: Position) -> None:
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
