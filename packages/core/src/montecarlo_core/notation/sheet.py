"""Cards as they were written down, before they are matched to a game's places."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import quoted, words
from montecarlo_core.rules.cards import Card, parse_rank
from montecarlo_core.rules.decks import Blank, Entry, Face
from montecarlo_core.rules.grid import Cell

SYMBOLS = "♣♧♠♤♥♡❤♦♢"

_RANK = r"(?:10|[2-9AJQKT])"
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_SPELLED_OUT = (
    rf"(?i)(?<!\S)({_RANK}|{'|'.join(_RANK_WORDS)}) (?:of )?(club|spade|heart|diamond)s?(?!\S)"
)
_SPACED_SUIT = rf"(?i)(?<!\S)({_RANK}) ([{SYMBOLS}CSHD])(?!\S)"
_UNSPACED_CARD = rf"(?i)([{SYMBOLS}])(?={_RANK}[{SYMBOLS}])"
_BRACKETS = str.maketrans("[]│║*", "     ")


class Part(Enum):
    """What a label says that some cards are."""

    UNLABELLED = "unlabelled"
    ROW = "row"
    COLUMN = "column"
    LAYOUT = "layout"
    STOCK = "stock"
    WASTE = "waste"
    OTHER = "other"


class Run(NamedTuple):
    """Cards written together: a line, or the part of one that follows a label."""

    part: Part
    entries: list[Entry]
    cells: tuple[Cell, ...] = ()  # where each card lies, if that was written too


@dataclass
class Sheet:
    """The runs of cards, and whatever else our own output says about them."""

    runs: list[Run] = field(default_factory=list)
    has_column_letters: bool = False
    variant: str | None = None
    title: str | None = None  # of the variant, over a drawn board
    left: int | None = None
    redeals: int | None = None
    may_deal: bool | None = None


def card_words(text: str) -> list[str]:
    """Split text so that each card is one word, however it was spaced or spelled out."""
    line = re.sub(_SPELLED_OUT, _abbreviated, " ".join(words(text.translate(_BRACKETS))))
    return re.sub(_UNSPACED_CARD, r"\1 ", re.sub(_SPACED_SUIT, r"\1\2", line)).split()


def _abbreviated(match: re.Match[str]) -> str:
    rank, suit = match[1].lower(), match[2][0]
    return ("a23456789tjqk"[_RANK_WORDS.index(rank)] if rank in _RANK_WORDS else rank) + suit


def face_of(word: str) -> Face | None:
    """What a word stands for, or None if it is no card."""
    if word in ("?", "??"):
        return Blank.UNKNOWN
    if word in (".", "--"):
        return Blank.GAP
    if len(word) <= 3:
        with suppress(ParseError):
            return parse_rank(word.removesuffix("?")) or Card.parse(word)
    return None


def not_a_card(word: str, where: str) -> ParseError:
    return ParseError(f"{where}: {quoted(word)} is not a card; write cards like AS, 10h or Q♦")
