"""A position drawn as cards with coordinates."""

from collections.abc import Collection

from rich.text import Text

from montecarlo_core import Card, Cell, Position, Rules

_PLAIN = ("╭────╮", "│", "╰────╯")
_MARKED = ("╔════╗", "║", "╚════╝")


def draw_board(rules: Rules, position: Position, marked: Collection[Cell] = ()) -> Text:
    """Marked cards get a double border, which shows without colour too."""
    grid = rules.grid
    letters = "".join(f"  {str(cell)[0]}   " for cell in grid.cells[: grid.cols])
    lines = [Text(f"  {letters}".rstrip(), style="dim")]
    for row in range(grid.rows):
        cells = [Cell(row, col) for col in range(grid.cols)]
        cards = [_draw_card(position.cells[grid.index(cell)], cell in marked) for cell in cells]
        margins = ("  ", f"{row + 1} ", "  ")
        for margin, parts in zip(margins, zip(*cards, strict=True), strict=True):
            lines.append(Text.assemble((margin, "dim"), *parts))
            lines[-1].rstrip()
    lines.append(Text(f"Left {position.left}, stock {len(position.stock)}"))
    return Text("\n").join(lines)


def _draw_card(card: Card | None, marked: bool) -> tuple[Text, Text, Text]:
    if card is None:
        return Text(" " * 6), Text("  .   ", style="dim"), Text(" " * 6)
    top, side, bottom = _MARKED if marked else _PLAIN
    edge = "bold yellow" if marked else "dim"
    label = (f"{card.label:>3} ", "bold red" if card.suit.is_red else "bold")
    return Text(top, edge), Text.assemble((side, edge), label, (side, edge)), Text(bottom, edge)
