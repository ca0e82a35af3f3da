"""One deal as bit masks, so that a position is just two numbers.

The cards are numbered: first the layout's places, then the waste and the stock in the order in
which they are turned. A position is the mask of the cards that are `left`, and a `time`.

The time says how far the stock has been turned. Its high byte counts the redeals, and its low
byte is the *boundary*: the number of the waste's top card plus one, or 0 if the waste is empty.
"""

from functools import cached_property

from montecarlo_core.common.bits import members
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.search.nodes import DEAL, Node
from montecarlo_core.search.shape import Shape

ONE_PASS = 256  # what a redeal adds to the time; it is more than any boundary


class DealMasks:
    """The rules' facts about kinds and places, restated for the cards of one deal."""

    def __init__(self, tables: RuleTables, shape: Shape, node: Node) -> None:
        self.tables, self.shape, self.size = tables, shape, len(node.cells)
        self.kinds = node.cells + node.stock
        self._of_kind = of_kind = [0] * len(tables.partners)
        for card, kind in enumerate(self.kinds):
            of_kind[kind] |= 1 << card

        of_kinds = self._of_kinds
        self.places = (1 << self.size) - 1
        self.every = (1 << len(self.kinds)) - 1 ^ of_kind[0]
        self.piles = self.every & ~self.places
        self.alone = of_kinds(tables.alone)
        self.must_leave = of_kinds(shape.leaving) & (self.places if tables.layout_goal else -1)
        self.must_pair = self.must_leave & of_kinds(shape.only_in_pairs)
        self.to_match = self.must_pair & of_kinds(shape.to_match)
        self.subgames = [of_kinds(kinds) for kinds in shape.subgames]
        self.time = node.redeals * ONE_PASS + (node.turned and self.size + node.turned)

        # For each card, those that it could ever pair with, and those that it could ever leave
        # with, in a pair or in a group.
        from_piles = self.places if tables.face_down else self.every
        reach = [places | self.piles for places in shape.free_with]
        reach += [from_piles & ~(1 << card) for card in members(self.piles)]
        partners, company = (list(map(of_kinds, rows)) for rows in (tables.partners, shape.company))
        self.partners = [partners[kind] & r for kind, r in zip(self.kinds, reach, strict=True)]
        self.company = [company[kind] & r for kind, r in zip(self.kinds, reach, strict=True)]

    @cached_property
    def large_subgames(self) -> list[int]:
        """Few searches are long enough to need these."""
        return [self._of_kinds(kinds) for kinds in self.shape.large_subgames]

    def _of_kinds(self, kinds: int) -> int:
        return sum(self._of_kind[kind] for kind in members(kinds))

    def waste(self, left: int, time: int) -> int:
        return left & self.piles & (1 << time % ONE_PASS) - 1

    def time_with(self, left: int, time: int) -> int:
        """The same moment once only these cards are left, which may change the waste's top card."""
        return time - time % ONE_PASS + self.waste(left, time).bit_length()

    def as_slots(self, taken: int, time: int) -> int:
        """A move's cards as the slots that they are taken from at this time."""
        from_waste = self.waste(taken, time)
        from_stock = taken & self.piles & ~from_waste
        return (
            taken & self.places | bool(from_stock) << self.size | bool(from_waste) << self.size + 1
        )

    def after_slots(self, move: int) -> tuple[int, int]:
        """The position after a first move, which is given as a mask of slots."""
        stock_length = self.piles.bit_count()
        turned, redeals = self.waste(self.every, self.time).bit_count(), self.time // ONE_PASS
        if move == DEAL:
            turned, redeals = turn_stock(stock_length, turned, redeals, self.tables.turn)
        from_stock, from_waste = move >> self.size & 1, move >> self.size + 1
        boundary = self.size + turned
        left = self.every ^ (move & self.places | (2 * from_stock + from_waste) << boundary - 1)
        return left, self.time_with(left, redeals * ONE_PASS + boundary)


def turn_stock(length: int, turned: int, redeals: int, turn: int) -> tuple[int, int]:
    """How many of the piles' `length` cards lie on the waste after a deal, and the redeals."""
    return (min(turned + turn, length), redeals) if turned < length else (0, redeals + 1)
