"""The ways to spell a card."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import quoted, words
from montecarlo_core.rules.cards import Card, parse_rank, rank_label
from montecarlo_core.rules.decks import Blank, Known

SYMBOLS = "♣♧♠♤♥♡❤♦♢"

_RANK = r"(?:10|[02-9AJQKT])"
_SUIT = f"[{SYMBOLS}CSHD]"
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_SPELLED_OUT = (
    rf"(?i)(?<!\S)({_RANK}|{'|'.join(_RANK_WORDS)}) (?:of )?(club|spade|heart|diamond)s?(?!\S)"
)
_SPACED_SUIT = rf"(?i)(?<!\S)({_RANK}) ({_SUIT})(?!\S)"
_UNSPACED_SYMBOL = rf"(?i)([{SYMBOLS}])(?={_RANK}[{SYMBOLS}])"
_CARD = re.compile(rf"(?i)(?:1[0-3]|[0-9AJQKT]){_SUIT}|--|\?\?")
_NUMBERED_CARD = re.compile(rf"(?i)(1[1-3]?)({_SUIT})")
_PACKED_RANKS = re.compile(r"(?i)(?=.*[0-9A-Z])[-.?0-9AJQKT]{2,}")
_NEAR_MISS = re.compile(rf"(?i)[0-9]{{1,2}}[A-Z]|.{{1,2}}[{SYMBOLS}]")
_BRACKETS = str.maketrans("[]│║*", "     ")
_NUMBERS = {str(rank): rank for rank in range(1, 14)} | {"0": 10}
_BLANKS = dict.fromkeys(("?", "??"), Blank.UNKNOWN) | dict.fromkeys((".", "-", "--"), Blank.GAP)


def card_words(text: str) -> list[str]:
    """Split text so that each card is one word, however it was spaced or spelled out."""
    line = re.sub(_SPELLED_OUT, _abbreviated, _spaced(text))
    line = re.sub(_UNSPACED_SYMBOL, r"\1 ", re.sub(_SPACED_SUIT, r"\1\2", line))
    return [card for word in line.split() for card in _cards_in(word)]


def spells_out_a_card(text: str) -> bool:
    """Whether the text names a card in words, as in "queen of hearts"."""
    return bool(re.search(_SPELLED_OUT, _spaced(text)))


def _spaced(text: str) -> str:
    return " ".join(words(text.translate(_BRACKETS)))


def _abbreviated(match: re.Match[str]) -> str:
    rank, suit = match[1].lower(), match[2][0]
    return ("a23456789tjqk"[_RANK_WORDS.index(rank)] if rank in _RANK_WORDS else rank) + suit


def _cards_in(word: str) -> list[str]:
    """The cards of a word such as 4h8s3d. Any other word stays whole."""
    cards = _CARD.findall(word)
    return cards if "".join(cards) == word and word.strip("-?") else [word]


def is_packed(word: str) -> bool:
    """Whether a word can only be read as several ranks with no spaces, such as 83k5."""
    return bool(_PACKED_RANKS.fullmatch(word)) and not face_of(word)


def unpacked(word: str, *, has_10: bool = True) -> list[str]:
    """The ranks of a packed word. Without `has_10`, the digits 10 are an ace and then a ten."""
    return re.findall("10|--|." if has_10 else "--|.", word)


def with_lettered_ranks(cards: Iterable[str]) -> list[str]:
    """The words with 1C, 11C, 12C and 13C respelled as AC, JC, QC and KC."""
    matches = ((word, _NUMBERED_CARD.fullmatch(word)) for word in cards)
    return [rank_label(int(match[1])) + match[2] if match else word for word, match in matches]


def card_groups(text: str) -> list[list[str]]:
    """A line's words, in several groups if it holds several rows: "4h 8s3d 6sQc3s".

    Only groups of at least three different sizes are taken for rows, since separators also come
    between single cards and after every few.
    """
    for separator in ("[|;/]", ",", r"\s"):
        chunks = [chunk for chunk in re.split(separator, text) if chunk]
        if len({len(chunk) for chunk in chunks}) < 3:
            continue
        groups = [group for group in map(card_words, chunks) if group]
        cards = [[word for word in group if not word.endswith(":")] for group in groups]
        is_cards = all(face_of(word) for group in cards for word in with_lettered_ranks(group))
        if is_cards and len({len(group) for group in cards if group}) >= 3:
            return groups
    return [card_words(text)]


def typed_groups(text: str) -> list[list[str]]:
    """The groups of a line that is known to hold only cards, so that every spelling is safe."""
    groups = [with_lettered_ranks(group) for group in card_groups(text.rpartition(":")[2])]
    typed = [word for group in groups for word in group]
    if any(map(is_packed, typed)):
        return [unpacked(word) if _PACKED_RANKS.fullmatch(word) else [word] for word in typed]
    return groups


def face_of(word: str) -> Known | None:
    """What a word stands for, or None if it is no card."""
    return _BLANKS.get(word) or _NUMBERS.get(word) or (_parsed(word) if len(word) <= 3 else None)


@lru_cache(maxsize=1024)  # each reading of a file asks about the same words again
def _parsed(word: str) -> Known | None:
    with suppress(ParseError):
        return parse_rank(word.removesuffix("?")) or Card.parse(re.sub("^0", "T", word))
    return None


def looks_mistyped(word: str) -> bool:
    """Whether a word that is no card, such as 7X, was probably meant for one."""
    return bool(_NEAR_MISS.fullmatch(word)) and not face_of(word)


def spelling(face: Known) -> str:
    """The word that `face_of` reads back."""
    if isinstance(face, Blank):
        return face.value
    return rank_label(face) if isinstance(face, int) else str(face)


def not_a_card(word: str, where: str) -> ParseError:
    return ParseError(f"{where}: {quoted(word)} is not a card; write cards like AS, 10h or Q♦")
