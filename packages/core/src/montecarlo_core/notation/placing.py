"""Match written cards to a game's places, and refuse where there are two ways to do it."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from montecarlo_core.common.errors import ParseError
from montecarlo_core.notation.sheet import PILES, Part, Run, Sheet
from montecarlo_core.rules.decks import Blank, WrittenCard
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.layout import Layout, drawn_rows

MARK_GAPS = "; in a game under way, mark each gap with --"
_HOW_TO_SAY = (
    "number the lines if they are rows, begin each with 'Column 1:' and so on if they are "
    "columns, or write all the cards on one line in dealing order"
)


class Placed(NamedTuple):
    """`cells` is in dealing order. It is short if the sheet has too few cards."""

    cells: list[WrittenCard]
    stock: list[WrittenCard]
    waste: list[WrittenCard]
    gone: list[WrittenCard]


def place(sheet: Sheet, layout: Layout, deck_size: int, closes_up: bool) -> Placed:
    """`closes_up` says that the game's gaps are always at the end, where they need no marks."""
    size = len(layout.places)
    stock, waste, gone = (pile_entries(sheet.runs, part) for part in PILES)
    runs = [run for run in sheet.runs if run.part not in PILES]
    if not runs and len(stock) == deck_size:  # the whole pack, before it is dealt
        return Placed(stock[:size], stock[size:], waste, gone)
    if any(run.cells or (sheet.is_our_json and not run.entries) for run in runs):
        return Placed(_by_names(runs, layout), stock, waste, gone)
    _check_lengths_of_rows([run for run in runs if run.entries], layout, closes_up)
    runs = [run for run in _with_unmarked_gaps(sheet, runs, layout, closes_up) if run.entries]
    entries = [entry for run in runs for entry in run.entries]
    if (stock and len(entries) != size) or (waste and len(entries) < size):
        pile, advice = "stock" if stock else "waste", MARK_GAPS * (len(entries) < size)
        raise ParseError(
            f"{(stock or waste)[0].where}: the {pile} follows {len(entries)} cards, but this "
            f"game lays out {size}{advice}"
        )
    if len(entries) < size:
        return Placed(entries, stock, waste, gone)
    if len(entries) > size:
        _check_stock_is_last(runs, layout, deck_size - size)
    by_cell = dict(zip(_order(sheet, runs, layout), entries, strict=False))
    return Placed([by_cell[cell] for cell in layout.cells], entries[size:] + stock, waste, gone)


def pile_entries(runs: Sequence[Run], part: Part) -> list[WrittenCard]:
    piled = (entry for run in runs if run.part is part for entry in run.entries)
    return [entry for entry in piled if entry.face is not Blank.GAP]  # drawn for an empty pile


def _check_lengths_of_rows(runs: list[Run], layout: Layout, closes_up: bool) -> None:
    """In a game under way, one row that is short or long would move the cards after it."""
    rows, shape = [len(row) for row in drawn_rows(layout)], [len(run.entries) for run in runs]
    is_under_way = sum(shape) < sum(rows) or _has_gaps(runs)
    if not is_under_way or len(runs) < 2 or shape[0] != rows[0] or runs[0].part is Part.COLUMN:
        return
    if rows[0] == 1 and set(shape) == {1}:
        return  # one card a line
    ends, written = list(accumulate(rows)), 0
    for run in runs[: -1 if closes_up else None]:  # where cards close up, the last row may be short
        number = bisect_right(ends, written)
        written += len(run.entries)
        if number < len(rows) and written not in ends:
            raise ParseError(
                f"{run.entries[0].where}: row {number + 1} needs {rows[number]} places, but has "
                f"{len(run.entries)}{MARK_GAPS}"
            )


def _has_gaps(runs: Sequence[Run]) -> bool:
    return any(entry.face is Blank.GAP for run in runs for entry in run.entries)


def _with_unmarked_gaps(
    sheet: Sheet, runs: list[Run], layout: Layout, closes_up: bool
) -> list[Run]:
    """The runs with the gaps that people do not write: the ends of piles, and emptied last rows."""
    columns = [run for run in runs if run.part is Part.COLUMN]
    if columns and len(columns) == len(piles := _piles(layout)):
        heights = iter(map(len, piles))
        return [_filled_out(run, next(heights)) if run.part is Part.COLUMN else run for run in runs]
    shape = [len(run.entries) for run in runs]
    rows = [len(row) for row in drawn_rows(layout)]
    has_piles = sheet.facts or len(runs) < len(sheet.runs)
    if not runs or sum(shape) >= sum(rows):
        return runs
    if closes_up:
        is_in_rows = shape[:-1] == rows[: len(shape) - 1] and shape[-1] <= rows[len(shape) - 1]
        is_at_the_end = (
            _has_gaps(runs) or sheet.facts.get("stock") == 0 or (is_in_rows and not has_piles)
        )
        return [*runs, _filled_out(Run(Part.ROW, []), (sum(rows) - sum(shape)) * is_at_the_end)]
    if not (has_piles or _has_gaps(runs)):
        return runs
    if shape == rows[: len(shape)]:
        return runs + [_filled_out(Run(Part.ROW, []), size) for size in rows[len(shape) :]]
    return runs


