"""Tabulate a layout: check its places, and work out what lies over what."""

from collections import Counter
from itertools import combinations
from numbers import Real

from montecarlo_core.common.arguments import described
from montecarlo_core.common.bits import mask_of, members, transitive_closure
from montecarlo_core.common.errors import InvalidRules
from montecarlo_core.rules.grid import NAMED_COLS, NAMED_ROWS
from montecarlo_core.rules.layout import MAX_PLACES, Layout, Place

_WIDEST, _TALLEST = 26, 32


def checked_layout(layout: Layout) -> Layout:
    """The layout, moved so that its drawing begins at 0, 0."""
    places = layout.places
    if not 1 <= len(places) <= MAX_PLACES:
        raise InvalidRules(
            f"it has more than the limit of {MAX_PLACES} places" if places else "it has no places"
        )
    for place in places:
        _check_place(place)
    cell, count = Counter(layout.cells).most_common(1)[0]
    if count > 1:
        raise InvalidRules(f"two places are named {cell}")
    for place in places:
        if strays := [cell for cell in place.covered_by if cell not in layout]:
            raise InvalidRules(
                f"{place.cell} is covered by {strays[0]}, which is not one of its places"
            )
    for a, b in combinations(places, 2):
        if abs(a.x - b.x) < 1 and abs(a.y - b.y) < 1:
            raise InvalidRules(
                f"{a.cell} and {b.cell} are drawn on top of one another; keep places a whole "
                "step apart in x or in y, even where one covers the other"
            )
    left, top = min(place.x for place in places), min(place.y for place in places)
    moved = [Place(p.cell, float(p.x - left), float(p.y - top), p.covered_by) for p in places]
    if any(place.x >= _WIDEST or place.y >= _TALLEST for place in moved):
        raise InvalidRules(f"it is drawn over {_WIDEST} cards wide or {_TALLEST} rows tall")
    return Layout(layout.name, moved, bool(layout.distinct_ranks))


def _check_place(place: object) -> None:
    if not isinstance(place, Place):
        raise InvalidRules(f"it holds {described(place)}, which is not a Place")
    if not (0 <= place.cell.row < NAMED_ROWS and 0 <= place.cell.col < NAMED_COLS):
        raise InvalidRules(f"a place is named {place.cell}, but names run from a1 to z99")
    for step in (place.x, place.y):
        if not isinstance(step, Real) or step * 2 % 1 != 0:
            raise InvalidRules(
                f"{place.cell} is drawn at {described(step)}; x and y go in whole or half steps"
            )


def covers_of(layout: Layout) -> tuple[int, ...]:
    """For each place, all that lie over it, directly or through others."""
    over = transitive_closure([mask_of(map(layout.index, p.covered_by)) for p in layout.places])
    for index, cell in enumerate(layout.cells):
        if over[index] >> index & 1:
            ring = [layout.cells[i] for i in members(over[index]) if over[i] >> index & 1]
            other = next((other for other in ring if other != cell), None)
            fault = f"{cell} and {other} cover each other" if other else f"{cell} covers itself"
            raise InvalidRules(f"{fault}, so no card there could ever be free")
    return tuple(over)


def earlier_in_pile(covers: tuple[int, ...]) -> tuple[int, ...]:
    """For each place, those dealt before it that lie over or under it."""
    return tuple(
        mask_of(i for i in range(place) if covers[place] >> i & 1 or covers[i] >> place & 1)
        for place in range(len(covers))
    )
