"""The core's table, indexed for drawing, with what only a terminal adds to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from textual.geometry import Offset

from montecarlo_core import Card
from montecarlo_core.display import Cards, Spot, Table
from montecarlo_textual_ui.drawing.spread import TableShape
from montecarlo_textual_ui.drawing.sprites import Front


def front_of(code: str, cards: Cards) -> Front:
    for face in cards.faces:
        if face.card == code:
            return Front(face.label, face.colour)
    if not (card := Card.parse(code)).suit:
        return Front(card.label, "red", is_joker=True)
    return Front(card.label, "red" if card.suit.is_red else "black", card.suit)


class Drag(NamedTuple):
    """The card of a place has been pulled `by` so far, and is over the card of `target`."""

    place: str
    by: Offset
    target: str | None


@dataclass(frozen=True)
class Scene:
    """`cursor` is the place that the arrow keys have reached, while that is shown."""

    table: Table
    cursor: str | None = None

    @cached_property
    def shape(self) -> TableShape:
        return TableShape.of(self.table.cards)

    @cached_property
    def spots(self) -> dict[str, Spot]:
        cards = self.table.cards
        return {spot.id: spot for spot in (*cards.places, cards.stock, cards.waste) if spot}

    @cached_property
    def faces(self) -> dict[str, Front]:
        """Every card that is face up, by its place."""
        cards = self.table.cards
        return {spot.id: front_of(spot.card, cards) for spot in self.spots.values() if spot.card}

    @cached_property
    def occupied(self) -> set[str]:
        return {place for place, spot in self.spots.items() if spot.card or spot.face_down}

    @cached_property
    def pickable(self) -> set[str]:
        return {place for place in self.faces if self.spots[place].free and self.table.takes_picks}
