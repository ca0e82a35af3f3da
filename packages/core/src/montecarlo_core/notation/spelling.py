"""The ways to spell a card."""

import re
from contextlib import suppress

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import quoted, words
from montecarlo_core.rules.cards import Card, parse_rank
from montecarlo_core.rules.decks import Blank, Face

SYMBOLS = "♣♧♠♤♥♡❤♦♢"

_RANK = r"(?:10|[2-9AJQKT])"
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_SPELLED_OUT = (
    rf"(?i)(?<!\S)({_RANK}|{'|'.join(_RANK_WORDS)}) (?:of )?(club|spade|heart|diamond)s?(?!\S)"
)
_SPACED_SUIT = rf"(?i)(?<!\S)({_RANK}) ([{SYMBOLS}CSHD])(?!\S)"
_UNSPACED_CARD = rf"(?i)([{SYMBOLS}])(?={_RANK}[{SYMBOLS}])"
_BRACKETS = str.maketrans("[]│║*", "     ")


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
