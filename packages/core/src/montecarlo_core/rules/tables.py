"""Some rules as data: the answers of their policies, and any that must be asked during play."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from montecarlo_core.common.bits import mask_of
from montecarlo_core.rules.asking import PolicyFunction
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.faces import Face, standard_face
from montecarlo_core.rules.grid import STOCK, WASTE, Cell, Grid
from montecarlo_core.rules.layout import Layout
from montecarlo_core.rules.moves import MAX_MOVE_CELLS
from montecarlo_core.rules.policies import Cards

MAX_CARDS = 208


class RefillStep(NamedTuple):
    fills: bool
    cells: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class RuleTables:
    """Places are indexes in dealing order, and sets of places or kinds are bit masks.

    Cards that leave alike share a *kind*, numbered from 1; kind 0 is a gap. A *slot* is a
    place, or one of two more numbers for the top cards of the stock and of the waste. Where
    there is a waste, those two are free, and neighbours of every slot.

    Functions make the tables less than the whole truth. `joins` forbids some of the moves that
    they allow, `finds` leaves partners and groups empty, a step with an order is no slide, and
    cards of one kind may play differently. Whatever reasons from the tables asks `fits_kernel`.
    """

    grid: Grid | Layout  # what the policies are given
    layout: Layout
    deck: tuple[Card, ...]
    neighbours: tuple[int, ...]  # for each place, those that it touches
    covers: tuple[int, ...]  # for each place, all that lie over it, directly or not
    # For each place, the earlier places whose ranks the deal avoids. Empty if no place has any.
    avoid_rank_of: tuple[int, ...]
    kinds: dict[Card, int]
    partners: tuple[int, ...]  # for each kind, those that it pairs with
    alone: int  # the kinds that leave alone
    groups: tuple[tuple[int, ...], ...]  # sorted sets of three or more kinds; all must touch
    most_moves: int  # no position has more legal moves
    steps: tuple[RefillStep, ...]
    auto_refill: bool
    passes: int  # 0 without a waste
    layout_goal: bool  # cards in the stock and the waste need not leave
    face_down: bool  # the stock's top card neither shows nor plays
    turn: int  # how many cards `deal` turns onto the waste
    overlap: bool  # a card may pair with the only card that covers it, if their places touch
    leftover: int  # if not 0, the game is won with at most this many cards left
    hides_covered: bool  # a card of the layout shows only while it is free
    faces: dict[Card, Face]  # only the game's own
    joins: PolicyFunction[bool] | None
    finds: PolicyFunction[set[frozenset[Cell]]] | None
    orders: dict[int, PolicyFunction[Cards]]  # for each Rearrange, by its index in `steps`

    @property
    def has_functions(self) -> bool:
        return bool(self.joins or self.finds or self.orders)

    @property
    def fits_kernel(self) -> bool:
        """Whether the tables alone say what is legal, and every card that can leave must."""
        return not (self.has_functions or self.leftover)

    def asking_once(self) -> "RuleTables":
        """The same rules for a search, which has no time to ask each function twice."""
        return replace(
            self,
            joins=self.joins and replace(self.joins, asks_twice=False),
            finds=self.finds and replace(self.finds, asks_twice=False),
            orders={at: replace(order, asks_twice=False) for at, order in self.orders.items()},
        )

    def face(self, card: Card) -> Face:
        return self.faces.get(card) or standard_face(card)

    @property
    def stock_size(self) -> int:
        """How many cards are not laid out at the start."""
        return len(self.deck) - len(self.covers)

    @cached_property
    def all_touch(self) -> bool:
        """Whether every place touches every other, so that distance never matters."""
        return all(near.bit_count() == len(self.neighbours) - 1 for near in self.neighbours)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The cell of each slot."""
        return (*self.layout.cells, STOCK, WASTE)

    @cached_property
    def slots(self) -> dict[Cell, int]:
        return {cell: slot for slot, cell in enumerate(self.cells)}

    def slot(self, cell: Cell) -> int:
        return self.slots[cell]

    def has_cell(self, cell: Cell) -> bool:
        return cell in (self.slots if self.passes else self.layout)

    def touch(self, first: int, second: int) -> bool:
        """Whether two slots are close enough for their cards to leave together."""
        on_a_pile = max(first, second) >= len(self.neighbours)
        return on_a_pile or bool(self.neighbours[first] >> second & 1)

    def can_leave(self, kind: int) -> bool:
        return self.has_company(kind) or bool(self.alone >> kind & 1)

    def has_company(self, kind: int) -> bool:
        """Whether a card of this kind can leave together with others."""
        return bool(self.finds or self.partners[kind] or self._grouped >> kind & 1)

    def match(self, first: Card, second: Card) -> bool:
        return bool(self.partners[self.kinds[first]] >> self.kinds[second] & 1)

    def leaves_alone(self, card: Card) -> bool:
        return bool(self.alone >> self.kinds[card] & 1)

    @cached_property
    def largest_move(self) -> int:
        """The most cards that one move can take."""
        return MAX_MOVE_CELLS if self.finds else max(map(len, self.groups), default=2)

    @cached_property
    def _grouped(self) -> int:
        return mask_of(kind for group in self.groups for kind in group)
