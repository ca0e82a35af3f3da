"""Playing cards."""

from collections.abc import Iterable
from enum import StrEnum
from functools import total_ordering
from typing import final

from montecarlo_core.common.arguments import as_int, described, wrong_type
from montecarlo_core.common.errors import InvalidRules, ParseError
from montecarlo_core.common.phrases import Phrase, series
from montecarlo_core.common.text import normalised, quoted, words

_RANK_LETTERS = "A23456789TJQK"
_JOKER_SPELLINGS = ("JO", "JOKER", "🃏")  # never JK, which is a jack and a king


class Suit(StrEnum):
    """A suit; its value is the letter used in `str(card)`."""

    CLUBS = "C"
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"

    @property
    def symbol(self) -> str:
        """The suit as people see it, such as ♦."""
        return {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}[self]

    @property
    def is_red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)


_SUIT_SPELLINGS = {
    spelling: suit
    for suit, spellings in zip(Suit, ("C♣♧", "S♠♤", "H♥♡❤", "D♦♢"), strict=True)
    for spelling in spellings
}
_RANK_SPELLINGS = {letter: rank for rank, letter in enumerate(_RANK_LETTERS, 1)} | {"10": 10}


@final
@total_ordering
class Card:
    """A card, with a rank from 1 (ace) to 13 (king). Cards sort by rank, then by suit letter.

    The one other card is `JOKER`, whose rank is 0 and whose suit is None.

    >>> card = Card.parse("10♦")
    >>> card.rank, str(card), card.label
    (10, 'TD', '10♦')
    """

    __slots__ = ("rank", "suit")
    rank: int
    suit: Suit | None

    # There is one object for each card, so that hashing and equality run no Python code.
    def __new__(cls, rank: int, suit: Suit | str) -> "Card":
        if (number := as_int(rank)) is None or not 1 <= number <= 13:
            raise InvalidRules(f"a rank is a whole number from 1 to 13, not {described(rank)}")
        if suit not in tuple(Suit):
            raise InvalidRules(f"a suit is C, S, H or D, not {quoted(suit)}")
        return _THE_CARDS[number, Suit(suit)]

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a card in any letter case, with `10` or `T`, and a suit letter or symbol."""
        spelling = "".join(normalised(text).upper().split())
        if spelling in _JOKER_SPELLINGS:
            return JOKER
        if spelling[:-1] not in _RANK_SPELLINGS or spelling[-1] not in _SUIT_SPELLINGS:
            raise ParseError(
                Phrase(
                    "{text} is not a card; write cards like {examples}",
                    text=quoted(text),
                    examples=series(["AS", "10h", "Q♦"], "or"),
                )
            )
        return cls(_RANK_SPELLINGS[spelling[:-1]], _SUIT_SPELLINGS[spelling[-1]])

    @property
    def label(self) -> str:
        """The card as people see it."""
        return rank_label(self.rank) + (self.suit.symbol if self.suit else "")

    def __str__(self) -> str:
        return _RANK_LETTERS[self.rank - 1] + self.suit if self.suit else self.label

    def __repr__(self) -> str:
        return f"Card({self.rank}, '{self.suit}')" if self.suit else "JOKER"

    def __lt__(self, other: "Card") -> bool:
        return (self.rank, self.suit) < (other.rank, other.suit)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> str | tuple[type["Card"], tuple[int, Suit]]:
        return (Card, (self.rank, self.suit)) if self.suit else "JOKER"


def _new_card(rank: int, suit: Suit | None) -> Card:
    card = object.__new__(Card)
    object.__setattr__(card, "rank", rank)
    object.__setattr__(card, "suit", suit)
    return card


_THE_CARDS = {(rank, suit): _new_card(rank, suit) for suit in Suit for rank in range(1, 14)}
STANDARD_DECK: tuple[Card, ...] = tuple(_THE_CARDS.values())
JOKER = _new_card(0, None)


def rank_label(rank: int) -> str:
    return ("JO", *_RANK_LETTERS[:9], "10", *_RANK_LETTERS[10:])[rank]


def parse_rank(spelling: str) -> int | None:
    return _RANK_SPELLINGS.get(spelling.upper())


def as_cards(cards: Iterable[Card | str]) -> tuple[Card, ...]:
    """Cards from themselves, from their names, or from one text that lists them."""
    if not isinstance(cards, Iterable):
        raise wrong_type("cards", "a list of cards", cards)
    given = words(cards) if isinstance(cards, str) else cards
    return tuple(card if isinstance(card, Card) else Card.parse(card) for card in given)
