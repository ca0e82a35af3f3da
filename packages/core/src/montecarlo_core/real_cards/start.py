"""What is known of the position from which a real game is followed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from montecarlo_core.rules.cards import Card, rank_label
from montecarlo_core.rules.decks import Blank, Known
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules

T = TypeVar("T")


@dataclass(frozen=True)
class Start:
    """A `Position` in which a card may be unknown, or known by its rank alone.

    An opening holds the whole deck. A game `under_way` lacks the cards that have left, and
    `gone` names as many of those as the player remembers.
    """

    cells: tuple[Known, ...]
    stock: tuple[Known, ...]
    waste: tuple[Known, ...] = ()
    gone: tuple[Known, ...] = ()
    redeals: int = 0
    removed_since_deal: bool = False
    under_way: bool = False
    seed: int | None = None

    @classmethod
    def opening(cls, rules: Rules, faces: Sequence[Known] = ()) -> "Start":
        """The opening of a deck that begins with these cards. The rest are unknown."""
        deck = (*faces, *[Blank.UNKNOWN] * (len(rules.variant.deck) - len(faces)))
        return cls(deck[: len(rules.layout.places)], deck[len(rules.layout.places) :])

    @property
    def faces(self) -> tuple[Known, ...]:
        """All that is written down. Cards are referred to by their index in this."""
        return self.cells + self.waste + self.stock + self.gone

    def split(self, items: Sequence[T]) -> list[tuple[T, ...]]:
        """One item for each of `faces`, divided into the cells, the waste, the stock and gone."""
        remaining = iter(items)
        parts = self.cells, self.waste, self.stock, self.gone
        return [tuple(next(remaining) for _ in part) for part in parts]

    def with_faces(self, faces: Sequence[Known]) -> "Start":
        cells, waste, stock, gone = self.split(faces)
        return replace(self, cells=cells, waste=waste, stock=stock, gone=gone, seed=None)

    def origins(self, rules: Rules) -> list[str]:
        """Where each face lay, for messages."""
        names = [f"{cell} at the start" for cell in rules.layout.cells]
        for name, pile in ("waste", self.waste), ("stock", self.stock), ("gone cards", self.gone):
            names += (f"card {number} of the {name}" for number in range(1, len(pile) + 1))
        return names

    def in_words(self, rules: Rules) -> str:
        """One line in which a player can see whether the cards were understood."""
        parts = [f"{len(self.cells) - self.cells.count(Blank.GAP)} laid out"]
        if len(rules.variant.deck) > len(self.cells):
            parts.append(_pile_in_words("stock", self.stock, rules))
        if passes := rules.variant.passes:
            parts.append(_pile_in_words("waste", self.waste[::-1], rules))
            parts.append(f"pass {self.redeals + 1} of {passes}")
        if self.gone:
            parts.append(f"{len(self.gone)} named as gone")
        if self.under_way:
            return f"{rules.title} under way: {', '.join(parts)}"
        return f"the opening of {rules.title}: {', '.join(parts)}"

    def cards(self, deck: Sequence[Card]) -> tuple[list[Card | None], list[Card]]:
        """The card of each face or None, and the rest of the deck. A bare rank gets a free suit."""
        named = Counter(face for face in self.faces if isinstance(face, Card))
        spare = list((Counter(deck) - named).elements())
        cards: list[Card | None] = []
        for face in self.faces:
            if isinstance(face, int):
                cards.append(spare.pop([card.rank for card in spare].index(face)))
            else:
                cards.append(face if isinstance(face, Card) else None)
        return cards, spare

    def position(self, rules: Rules, cards: Sequence[Card | None]) -> Position:
        """The position with one of `cards` for each face, and None for a gap."""
        cells, waste, stock, _ = self.split(cards)
        piles = [tuple(filter(None, pile)) for pile in (stock, waste)]
        return Position(
            cells,
            piles[0],
            self.removed_since_deal,
            piles[1],
            self.redeals,
            rules.layout,
            rules.variant.faces,
        )


def _pile_in_words(name: str, from_the_top: Sequence[Known], rules: Rules) -> str:
    top = from_the_top[0] if from_the_top else Blank.GAP
    if isinstance(top, Blank):
        return f"{len(from_the_top)} in the {name}"
    label = rules.face(top).label if isinstance(top, Card) else rank_label(top)
    return f"{len(from_the_top)} in the {name} with {label} on top"
