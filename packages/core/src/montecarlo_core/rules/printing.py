"""Show a position as a board: in text, and as HTML in a notebook."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from math import isqrt
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.faces import Face, standard_face
from montecarlo_core.rules.grid import WASTE, Cell
from montecarlo_core.rules.layout import Layout, Place, drawn_rows

_HALF_STEP = 2  # characters


class Picture(NamedTuple):
    """What there is to print of a position or a view."""

    layout: Layout | None
    faces: Mapping[Card, Face]
    cells: Sequence[Card | None]
    stock: Sequence[Card]
    waste: Sequence[Card]
    redeals: int
    unknown: Sequence[Cell] = ()
    unseen: int = 0

    def labels(self, cards: Iterable[Card]) -> str:
        return " ".join((self.faces.get(card) or standard_face(card)).label for card in cards)


class PrintsAsBoard:
    __slots__ = ()

    def _picture(self) -> Picture:
        raise NotImplementedError

    def __str__(self) -> str:
        picture = self._picture()
        layout = picture.layout or _square(len(picture.cells))
        lines = []
        for places in drawn_rows(layout):
            line = ""
            for place in places:
                card = picture.cells[layout.index(place.cell)]
                blank = "??" if place.cell in picture.unknown else "--"
                label = picture.labels([card]) if card else blank
                end = int(place.x * 2) * _HALF_STEP + 3
                line += " " * max(end - _width(line + label), bool(line)) + label
            lines.append(line)
        return "\n".join([*lines, *_pile_lines(picture, layout)])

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


def _pile_lines(picture: Picture, layout: Layout) -> Iterator[str]:
    """The lines under the board, with all that a deck file needs in order to be read back."""
    if picture.stock:
        yield f"Stock: {picture.labels(picture.stock)}"
    elif not picture.unseen and not any(place.covered_by for place in layout.places):
        yield "Stock: none"  # or a full grid would be read as an opening
    if waste := picture.labels(picture.waste) + " ??" * picture.unknown.count(WASTE):
        yield f"Waste: {waste.strip()}"
    if picture.redeals:
        yield f"Pass: {picture.redeals + 1}"
    if picture.unseen:
        seen = sum(map(bool, picture.cells)) + len(picture.stock) + len(picture.waste)
        yield f"Unseen: {picture.unseen} of {seen + picture.unseen} cards"


def _square(count: int) -> Layout:
    """A position built by hand does not know its layout, so it is shown nearly square."""
    width = isqrt(max(count - 1, 0)) + 1
    return Layout("square", (Place(divmod(index, width)) for index in range(count)))
