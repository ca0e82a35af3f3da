"""Where the arrow keys lead."""

from collections.abc import Collection

from textual.geometry import Offset

from montecarlo_textual_ui.drawing.arrangement import Arrangement


def step(arrangement: Arrangement, pickable: Collection[str], cursor: str, arrow: Offset) -> str:
    """Up and down change the row of piles, and left and right go along it.

    The cursor stops only on cards that can be picked, and first moves to the nearest of them.
    Outside a grid the rows may be ragged, so the end of one leads on to the next.
    """
    lines = _lines(arrangement, pickable)
    if not (stops := [place for line in lines for place in line]):
        return cursor
    if cursor not in arrangement.spread.corners and cursor not in arrangement.piles:
        cursor = arrangement.shape.anchors[0].id  # it was left by a game with another layout
    cursor = cursor if cursor in stops else _nearest(arrangement, stops, cursor)
    row = next(number for number, line in enumerate(lines) if cursor in line)
    if arrow.y:
        is_inside = 0 <= row + arrow.y < len(lines)
        return _nearest(arrangement, lines[row + arrow.y], cursor) if is_inside else cursor
    stops = lines[row] if arrangement.shape.is_grid else stops
    return stops[min(max(stops.index(cursor) + arrow.x, 0), len(stops) - 1)]


def _lines(arrangement: Arrangement, pickable: Collection[str]) -> list[list[str]]:
    rows = [[a.id for pile in line for a in pile] for line in arrangement.spread.folding.lines]
    lines = ([place for place in row if place in pickable] for row in (*rows, arrangement.piles))
    return [sorted(line, key=arrangement.corner) for line in lines if line]


def _nearest(arrangement: Arrangement, places: list[str], start: str) -> str:
    def distance(place: str) -> int:
        x, y = arrangement.corner(place) - arrangement.corner(start)
        return 2 * abs(x) + abs(y)  # staying in the column matters more

    return min(places, key=distance)
