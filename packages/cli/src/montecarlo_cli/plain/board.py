"""The cards as bare text, which a screen reader can speak and `--deck` can read back."""

from collections.abc import Iterator
from itertools import groupby

from montecarlo_core import Card
from montecarlo_core.display import Cards, Highlight, Spot

_CARD_WIDTH = 4  # characters, with the space between cards


def board_lines(cards: Cards) -> Iterator[str]:
    places = sorted(cards.places, key=lambda spot: (spot.y, spot.x))
    rows = [list(row) for _, row in groupby(places, key=lambda spot: spot.y)]
    piles = [pile for pile in (cards.stock, cards.waste) if pile and pile.card]
    if cards.is_grid:
        yield "  " + " ".join(f"{spot.id[0]:>3}" for spot in rows[0])
        for number, row in enumerate(rows, 1):
            yield f"{number} " + " ".join(f"{_label(spot):>3}" for spot in row)
        yield from map(_with_place, piles)
        return
    for row in rows:
        line = ""
        for spot in row:
            line = line.ljust(int(spot.x * _CARD_WIDTH)) + f"{_label(spot):>3}"
        yield line
    free = [spot for spot in (*places, *piles) if spot.free]
    yield f"Free: {', '.join(map(_with_place, free)) or 'none'}"


def counts(cards: Cards) -> str:
    """Such as "Left 50, stock 23, waste 1, pass 1 of 3"."""
    piles = [pile for pile in (cards.stock, cards.waste) if pile]
    left = sum(spot.size for spot in (*cards.places, *piles))
    parts = f"left {left}", *(pile.caption for pile in piles), cards.passes
    return ", ".join(filter(None, parts)).capitalize()


def blamed_lines(cards: Cards) -> Iterator[str]:
    """Where the cards lie that the reason for a loss names."""
    spots = (spot for spot in (*cards.places, cards.stock, cards.waste) if spot)
    if blamed := [_with_place(spot) for spot in spots if Highlight.BLAMED in spot.marks]:
        yield f"Stuck: {', '.join(blamed)}"


def _with_place(spot: Spot) -> str:
    return f"{spot.id} {_label(spot)}"


def _label(spot: Spot) -> str:
    """Only a preview has cards that lie face down: those that the move would deal."""
    return Card.parse(spot.card).label if spot.card else "new" if spot.face_down else "--"
