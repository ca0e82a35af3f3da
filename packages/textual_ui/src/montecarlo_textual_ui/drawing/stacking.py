"""Which cards of a layout lie over which, whatever size they are drawn at."""

from collections.abc import Collection
from functools import lru_cache
from graphlib import TopologicalSorter

from montecarlo_core import Cell, Layout, Place


class Stacking:
    def __init__(self, layout: Layout) -> None:
        places = {place.cell: place for place in layout.places}
        covers = {cell: place.covered_by for cell, place in places.items()}
        self.over: dict[Cell, frozenset[Cell]] = {}
        """Every place that must be cleared before this one is free."""
        self.depth: dict[Cell, int] = {}
        """How many layers lie over a place at the deal."""
        for cell in TopologicalSorter(covers).static_order():
            direct = covers[cell]
            self.over[cell] = frozenset(direct).union(*(self.over[other] for other in direct))
            self.depth[cell] = max((self.depth[other] + 1 for other in direct), default=0)
        self.places = sorted(layout.places, key=lambda place: -self.depth[place.cell])
        """In the order to draw them: the deepest first."""
        self.covering = frozenset[Cell]().union(*self.over.values())
        """The places that lie over some other. A grid has none."""
        self.shows_foot = frozenset(
            place.cell
            for place in layout.places
            if (lying_on := [places[c] for c in self.over[place.cell] if in_line(place, places[c])])
            and all(other.y < place.y for other in lying_on)
        )
        """Cards covered from above, as in an upside-down pyramid, whose lower end shows."""

    def is_covered(self, cell: Cell, occupied: Collection[Cell]) -> bool:
        return cell in self.over and not self.over[cell].isdisjoint(occupied)

    def may_overlap(self, upper: Place, lower: Place) -> bool:
        """Whether the two can be pulled together with both labels still in sight."""
        if lower.cell in self.over[upper.cell]:
            return True
        return upper.cell in self.over[lower.cell] and lower.cell in self.shows_foot

    def bands(self) -> list[list[list[Place]]]:
        """The piles, in rows of those that start at one height, each row from left to right.

        A pile is cards that hang together by covering: a column, a pyramid, or a lone card.
        """
        piles: list[list[Place]] = []
        for place in self.places:
            joined = [p for p in piles if any(place.cell in self.over[low.cell] for low in p)]
            piles = [pile for pile in piles if pile not in joined]
            piles.append([*(other for pile in joined for other in pile), place])
        bands: dict[float, list[list[Place]]] = {}
        for pile in sorted(piles, key=lambda pile: min(place.x for place in pile)):
            bands.setdefault(min(place.y for place in pile), []).append(pile)
        return [bands[top] for top in sorted(bands)]


def in_line(one: Place, other: Place) -> bool:
    """Whether one is above the other, wholly or in part."""
    return abs(one.x - other.x) < 1


stacking_of = lru_cache(maxsize=8)(Stacking)
