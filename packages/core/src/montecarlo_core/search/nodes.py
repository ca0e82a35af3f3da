"""What every search shares: its form of positions and moves, its answers and its randomness."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.common.bits import mask_of, members
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import quoted
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.tables import MAX_CARDS, RuleTables
from montecarlo_core.rules.views import face_down

DEAD, WON, STOPPED = 0, 1, 2

# A move is the bit mask of the slots that it empties, so a deal is the empty mask. The slots are
# the layout's places, and then the tops of the stock and the waste.
DEAL = 0

# A search starts over in a new move order after this many nodes, and each attempt is an
# eighth longer than the last. Proven dead ends are kept, so the search stays exact.
FIRST_ATTEMPT = 100
ATTEMPT_GROWTH_SHIFT = 3

DRAND48_MULTIPLIER, DRAND48_INCREMENT, DRAND48_MASK = 0x5DEECE66D, 11, 2**48 - 1


class Node(NamedTuple):
    """A position with each card reduced to its kind.

    Turning cards keeps their order, so the waste and the stock are one sequence here: the first
    `turned` cards of `stock` lie on the waste, and a deal only changes that number.
    """

    cells: bytes
    stock: bytes
    removed_since_deal: bool = False
    turned: int = 0
    redeals: int = 0


class Found(NamedTuple):
    outcome: int
    nodes: int
    moves: list[int]


class Drand48:
    """Random numbers by a method that is simple enough for both engines to compute alike."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, count: int) -> int:
        self._state = (self._state * DRAND48_MULTIPLIER + DRAND48_INCREMENT) & DRAND48_MASK
        return (self._state >> 16) * count >> 32


def node_of(tables: RuleTables, position: Position) -> Node:
    if not isinstance(position, Position):
        raise wrong_type("position", "a Position, such as rules.deal(seed) gives", position)
    return _node(tables, position, position.stock)


def node_of_view(tables: RuleTables, view: View) -> Node:
    """The unseen cards go to the bottom of the stock, in their sorted order.

    A card that lies face down is among them, and its cell looks empty.
    """
    if not isinstance(view, View):
        raise wrong_type("view", "a View, from rules.view(position)", view)
    if view.unknown != face_down(tables, view):
        raise InputError("a search needs every face-up card, and this view has unknown ones")
    return _node(tables, view, (*view.stock, *view.unseen))


def encode_move(tables: RuleTables, move: Move) -> int:
    return mask_of(map(tables.slot, move.cells))


def decode_move(tables: RuleTables, move: int) -> Move:
    return Move(tuple([tables.cells[slot] for slot in members(move)]))


def _node(tables: RuleTables, state: Position | View, stock: Sequence[Card]) -> Node:
    piles = (*state.waste, *stock)
    _check_fits(tables, state, piles)
    try:
        cells = bytes([0 if card is None else tables.kinds[card] for card in state.cells])
        kinds = bytes([tables.kinds[card] for card in piles])
    except KeyError as error:
        stranger = quoted(error.args[0])
        raise InputError(f"the position holds {stranger}, which is no card of this deck") from None
    removed = bool(state.removed_since_deal) and not tables.auto_refill
    return Node(cells, kinds, removed, len(state.waste), state.redeals)


def _check_fits(tables: RuleTables, state: Position | View, piles: Sequence[Card]) -> None:
    """Anyone can build a position, and the kernel does not check the bounds of its arrays."""
    size = len(tables.neighbours)
    if len(state.cells) != size:
        raise InputError(f"the position has {len(state.cells)} cells, and these rules have {size}")
    face_down_cards = len(state.unknown) if isinstance(state, View) else 0  # counted in `piles`
    if size + len(piles) - face_down_cards > MAX_CARDS:
        raise InputError(f"the position has more than the limit of {MAX_CARDS} cards")
    if (state.waste and not tables.passes) or state.redeals not in range(tables.passes or 1):
        raise InputError("the position has a waste or a pass that these rules do not allow")
    if tables.groups and (extra := _surplus((*state.cells, *piles), tables.deck)):
        raise InputError(f"the position holds {quoted(extra[0])} more often than this deck does")


def _surplus(cards: Iterable[Card | None], deck: Iterable[Card]) -> list[Card]:
    return list(Counter(filter(None, cards)) - Counter(deck))
