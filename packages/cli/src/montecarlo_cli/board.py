"""A position drawn as cards with coordinates."""

from collections.abc import Callable, Collection

from rich.text import Text

from montecarlo_core import STOCK, WASTE, Cell, Grid, Place, Position, Rules, View
from montecarlo_core.notation.counts import counts_line

_UNMARKED = ("╭────╮", "│", "╰────╯")
_MARKED = ("╔════╗", "║", "╚════╝")
_WIDTH = len(_UNMARKED[0])
_MARGIN = 2
_GAP = Text(" " * _WIDTH), Text("  .   ", "dim"), Text(" " * _WIDTH)
_BACK = Text(" ?? ", "dim")  # as a deck file writes a card that is not known

Drawing = tuple[Text, Text, Text]
Draw = Callable[[Cell, str], Drawing]  # a cell's card, with a name for its top edge


def draw_board(
    rules: Rules, position: Position | View, marked: Collection[Cell] = (), suits: bool = True
) -> Text:
    """Marked cards get a double border, which shows without colour too."""

    def draw(cell: Cell, name: str) -> Drawing:
        if card := rules.card_at(position, cell):
            face = card.label if suits else card.label[:-1]
            label = Text(f"{face:>3} ", "bold red" if suits and card.suit.is_red else "bold")
            return _draw_card(label, cell in marked, name)
        is_face_down = position.stock or (isinstance(position, View) and position.unseen)
        return _draw_card(_BACK, False, name) if cell == STOCK and is_face_down else _GAP

    if isinstance(rules.grid, Grid):
        lines = _draw_grid(rules.grid, draw)
    else:
        lines = _draw_layout(rules.layout.places, rules.free(position), draw)
    if rules.variant.passes:
        lines += _draw_piles(draw)
    for line in lines:
        line.rstrip()
    return Text("\n").join([*lines, Text(counts_line(rules, position))])


def _draw_grid(grid: Grid, draw: Draw) -> list[Text]:
    letters = "".join(f"  {str(cell)[0]}   " for cell in grid.cells[: grid.cols])
    lines = [Text(" " * _MARGIN + letters, style="dim")]
    for row in range(grid.rows):
        cards = [draw(Cell(row, col), "") for col in range(grid.cols)]
        margins = ("  ", f"{row + 1} ", "  ")
        for margin, parts in zip(margins, zip(*cards, strict=True), strict=True):
            lines.append(Text.assemble((margin, "dim"), *parts))
    return lines


def _draw_layout(places: Collection[Place], free: Collection[Cell], draw: Draw) -> list[Text]:
    """Cells need not line up here, so each card carries its cell's name in its top edge.

    A covered card has no bottom edge: it runs on under the cards that lie on it.
    """
    pieces: list[tuple[int, int, Text]] = []
    tops = _top_lines(places)
    for place in places:
        parts = draw(place.cell, str(place.cell))
        shown = parts[:2] if place.cell not in free and _runs_under(place, places) else parts
        pieces += [(tops[place.y] + n, int(place.x * _WIDTH), part) for n, part in enumerate(shown)]
    lines = [Text() for _ in range(max(line for line, _, _ in pieces) + 1)]
    for line, left, part in sorted(pieces, key=lambda piece: piece[:2]):
        if part.plain.strip():
            lines[line].pad_right(left - len(lines[line]))
            lines[line].append(part)
    while lines and not lines[-1]:
        lines.pop()
    return lines


def _runs_under(place: Place, places: Collection[Place]) -> bool:
    """Whether every card just below this one covers it, and so may take its bottom edge's line."""
    below = {p.cell for p in places if abs(p.x - place.x) < 1 and 0 < p.y - place.y < 2}
    return bool(below) and below <= set(place.covered_by)


def _top_lines(places: Collection[Place]) -> dict[float, int]:
    """The first line of the cards at each height: as high as the cards above them allow."""
    tops: dict[float, int] = {}
    for y in sorted({place.y for place in places}):
        below_others = [
            tops[above.y] + (2 if _runs_under(above, places) else 3)
            for above in places
            if above.y <= y - 1
        ]
        tops[y] = max([*below_others, *(top + 1 for top in tops.values())], default=0)
    return tops


def _draw_piles(draw: Draw) -> list[Text]:
    stock, waste = draw(STOCK, ""), draw(WASTE, "")
    names = (("", ""), ("stock ", "  waste "), ("", ""))
    return [
        Text.assemble((first.rjust(6), "dim"), stock_part, (second.rjust(8), "dim"), waste_part)
        for (first, second), stock_part, waste_part in zip(names, stock, waste, strict=True)
    ]


def _draw_card(label: Text, marked: bool, name: str) -> Drawing:
    top, side, bottom = _MARKED if marked else _UNMARKED
    top = top[0] + name + top[1 + len(name) :]
    edge = "bold yellow" if marked else "dim"
    return Text(top, edge), Text.assemble((side, edge), label, (side, edge)), Text(bottom, edge)
