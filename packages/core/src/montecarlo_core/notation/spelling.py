"""The ways to spell a card."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import quoted, words
from montecarlo_core.rules.cards import Card, parse_rank, rank_label
from montecarlo_core.rules.decks import Blank, Known

SYMBOLS = "♣♧♠♤♥♡❤♦♢"
ROW_NUMBER = r"([0-9]{1,3})[.:)]?"

_RANK = r"(?:10|[02-9AJQKTX])"
_SUIT = f"[{SYMBOLS}CSHD]"
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_SPELLED_OUT = (
    rf"(?i)(?<!\S)({_RANK}|{'|'.join(_RANK_WORDS)}) (?:of )?(club|spade|heart|diamond)s?(?!\S)"
)
_SPACED_SUIT = rf"(?i)(?<!\S)({_RANK}) ({_SUIT})(?!\S)"
_UNSPACED_SYMBOL = rf"(?i)([{SYMBOLS}])(?={_RANK}[{SYMBOLS}])"
_CARD = re.compile(rf"(?i)(?:1[0-3]|[0-9AJQKTX]){_SUIT}|--|\?\?")
_NUMBERED_CARD = re.compile(rf"(?i)(1[1-3]?)({_SUIT})")
_SUIT_FIRST = re.compile(rf"(?i)({_SUIT})(1[0-3]?|{_RANK})")
_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}$|[0-9]{1,2}[.][0-9]{1,2}[.][0-9]{2,4}$"
_PACKED_RANKS = re.compile(rf"(?i)(?!{_DATE})(?=.*[0-9A-Z])[-.?0-9AJQKT]{{2,}}")
_NEAR_MISS = re.compile(rf"(?i)[0-9]{{1,2}}[A-Z]|(?-i:[AJQKT][A-Z])|.{{1,2}}[{SYMBOLS}]")
_BRACKETS = str.maketrans("[]│║*", "     ")
_NUMBERS = {str(rank): rank for rank in range(1, 14)} | {"0": 10}
_BLANKS = dict.fromkeys(("?", "??"), Blank.UNKNOWN) | dict.fromkeys(
    (".", "-", "--", "_", "__"), Blank.GAP
)


class Spelling(NamedTuple):
    """How one text writes its cards, where a word alone would not show it."""

    suit_first: bool  # C2, which elsewhere is a cell or the name of a column
    numbers_pictures: bool  # 1C and 12C, which elsewhere are slips
    by_ranks: bool  # 7, which elsewhere is a row's number or a slip
    is_packed: bool  # 2027, which elsewhere is a year
    has_10: bool  # in a packed word; where 0 is a ten, 10 is an ace and a ten

    @classmethod
    def of(cls, lines: Sequence[Sequence[str]]) -> "Spelling":
        words = [word for line in lines for word in line]
        suited = [face for face in map(face_of, words) if isinstance(face, Card)]
        turned = [match[2] for match in map(_SUIT_FIRST.fullmatch, words) if match]
        ranks = turned if len(turned) > len(suited) else [rank_label(c.rank) for c in suited]
        cards = [word for line in lines for word in _card_like(line)]
        bare = sum(isinstance(face_of(word), int) for word in cards)
        packed = "".join(word + " " for word in cards if is_packed(word))
        return cls(
            suit_first=len(turned) > len(suited),
            numbers_pictures=not {"A", "J", "Q", "K"} & set(map(str.upper, ranks)),
            by_ranks=not ranks or len(ranks) * 3 < bare + len(packed),
            is_packed=len(packed) > bare,
            has_10=not re.search("(?<!1)0", packed),
        )

    def respelled(self, words: Sequence[str]) -> list[str]:
        """The words with each suited card as `face_of` reads it."""
        if self.suit_first:
            words = [rank_first(word) for word in words]
        if self.numbers_pictures:
            matches = ((word, _NUMBERED_CARD.fullmatch(word)) for word in words)
            words = [rank_label(int(m[1])) + m[2] if m else word for word, m in matches]
        return list(words)

    def face_of(self, word: str) -> Known | None:
        face = face_of(word)
        return face if self.by_ranks or not isinstance(face, int) else None

    def apart(self, words: Sequence[str]) -> list[str]:
        """The words with packed ranks set apart, if they are all cards."""
        packed = [word for word in words if is_packed(word)]
        is_packed_here = self.is_packed or not all(map(str.isdigit, packed))
        if self.by_ranks and is_packed_here and all(is_packed(w) or face_of(w) for w in words):
            return [rank for word in words for rank in unpacked(word, has_10=self.has_10)]
        return list(words)


_ANY = Spelling(suit_first=True, numbers_pictures=True, by_ranks=True, is_packed=False, has_10=True)


def _card_like(words: Sequence[str]) -> Sequence[str]:
    """The words that show how cards are spelled here: no title's, and no row's number."""
    if 2 * sum(bool(face_of(word)) or is_packed(word) for word in words) <= len(words):
        return []
    return words[1:] if len(words) > 1 and re.fullmatch(ROW_NUMBER, words[0]) else words


def rank_first(word: str) -> str:
    """S2 as 2S. Any other word stays as it is."""
    return match[2] + match[1] if (match := _SUIT_FIRST.fullmatch(word)) else word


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
    if not _PACKED_RANKS.fullmatch(word):
        return [word]
    return re.findall("10|--|." if has_10 else "--|.", word)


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
        is_cards = all(face_of(word) for group in cards for word in _ANY.respelled(group))
        if is_cards and len({len(group) for group in cards if group}) >= 3:
            return groups
    return [card_words(text)]


def typed_groups(text: str) -> list[list[str]]:
    """The groups of a line that is known to hold only cards, so that every spelling is safe."""
    groups = [_ANY.respelled(group) for group in card_groups(text.rpartition(":")[2])]
    typed = [word for group in groups for word in group]
    if any(map(is_packed, typed)):
        return [unpacked(word) for word in typed]
    return groups


def face_of(word: str) -> Known | None:
    """What a word stands for, or None if it is no card."""
    return (
        _BLANKS.get(word)
        or _NUMBERS.get(word)
        or (_parsed(word) if len(word) <= len("joker") else None)
    )


@lru_cache(maxsize=1024)
def _parsed(word: str) -> Known | None:
    with suppress(ParseError):
        return parse_rank(word.removesuffix("?")) or Card.parse(re.sub("^[0Xx]", "T", word))
    return None


def is_surely_a_card(word: str) -> bool:
    """Whether a word is a card with a suit, and not also an ordinary word, as "As" and "ad" are."""
    is_a_word = word.isalpha() and not word.isupper() and word[0] in "Aa"
    return isinstance(face_of(word), Card) and not is_a_word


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
