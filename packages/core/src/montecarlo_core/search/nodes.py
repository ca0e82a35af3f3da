"""What every search shares: its view of a position, its answers and its randomness.

The plain and the compiled searches visit the same nodes in the same order, so a result
never depends on the engine, even when the budget runs out.
"""

from collections.abc import Iterable
from typing import NamedTuple

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Grid
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.tables import Tables

DEAD, WON, STOPPED = 0, 1, 2

# A search starts over in a new move order after this many nodes, and each attempt is an
# eighth longer than the last. Proven dead ends are kept, so the search stays exact.
FIRST_ATTEMPT = 100
ATTEMPT_GROWTH_SHIFT = 3

# drand48: small enough for both engines to compute alike.
DRAND48_MULTIPLIER, DRAND48_INCREMENT, DRAND48_MASK = 0x5DEECE66D, 11, 2**48 - 1

# A move is first cell << 6 | second cell. A lone card names its cell twice.
DEAL_CODE = 1 << 12


class Node(NamedTuple):
    """A position with each card reduced to its kind."""

    cells: bytes
    stock: bytes
    removed_since_deal: bool = False


class Found(NamedTuple):
    outcome: int
    nodes: int
    line: list[int]


class Drand48:
    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, count: int) -> int:
        self._state = (self._state * DRAND48_MULTIPLIER + DRAND48_INCREMENT) & DRAND48_MASK
        return (self._state >> 16) * count >> 32


def kinds_of(tables: Tables, cards: Iterable[Card | None]) -> bytes:
    return bytes(0 if card is None else tables.kinds[card] for card in cards)


def encode_move(grid: Grid, move: Move) -> int:
    if move.is_deal:
        return DEAL_CODE
    return grid.index(move.cells[0]) << 6 | grid.index(move.cells[-1])


def decode_move(grid: Grid, code: int) -> Move:
    return Move(() if code == DEAL_CODE else tuple({grid.cells[code >> 6], grid.cells[code & 63]}))
