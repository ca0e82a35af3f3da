"""Match written cards to a game's places, and refuse where there are two ways to do it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from montecarlo_core.common.errors import ParseError
from montecarlo_core.notation.sheet import Part, Run, Sheet
from montecarlo_core.rules.decks import Blank, Entry
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.layout import Layout, drawn_rows

_HOW_TO_SAY = (
    "number the lines if they are rows, begin each with 'Column 1:' and so on if they are "
    "columns, or write all the cards on one line in dealing order"
)


class Placed(NamedTuple):
    """`cells` is in dealing order. It is short if the sheet has too few cards."""

    cells: list[Entry]
    stock: list[Entry]
    waste: list[Entry]


def place(sheet: Sheet, layout: Layout, deck_size: int) -> Placed:
    size = len(layout.places)
    stock, waste = (_entries(sheet.runs, part) for part in (Part.STOCK, Part.WASTE))
    runs = [run for run in sheet.runs if run.part not in (Part.STOCK, Part.WASTE)]
    if not runs and len(stock) == deck_size:  # the whole pack, before it is dealt
        return Placed(stock[:size], stock[size:], waste)
    if any(run.cells for run in runs):
        return Placed(_by_names(runs, layout), stock, waste)
    entries = [entry for run in runs for entry in run.entries]
    if stock and len(entries) != size:
        raise ParseError(
            f"{stock[0].where}: the stock follows {len(entries)} cards, but this game lays "
            f"out {size}"
        )
    if len(entries) < size:
        return Placed(entries, stock, waste)
    _check_stock_is_last(runs, layout, deck_size - size)
    by_cell = dict(zip(_order(sheet, runs, layout), entries, strict=False))
    return Placed([by_cell[cell] for cell in layout.cells], entries[size:] + stock, waste)


def _entries(runs: Sequence[Run], part: Part) -> list[Entry]:
    piled = (entry for run in runs if run.part is part for entry in run.entries)
    return [entry for entry in piled if entry.face is not Blank.GAP]  # drawn for an empty pile


def _by_names(runs: Sequence[Run], layout: Layout) -> list[Entry]:
    by_cell: dict[Cell, Entry] = {}
    for run in runs:
        cards = [entry for entry in run.entries if entry.face is not Blank.GAP]
        if cards and len(cards) != len(run.cells):
            raise ParseError(f"{cards[0].where}: it is not clear which cells these cards are in")
        for cell, entry in zip(run.cells, cards, strict=False):
            if cell not in layout:
                raise ParseError(f"{entry.where}: this game has no cell {cell}")
            if by_cell.setdefault(cell, entry) is not entry:
                raise ParseError(f"{entry.where}: there are two cards in {cell}")
    return [by_cell.get(cell, Entry(Blank.GAP, f"cell {cell}")) for cell in layout.cells]


def _check_stock_is_last(runs: Sequence[Run], layout: Layout, stock_size: int) -> None:
    """Without a label that says so, the stock may still have been written first."""
    rows = [len(row) for row in drawn_rows(layout)]
    ends_in_rows = [len(run.entries) for run in runs[-len(rows) :]] == rows
    starts = _starts(runs, *(Part if ends_in_rows else (Part.OTHER, Part.LAYOUT)))
    if stock_size in starts - {0} and len(layout.places) not in starts:
        raise ParseError(
            f"{runs[0].entries[0].where}: these may be the stock; label the stock 'Stock:'"
        )


def _starts(runs: Sequence[Run], *parts: Part) -> set[int]:
    """How many cards come before each run that has one of these labels."""
    counts = accumulate((len(run.entries) for run in runs), initial=0)
    return {count for run, count in zip(runs, counts, strict=False) if run.part in parts}


def _order(sheet: Sheet, runs: Sequence[Run], layout: Layout) -> Sequence[Cell]:
    """The cells that the cards are for, in the order they were written."""
    shape = [len(run.entries) for run in runs]
    parts = {run.part for run in runs}
    where = runs[0].entries[0].where
    rows = [[place.cell for place in row] for row in drawn_rows(layout)]
    by_rows = [cell for row in rows for cell in row]
    fits_rows = shape[: len(rows)] == [len(row) for row in rows]
    if Part.COLUMN in parts:
        return _by_columns(runs, layout)
    if by_rows != list(layout.cells):
        if fits_rows:
            # Lines of one length may also be the dealing order, wrapped to fit the page.
            is_a_picture = Part.ROW in parts or sheet.has_column_letters or len(set(shape[:-1])) > 1
            if not is_a_picture:
                raise ParseError(f"{where}: these may be rows or the dealing order; {_HOW_TO_SAY}")
            return by_rows
        for count in _starts(runs, Part.OTHER, Part.LAYOUT):
            ends_a_row = count in accumulate(map(len, rows))
            if ends_a_row and set(by_rows[:count]) != set(layout.cells[:count]):
                raise ParseError(f"{where}: these parts are not in dealing order; {_HOW_TO_SAY}")
    piles = _piles(layout)
    by_piles = [cell for pile in piles for cell in pile]
    fits_piles = piles and not fits_rows and shape[: len(piles)] == [len(pile) for pile in piles]
    if fits_piles and by_piles != list(layout.cells[: len(by_piles)]):
        raise ParseError(f"{where}: these may be columns or the dealing order; {_HOW_TO_SAY}")
    return layout.cells


def _piles(layout: Layout) -> list[list[Cell]]:
    """The columns in which each card is covered by the next alone, from left to right."""
    under = {p.covered_by[0]: p.cell for p in layout.places if len(p.covered_by) == 1}
    piles = [[p.cell] for p in layout.places if p.cell in under and not p.covered_by]
    for pile in piles:
        while pile[0] in under:
            pile.insert(0, under[pile[0]])
    return sorted(piles, key=lambda pile: layout.place(pile[0]).x)


def _by_columns(runs: Sequence[Run], layout: Layout) -> list[Cell]:
    """Runs labelled as columns fill the columns, and the other runs the remaining cells."""
    columns = _piles(layout) or [list(column) for column in layout.columns]
    labelled = [run for run in runs if run.part is Part.COLUMN]
    if [len(run.entries) for run in labelled] != [len(column) for column in columns]:
        heights = " ".join(str(len(column)) for column in columns)
        raise ParseError(
            f"{labelled[0].entries[0].where}: this game's columns hold {heights} cards"
        )
    in_columns = [cell for column in columns for cell in column]
    column_cells = iter(in_columns)
    other_cells = (cell for cell in layout.cells if cell not in in_columns)
    sources = (
        column_cells if run.part is Part.COLUMN else other_cells
        for run in runs
        for _ in run.entries
    )
    cells = [next(source, None) for source in sources][: len(layout.cells)]
    if None in cells:
        raise ParseError(f"{runs[0].entries[0].where}: write the columns before the stock")
    return [cell for cell in cells if cell]
