"""How cards are drawn, spoken and typed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from montecarlo_core.common.arguments import described
from montecarlo_core.common.errors import InvalidRules
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.common.text import printable, quoted
from montecarlo_core.rules.cards import Card, Suit

COLOURS = ("black", "red", "blue", "green")
_LONGEST_LABEL, _LONGEST_NAME = 3, 60


@dataclass(frozen=True)
class Face:
    """A `label` for the card and for typing, a `name` for a screen reader, and a `colour`.

    A label has one to three characters, and is also the name if there is none. The colour is
    black, red, blue or green. In a phrase, a face reads as its label.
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
SUIT_NAMES = {
    Suit.CLUBS: Phrase.in_context("suit", "clubs"),
    Suit.SPADES: Phrase.in_context("suit", "spades"),
    Suit.HEARTS: Phrase.in_context("suit", "hearts"),
    Suit.DIAMONDS: Phrase.in_context("suit", "diamonds"),
}


@cache
def standard_face(card: Card) -> Face:
    if not card.suit:
        return Face(card.label, Phrase.in_context("the card", "joker"))
    rank = _RANK_NAMES[card.rank - 1]
    names = {
        # Translators: a card's spoken name. The rank is a word, such as "queen".
        Suit.CLUBS: Phrase("{rank} of clubs", rank=rank),
        Suit.SPADES: Phrase("{rank} of spades", rank=rank),
        Suit.HEARTS: Phrase("{rank} of hearts", rank=rank),
        Suit.DIAMONDS: Phrase("{rank} of diamonds", rank=rank),
    }
    return Face(card.label, names[card.suit], "red" if card.suit.is_red else "black")


def checked_faces(faces: object, deck: Collection[Card]) -> dict[Card, Face]:
    """A variant's faces for the cards of its deck, each with a name."""
    if not isinstance(faces, Mapping):
        raise InvalidRules(f"its faces must be a dict from Card to Face, not {described(faces)}")
    for card, face in faces.items():
        if not isinstance(card, Card):
            raise InvalidRules(f"each key of its faces must be a Card, not {described(card)}")
        if fault := _fault_of(face):
            raise InvalidRules(f"the face of {card} {fault}")
    return {
        card: Face(str(face.label), printable(face.name or face.label), str(face.colour))
        for card, face in faces.items()
        if card in deck
    }


def _fault_of(face: object) -> str | None:
    if not isinstance(face, Face):
        return f"must be a Face(label, name, colour), not {described(face)}"
    label, name = face.label, face.name
    if not (isinstance(label, str) and 1 <= len(label) <= _LONGEST_LABEL):
        return f"needs a label of 1 to {_LONGEST_LABEL} characters, not {described(label)}"
    if not label.isprintable() or not label.strip():
        return f"has the label {quoted(label)}, which cannot be drawn"
    if not (isinstance(name, str) and len(name) <= _LONGEST_NAME):
        return f"needs a name of up to {_LONGEST_NAME} characters, not {described(name)}"
    if face.colour not in COLOURS:
        return f"must be black, red, blue or green, not {quoted(face.colour)}"
    return None
