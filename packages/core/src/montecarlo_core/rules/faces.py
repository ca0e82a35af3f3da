"""How cards are drawn, spoken and typed."""

from dataclasses import dataclass
from functools import cache

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.cards import Card, Suit


@dataclass(frozen=True)
class Face:
    """A `label` for the card and for typing, a `name` for a screen reader, and a `colour`.

    In a phrase, a face reads as its label.
    """

    label: str
    name: str = ""
    colour: str = "black"

    def __str__(self) -> str:
        return self.label


_RANK_NAMES = (
    Phrase.in_context("rank of a card", "ace"),
    Phrase.in_context("rank of a card", "two"),
    Phrase.in_context("rank of a card", "three"),
    Phrase.in_context("rank of a card", "four"),
    Phrase.in_context("rank of a card", "five"),
    Phrase.in_context("rank of a card", "six"),
    Phrase.in_context("rank of a card", "seven"),
    Phrase.in_context("rank of a card", "eight"),
    Phrase.in_context("rank of a card", "nine"),
    Phrase.in_context("rank of a card", "ten"),
    Phrase.in_context("rank of a card", "jack"),
    Phrase.in_context("rank of a card", "queen"),
    Phrase.in_context("rank of a card", "king"),
)


@cache
def standard_face(card: Card) -> Face:
    rank = _RANK_NAMES[card.rank - 1]
    names = {
        Suit.CLUBS: Phrase("{rank} of clubs", rank=rank),
        Suit.SPADES: Phrase("{rank} of spades", rank=rank),
        Suit.HEARTS: Phrase("{rank} of hearts", rank=rank),
        Suit.DIAMONDS: Phrase("{rank} of diamonds", rank=rank),
    }
    return Face(card.label, names[card.suit], "red" if card.suit.is_red else "black")
