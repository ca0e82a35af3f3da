"""The cards as bare text, which a screen reader can speak and `--deck` can read back."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.cells import cell_len

from montecarlo_core import Card
from montecarlo_core.display import Cards, Highlight, Phrase, Spot, labelled

NONE = Phrase.in_context("in place of a list of cards or moves", "none")
_LABEL_WIDTH = 3


def board_lines(cards: Cards) -> Iterator[str]:
    places = sorted(cards.places, key=lambda spot: (spot.y, spot.x))
    rows = [list(row) for _, row in groupby(places, key=lambda spot: spot.y)]
    piles = [pile for pile in (cards.stock, cards.waste) if pile and pile.card]
    width = 1 + max([_LABEL_WIDTH, *(cell_len(face.label) for face in cards.faces)])

    def in_columns(row: list[Spot], texts: Iterable[str]) -> str:
        line = ""
        for spot, text in zip(row, texts, strict=True):
            line += " " * (int((spot.x + 1) * width) - 1 - cell_len(line + text)) + text
        return line

    lines = [in_columns(row, (_label(cards, spot) for spot in row)) for row in rows]
    if cards.is_grid:
        yield "  " + in_columns(rows[0], (spot.id[0] for spot in rows[0]))
        yield from (f"{number} {line}" for number, line in enumerate(lines, 1))
        yield from (_with_places(cards, [pile]) for pile in piles)
    else:
        yield from lines
        free = [spot for spot in (*places, *piles) if spot.free]
        yield Phrase("Free: {cards}", cards=_with_places(cards, free) or NONE)


def marked_lines(cards: Cards, mark: Highlight, meaning: str) -> Iterator[str]:
    """Where the cards with a mark lie, such as "Stuck: a1 5♠, c2 5♦"."""
    spots = (spot for spot in (*cards.places, cards.stock, cards.waste) if spot)
    if marked := [spot for spot in spots if mark in spot.marks]:
        yield labelled(meaning, _with_places(cards, marked))


def _with_places(cards: Cards, spots: list[Spot]) -> str:
    return ", ".join(f"{spot.id} {_label(cards, spot)}" for spot in spots)


def _label(cards: Cards, spot: Spot) -> str:
    if not spot.card:
        return "??" if spot.face_down else "--"
    own = (face.label for face in cards.faces if face.card == spot.card)
    return next(own, Card.parse(spot.card).label)
