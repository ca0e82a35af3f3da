"""What every search shares: its view of a position, its answers and its randomness.

The plain and the compiled searches visit the same nodes in the same order, so a result
never depends on the engine, even when the budget runs out.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.tables import MAX_CARDS, Tables
from montecarlo_core.rules.text import quoted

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
    moves: list[int]


class Drand48:
    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, count: int) -> int:
        self._state = (self._state * DRAND48_MULTIPLIER + DRAND48_INCREMENT) & DRAND48_MASK
        return (self._state >> 16) * count >> 32


def kinds_of(tables: Tables, cards: Iterable[Card | None]) -> bytes:
    return bytes(0 if card is None else tables.kinds[card] for card in cards)


def node_of(tables: Tables, position: Position) -> Node:
    if not isinstance(position, Position):
        raise InputError(
            "position must be a Position, such as rules.deal(seed) gives, "
            f"not {type(position).__name__}"
        )
    return _node(tables, position, position.stock)


def node_of_view(tables: Tables, view: View) -> Node:
    """The unseen cards are the stock, in their sorted order."""
    return _node(tables, view, view.unseen)


def _node(tables: Tables, state: Position | View, stock: Sequence[Card]) -> Node:
    size = len(tables.neighbours)
    if len(state.cells) != size:
        raise InputError(f"the position has {len(state.cells)} cells, and these rules have {size}")
    if size + len(stock) > MAX_CARDS:
        raise InputError(f"the position has more than the limit of {MAX_CARDS} cards")
    try:
        cells, kinds = kinds_of(tables, state.cells), bytes(map(tables.kinds.__getitem__, stock))
    except KeyError as error:
        stranger = quoted(error.args[0])
        raise InputError(f"the position holds {stranger}, which is no card of this deck") from None
    return Node(cells, kinds, state.removed_since_deal and not tables.auto_refill)


def encode_move(tables: Tables, move: Move) -> int:
    if move.is_deal:
        return DEAL_CODE
    return tables.layout.index(move.cells[0]) << 6 | tables.layout.index(move.cells[-1])


def decode_move(tables: Tables, code: int) -> Move:
    cells = tables.layout.cells
    return Move(() if code == DEAL_CODE else tuple({cells[code >> 6], cells[code & 63]}))
