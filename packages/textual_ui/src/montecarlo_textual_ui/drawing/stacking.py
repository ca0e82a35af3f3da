"""Which cards of a layout lie over which, whatever size they are drawn at."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from montecarlo_core.display import Spot


class Anchor(NamedTuple):
    """The part of a `Spot` that stays the same all game: where it is, and what lies over it."""

    id: str
    x: float
    y: float
    depth: int = 0
    covered_by: frozenset[str] = frozenset()

    @classmethod
    def of(cls, spot: Spot) -> "Anchor":
        return cls(spot.id, spot.x, spot.y, spot.depth, frozenset(spot.covered_by))


class Stacking:
    def __init__(self, anchors: Sequence[Anchor]) -> None:
        self.anchors = {each.id: each for each in sorted(anchors, key=lambda each: -each.depth)}
        """In the order to draw them: the deepest first."""
        self.covering = frozenset[str]().union(*(anchor.covered_by for anchor in anchors))
        """The places that lie over some other. A grid has none."""
        self.shows_foot = frozenset(filter(self._is_covered_from_above, self.anchors))
        """Cards whose lower end shows, as in an upside-down pyramid."""

    def depth(self, place: str) -> int:
        return self.anchors[place].depth if place in self.anchors else 0

    def is_covered(self, place: str, occupied: Collection[str]) -> bool:
        return place in self.anchors and not self.anchors[place].covered_by.isdisjoint(occupied)

    def may_overlap(self, upper: Anchor, lower: Anchor) -> bool:
        """Whether the two can be pulled together with both labels still in sight."""
        return lower.id in upper.covered_by or (
            upper.id in lower.covered_by and lower.id in self.shows_foot
        )

    def bands(self) -> list[list[list[Anchor]]]:
        """The piles, in rows of those that start at one height, each row from left to right.

        A pile is the cards that are joined by covering: a column, a pyramid, or a lone card.
        """
        piles: list[list[Anchor]] = []
        for anchor in self.anchors.values():
            joined = [pile for pile in piles if any(anchor.id in low.covered_by for low in pile)]
            piles = [pile for pile in piles if pile not in joined]
            piles.append([*(other for pile in joined for other in pile), anchor])
        bands: dict[float, list[list[Anchor]]] = {}
        for pile in sorted(piles, key=lambda pile: min(anchor.x for anchor in pile)):
            bands.setdefault(min(anchor.y for anchor in pile), []).append(pile)
        return [bands[top] for top in sorted(bands)]

    def _is_covered_from_above(self, place: str) -> bool:
        anchor = self.anchors[place]
        covers = (self.anchors[other] for other in anchor.covered_by)
        lying_on = [cover for cover in covers if in_line(anchor, cover)]
        return bool(lying_on) and all(cover.y < anchor.y for cover in lying_on)


def in_line(one: Anchor, other: Anchor) -> bool:
    """Whether one is above the other, wholly or in part."""
    return abs(one.x - other.x) < 1
