"""Show a position as a board: in text, and as HTML in a notebook."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from math import isqrt
from typing import Any
from unicodedata import east_asian_width

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.faces import Face, standard_face
from montecarlo_core.rules.grid import WASTE, Cell
from montecarlo_core.rules.layout import Layout, Place, drawn_rows

_HALF_STEP = 2  # characters


class PrintsAsBoard:
    """The base of a position and of a view, which both have these fields."""

    cells: Sequence[Card | None]
    stock: Sequence[Card]
    waste: Sequence[Card]
    redeals: int
    _layout: Layout | None
    _faces: Mapping[Card, Face] | None

    def __str__(self) -> str:
        layout = self._layout or _square(len(self.cells))
        unknown, _ = self._hidden()
        lines = []
        for places in drawn_rows(layout):
            line = ""
            for place in places:
                card = self.cells[layout.index(place.cell)]
                label = self._labels([card]) if card else "??" if place.cell in unknown else "--"
                end = int(place.x * 2) * _HALF_STEP + 3
                line += " " * max(end - _width(line + label), bool(line)) + label
            lines.append(line)
        return "\n".join([*lines, *self._pile_lines(layout)])

    def _hidden(self) -> tuple[tuple[Cell, ...], int]:
        """The cells whose cards are unknown, and how many cards are unseen in all."""
        return (), 0

    def _labels(self, cards: Iterable[Card]) -> str:
        faces = self._faces or {}
        return " ".join((faces.get(card) or standard_face(card)).label for card in cards)

    def _pile_lines(self, layout: Layout) -> Iterator[str]:
        """The lines under the board, with all that a deck file needs in order to be read back."""
        unknown, unseen = self._hidden()
        if self.stock:
            yield f"Stock: {self._labels(self.stock)}"
        elif not unseen and not any(place.covered_by for place in layout.places):
            yield "Stock: none"  # or a full grid would be read as an opening
        if waste := self._labels(self.waste) + " ??" * unknown.count(WASTE):
            yield f"Waste: {waste.strip()}"
        if self.redeals:
            yield f"Pass: {self.redeals + 1}"
        if unseen:
            seen = sum(map(bool, self.cells)) + len(self.stock) + len(self.waste)
            yield f"Unseen: {unseen} of {seen + unseen} cards"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        red = '<span style="color:#d22">{}</span>'
        lines = (
            " ".join(
                red.format(word) if word.endswith(("♥", "♦")) else word for word in line.split(" ")
            )
            for line in escape(str(self)).splitlines()
        )
        return '<pre style="font-size:1.2em;line-height:1.5">' + "\n".join(lines) + "</pre>"


def _width(text: str) -> int:
    return len(text) + sum(east_asian_width(char) in ("W", "F") for char in text)


def _square(count: int) -> Layout:
    """A position built by hand does not know its layout, so it is shown nearly square."""
    width = isqrt(max(count - 1, 0)) + 1
    return Layout("square", (Place(divmod(index, width)) for index in range(count)))
