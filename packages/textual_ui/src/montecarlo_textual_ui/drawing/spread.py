"""The ways to lay a game's cards out: how large, how far overlapped, and how folded."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations, pairwise
from math import ceil, floor
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Size

from montecarlo_core.display import Cards
from montecarlo_textual_ui.drawing.stacking import Anchor, Stacking, in_line

# Largest first. The upper half of a card's top row is the gap to the card above.
_CARD_SIZES = (
    *((15, 11), (13, 10), (13, 9), (11, 8), (9, 7), (9, 6), (7, 6)),
    *((11, 5), (9, 5), (7, 5), (11, 4), (9, 4), (7, 4), (6, 4), (5, 4)),
    *((11, 3), (9, 3), (6, 3), (5, 3), (4, 4), (4, 3), (3, 4), (3, 3)),
    *((11, 2), (9, 2), (5, 2), (3, 2)),
)
_FINGER_ROWS = 3

Pile = Sequence[Anchor]


class TableShape(NamedTuple):
    """The part of the `Cards` that stays the same all game, and decides where things go."""

    anchors: tuple[Anchor, ...]
    is_grid: bool
    can_fold: bool
    has_stock: bool
    has_waste: bool
    stock_shows: bool
    widest_label: int

    @classmethod
    def of(cls, cards: Cards) -> "TableShape":
        anchors, has_waste = tuple(map(Anchor.of, cards.places)), cards.waste is not None
        has_stock = cards.stock is not None and not has_waste
        widest = max((cell_len(face.label) for face in cards.faces), default=0)
        piles = has_stock, has_waste, cards.stock_shows
        return cls(anchors, cards.is_grid, cards.can_fold, *piles, widest)


class Folding:
    """The places of a layout, as they were given or with its piles moved into other rows."""

    def __init__(self, stacking: Stacking, lines: list[list[Pile]], is_as_given: bool) -> None:
        self.stacking, self.is_as_given = stacking, is_as_given
        self.lines = lines if is_as_given else _centred(lines)
        self.places = [place for line in self.lines for pile in line for place in pile]
        self.width = _width(self.places)

    @cached_property
    def apart(self) -> set[tuple[float, float]]:
        """Pairs of heights, the upper first, with cards in line that must not overlap."""
        from_top = sorted(self.places, key=lambda place: place.y)
        return {
            (upper.y, lower.y)
            for upper, lower in combinations(from_top, 2)
            if in_line(upper, lower) and not self.stacking.may_overlap(upper, lower)
        }


class Spread:
    """A folding drawn with one size of card, each `step` rows below the card that it covers.

    At a step of one row, a card's top half row would hide the label beneath. Cards are then
    `flush`: drawn without that row.
    """

    def __init__(self, folding: Folding, slot: Size, step: int) -> None:
        self.folding, self.slot, self.step = folding, slot, step
        self.flush = step == 1
        self.card = Size(slot.width, slot.height - self.flush)
        self.width = floor((folding.width - 1) * (slot.width + 1)) + slot.width

    @property
    def height(self) -> int:
        return max(self._tops.values()) + self.slot.height

    @property
    def is_stretched(self) -> bool:
        """Whether the cards are much wider than tall, which suits only a very flat window."""
        return self.slot.width >= 9 and self.slot.width > 2 * self.slot.height

    @property
    def keeps_its_look(self) -> bool:
        """Piles look the same in any row, but a board of single cards must keep its shape."""
        return self.folding.is_as_given or bool(self.folding.stacking.covering)

    @property
    def is_roomy(self) -> bool:
        return self.keeps_its_look and self.card.width >= 5 and self.card.height >= _FINGER_ROWS

    @cached_property
    def corners(self) -> dict[str, Offset]:
        """Of every card, the deepest first."""
        pitch = self.slot.width + 1
        return {
            place.id: Offset(floor(place.x * pitch), self._tops[place.y] + self.flush)
            for place in sorted(self.folding.places, key=lambda place: -place.depth)
        }

    @cached_property
    def _tops(self) -> dict[float, int]:
        """The screen row of each height."""
        heights = sorted({place.y for place in self.folding.places})
        if not self.folding.stacking.covering:
            return {y: floor(y * self.slot.height) for y in heights}
        tops = {heights[0]: 0}
        for above, y in pairwise(heights):
            clear = (
                tops[upper] + self.slot.height for upper, low in self.folding.apart if low == y
            )
            tops[y] = max([tops[above] + ceil((y - above) * self.step), *clear])
        return tops


@lru_cache(maxsize=8)
def spreads(shape: TableShape, finger_columns: int) -> list[Spread]:
    """Every way to lay the cards out, the best first.

    Cards that a finger can hit matter most, then the layout's own form, then a clear overlap.
    """
    stacking = Stacking(shape.anchors)
    bands: list[list[Pile]] = [list(band) for band in stacking.bands()]
    foldings = [Folding(stacking, bands, is_as_given=True)]
    if shape.can_fold:
        foldings += [Folding(stacking, lines, is_as_given=False) for lines in _refolded(bands)]
    found = [
        Spread(folding, slot, step)
        for slot in map(Size._make, _CARD_SIZES)
        for step in (range(slot.height // 2, 0, -1) if stacking.covering else [slot.height])
        for folding in foldings
        if not stacking.covering or (slot.height >= 3 and step <= 3)
    ]

    def merit(spread: Spread) -> tuple[int, ...]:
        width, height = spread.card
        fingers = min(height, _FINGER_ROWS), min(width, finger_columns)
        return spread.keeps_its_look, *fingers, spread.folding.is_as_given, not spread.flush

    return sorted(found, key=merit, reverse=True)


def _refolded(bands: list[list[Pile]]) -> list[list[list[Pile]]]:
    """All the piles in one row; then each band in ever more banks of equal length."""
    found = [[[pile for band in bands for pile in band]]]
    widths = [sum(map(_width, band)) for band in bands]
    for banks in range(2, 5):
        lines = []
        for band, width in zip(bands, widths, strict=True):
            length = ceil(len(band) / ceil(banks * width / max(widths)))
            lines += [band[start : start + length] for start in range(0, len(band), length)]
        found.append(lines)
    return found


def _centred(lines: list[list[Pile]]) -> list[list[Pile]]:
    """Move the piles of each line side by side, under the line before."""
    widest, top = max(sum(map(_width, line)) for line in lines), 0.0
    moved: list[list[Pile]] = []
    for line in lines:
        left = (widest - sum(map(_width, line))) / 2
        moved.append([])
        for pile in line:
            dx, dy = left - min(p.x for p in pile), top - min(p.y for p in pile)
            moved[-1].append([p._replace(x=p.x + dx, y=p.y + dy) for p in pile])
            left += _width(pile)
        top = max(place.y for pile in moved[-1] for place in pile) + 1
    return moved


def _width(places: Pile) -> float:
    """The width of some places, counted in cards."""
    return max(place.x for place in places) - min(place.x for place in places) + 1
