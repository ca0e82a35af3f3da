"""Cavalry: pair cards a knight's move apart. Three policies, a variant and a strategy."""

from collections.abc import Iterator
from random import Random

from montecarlo_core import (
    Adjacency,
    Card,
    Cell,
    Fill,
    Grid,
    Move,
    Pairing,
    Refill,
    Rules,
    Slide,
    Strategy,
    Variant,
    View,
    hookimpl,
)

JACK = 11


def knight_or_side(grid: Grid, a: Cell, b: Cell) -> bool:
    """A knight's move alone could never take the last two cards, which end up side by side."""
    rows, cols = abs(a.row - b.row), abs(a.col - b.col)
    return rows * cols == 2 or rows + cols == 1


def same_rank_or_both_court(a: Card, b: Card) -> bool:
    return a.rank == b.rank or min(a.rank, b.rank) >= JACK


def snake(grid: Grid) -> list[Slide | Fill]:
    """Left to right along the first row, back along the second, and so on."""
    path = sorted(grid.cells, key=lambda cell: (cell.row, -cell.col if cell.row % 2 else cell.col))
    return [Slide(path), Fill(path)]


def play_low(rules: Rules, view: View, rng: Random) -> Move:
    """A pair low on the grid disturbs the fewest other cards."""
    return max(view.moves, key=lambda move: move.cells)


@hookimpl
def montecarlo_adjacencies() -> Iterator[Adjacency]:
    yield Adjacency("knight-or-side", "side by side or a knight's move apart", knight_or_side)


@hookimpl
def montecarlo_pairings() -> Iterator[Pairing]:
    yield Pairing("courtly", "the same rank, or any two court cards", same_rank_or_both_court)


@hookimpl
def montecarlo_refills() -> Iterator[Refill]:
    yield Refill("snake", "the cards close up along a winding path and the stock follows", snake)


@hookimpl
def montecarlo_variants() -> Iterator[Variant]:
    yield Variant(
        "cavalry", "Cavalry", adjacency="knight-or-side", pairing="courtly", refill="snake"
    )


@hookimpl
def montecarlo_strategies() -> Iterator[Strategy]:
    yield Strategy("low", "the legal move lowest on the grid", play_low)
