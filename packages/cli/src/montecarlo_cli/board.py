"""A position drawn as cards with coordinates."""

from collections.abc import Callable, Collection

from rich.cells import cell_len
from rich.text import Text

from montecarlo_core import STOCK, WASTE, Card, Cell, Grid, Place, Position, Rules, View

_UNMARKED, _MARKED = "╭─╮│╰╯", "╔═╗║╚╝"
_LABEL_WIDTH, _MARGIN = 3, 2
_UNKNOWN = "??"  # as a deck file writes a card that is not known

Drawing = tuple[Text, Text, Text]
Draw = Callable[[Cell, str], Drawing]  # a cell's card, with a name for its top edge


def draw_board(
    rules: Rules, position: Position | View, marked: Collection[Cell] = (), suits: bool = True
) -> Text:
    """Marked cards get a double border, which shows without colour too."""
    labels = (cell_len(face.label) for face in rules.variant.faces.values())
    width = max([_LABEL_WIDTH, *labels]) + 3  # with a space, and the two sides
    backs = {*rules.face_down(position), *([STOCK] if _in_stock(rules, position) else [])}

    def draw(cell: Cell, name: str) -> Drawing:
        if card := rules.card_at(position, cell):
            return _draw_card(_label(rules, card, suits), width, cell in marked, name)
        if cell in backs:
            return _draw_card(Text(_UNKNOWN, "dim"), width, False, name)
        return Text(" " * width), Text("  .".ljust(width), "dim"), Text(" " * width)

    if isinstance(rules.grid, Grid):
        lines = _draw_grid(rules.grid, draw, width)
    else:
        lines = _draw_layout(rules.layout.places, rules.free(position), draw, width)
    if rules.variant.passes:
        lines += _draw_piles(draw)
    for line in lines:
        line.rstrip()
    return Text("\n").join([*lines, Text(_counts(rules, position))])


def _in_stock(rules: Rules, position: Position | View) -> int:
    unseen = len(position.unseen) - len(position.unknown) if isinstance(position, View) else 0
    return len(position.stock) + unseen


def _counts(rules: Rules, position: Position | View) -> str:
    """Such as "Left 52, stock 24, waste 0, pass 1 of 3". The deck reader reads it back."""
    counts = f"Left {position.left}"
    if len(rules.variant.deck) > len(position.cells):
        counts += f", stock {_in_stock(rules, position)}"
    if passes := rules.variant.passes:
        counts += f", waste {len(position.waste)}, pass {position.redeals + 1} of {passes}"
    return counts


def _label(rules: Rules, card: Card, suits: bool) -> Text:
    face = rules.face(card)
    if not suits and card.suit and card not in rules.variant.faces:
        return Text(face.label[:-1], "bold")
    return Text(face.label, "bold" if face.colour == "black" else f"bold {face.colour}")


def _draw_grid(grid: Grid, draw: Draw, width: int) -> list[Text]:
    letters = "".join(f"  {str(cell)[0]}".ljust(width) for cell in grid.cells[: grid.cols])
    lines = [Text(" " * _MARGIN + letters, style="dim")]
    for row in range(grid.rows):
        cards = [draw(Cell(row, col), "") for col in range(grid.cols)]
        margins = ("  ", f"{row + 1} ", "  ")
        for margin, parts in zip(margins, zip(*cards, strict=True), strict=True):
            lines.append(Text.assemble((margin, "dim"), *parts))
    return lines


def _draw_layout(
    places: Collection[Place], free: Collection[Cell], draw: Draw, width: int
) -> list[Text]:
    """Cells need not line up here, so each card carries its cell's name in its top edge.

    A covered card has no bottom edge: it runs on under the cards that lie on it.
    """
    pieces: list[tuple[int, int, Text]] = []
    tops = _top_lines(places)
    for place in places:
        parts = draw(place.cell, str(place.cell))
        shown = parts[:2] if place.cell not in free and _runs_under(place, places) else parts
        pieces += [(tops[place.y] + n, int(place.x * width), part) for n, part in enumerate(shown)]
    lines = [Text() for _ in range(max(line for line, _, _ in pieces) + 1)]
    for line, left, part in sorted(pieces, key=lambda piece: piece[:2]):
        if part.plain.strip():
            lines[line].pad_right(left - lines[line].cell_len)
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


def _draw_card(label: Text, width: int, marked: bool, name: str) -> Drawing:
    top_left, line, top_right, side, bottom_left, bottom_right = tuple(
        _MARKED if marked else _UNMARKED
    )
    edge = "bold yellow" if marked else "dim"
    label.align("right", width - 3)
    return (
        Text(top_left + name.ljust(width - 2, line) + top_right, edge),
        Text.assemble((side, edge), label, " ", (side, edge)),
        Text(bottom_left + line * (width - 2) + bottom_right, edge),
    )
