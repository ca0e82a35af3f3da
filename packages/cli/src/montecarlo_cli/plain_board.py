"""The cards as bare text, which a screen reader can speak."""

from collections.abc import Iterator
from dataclasses import replace

from montecarlo_core import Cell, Grid, Rules, View


def board_lines(rules: Rules, view: View) -> Iterator[str]:
    if isinstance(rules.grid, Grid):
        yield from _grid_lines(rules, view)
        return
    # The piles are left out of the picture: only their top cards show on a table.
    yield from str(replace(view, unseen=(), stock=(), waste=())).splitlines()
    free = (f"{cell} {_label(rules, view, cell)}" for cell in rules.free(view))
    yield f"Free: {', '.join(free) or 'none'}"


def counts(rules: Rules, view: View) -> str:
    parts = [f"Left {view.left}"]
    if isinstance(rules.grid, Grid) or len(rules.variant.deck) > len(view.cells):
        parts.append(f"stock {len(view.stock) + len(view.unseen)}")
    if passes := rules.variant.passes:
        parts += [f"waste {len(view.waste)}", f"pass {view.redeals + 1} of {passes}"]
    return ", ".join(parts)


def _grid_lines(rules: Rules, view: View) -> Iterator[str]:
    rows, cols = range(rules.grid.rows), range(rules.grid.cols)
    letters = [str(Cell(0, col))[0] for col in cols]
    labels = [[_label(rules, view, Cell(row, col)) for col in cols] for row in rows]
    for number, row in enumerate([letters, *labels]):
        yield f"{number or ' '} " + " ".join(f"{label:>3}" for label in row)
    if rules.variant.passes:
        piles = (cell for cell in rules.free(view) if cell not in rules.layout)
        yield from (f"{cell} {_label(rules, view, cell)}" for cell in piles)


def _label(rules: Rules, view: View, cell: Cell) -> str:
    card = rules.card_at(view, cell)
    return card.label if card else "new" if cell in view.unknown else "--"