def _filled_out(run: Run, size: int) -> Run:
    gaps = [WrittenCard(Blank.GAP, "the last gap")] * (size - len(run.entries))
    return run._replace(entries=run.entries + gaps)


def _by_names(runs: Sequence[Run], layout: Layout) -> list[WrittenCard]:
    by_cell: dict[Cell, WrittenCard] = {}
    for run in runs:
        cards = [entry for entry in run.entries if entry.face is not Blank.GAP]
        if cards and len(cards) != len(run.cells):
            raise ParseError(f"{cards[0].where}: it is not clear which cells these cards are in")
        for cell, entry in zip(run.cells, cards, strict=False):
            if cell not in layout:
                raise ParseError(f"{entry.where}: this game has no cell {cell}")
            if by_cell.setdefault(cell, entry) is not entry:
                raise ParseError(f"{entry.where}: there are two cards in {cell}")
    return [by_cell.get(cell, WrittenCard(Blank.GAP, f"cell {cell}")) for cell in layout.cells]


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
        columns_first = sorted(runs, key=lambda run: run.part is not Part.COLUMN)
        check_rows_are_in_order([len(run.entries) for run in columns_first], layout, where)
        return _by_columns(runs, layout)
    if base_first := _by_rows_from_the_base(shape, rows):
        return base_first
    check_rows_are_in_order(shape, layout, where)
    if by_rows != list(layout.cells):
        if fits_rows:
            # Lines of one length may also be the dealing order, wrapped to fit the page.
            is_a_picture = sheet.is_a_picture or _has_gaps(runs) or Part.ROW in parts
            if not is_a_picture and len(set(shape[:-1])) <= 1:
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


def _by_rows_from_the_base(shape: list[int], rows: list[list[Cell]]) -> list[Cell]:
    """The cells of a pyramid that was written base first, whose rows' lengths tell them apart."""
    lengths = [len(row) for row in reversed(rows)]
    is_base_first = shape[: len(rows)] == lengths and len(set(lengths)) == len(rows) > 2
    return [cell for row in reversed(rows) for cell in row] if is_base_first else []


def check_rows_are_in_order(shape: list[int], layout: Layout, where: str) -> None:
    """Refuse lines whose lengths show that reading them straight through would misplace cards.

    `shape` is the number of cards on each line. The layout may be at its start or at its end.
    """
    if len(set(shape[:-1])) <= 1 and shape[-1] <= shape[0]:
        return  # a deck in dealing order, wrapped to fit the page
    size, rows = len(layout.places), [len(row) for row in drawn_rows(layout)]
    if shape[: len(rows)] == rows:
        return
    for step in (1, -1):
        before = accumulate(shape[::step], initial=0)
        lines = [
            min(n, size - at) for n, at in zip(shape[::step], before, strict=False) if at < size
        ]
        is_whole = lines == shape[::step][: len(lines)]
        if (is_whole or step == 1) and _is_in_another_order(lines[::step], layout):
            raise ParseError(
                f"{where}: these lines are as long as the layout's, but in another order; write "
                f"its rows from the top, with {' '.join(map(str, rows))} cards, and then the stock"
            )


def _is_in_another_order(lengths: Sequence[int], layout: Layout) -> bool:
    """Whether lines of these lengths are the layout's rows or piles, but out of order."""
    rows, piles = [len(row) for row in drawn_rows(layout)], _piles(layout)
    dealt = [len(list(row)) for _, row in groupby(layout.places, key=lambda place: place.y)]
    piled = {cell for pile in piles for cell in pile}
    other_rows = (sum(place.cell not in piled for place in row) for row in drawn_rows(layout))
    piles_first = [*map(len, piles), *filter(None, other_rows)]
    is_permuted = sorted(lengths) in (sorted(rows), sorted(piles_first))
    return is_permuted and list(lengths) not in (rows, piles_first, dealt)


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
