"""The state of a game, whole or as a player sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.faces import Face
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.layout import Layout
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.printing import PrintsAsBoard


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, init=False)
class Position(PrintsAsBoard):
    """The layout's cards in dealing order, with None for a gap, and the stock, next card first.

    The waste's top card is its last, and `redeals` counts the times it was turned back over.
    """

    cells: tuple[Card | None, ...]
    stock: tuple[Card, ...]
    removed_since_deal: bool = False
    waste: tuple[Card, ...] = ()
    redeals: int = 0
    _layout: Layout | None = field(default=None, compare=False, repr=False)  # for printing
    _faces: Mapping[Card, Face] | None = field(default=None, compare=False, repr=False)

    # A frozen dataclass's own __init__ takes several times as long, and runs on every move.
    def __init__(
        self,
        cells: tuple[Card | None, ...],
        stock: tuple[Card, ...],
        removed_since_deal: bool = False,
        waste: tuple[Card, ...] = (),
        redeals: int = 0,
        _layout: Layout | None = None,
        _faces: Mapping[Card, Face] | None = None,
    ) -> None:
        fields = self.__dict__
        fields["cells"] = cells
        fields["stock"] = stock
        fields["removed_since_deal"] = removed_since_deal
        fields["waste"] = waste
        fields["redeals"] = redeals
        fields["_layout"] = _layout
        fields["_faces"] = _faces

    @property
    def left(self) -> int:
        """How many cards remain: on the layout, in the stock and in the waste."""
        return sum(map(bool, self.cells)) + len(self.stock) + len(self.waste)


@dataclass(frozen=True, init=False)
class View(PrintsAsBoard):
    """What a person can know: the cards seen so far, the others sorted, and the legal moves.

    `stock` holds the stock's cards whose order is known, from the top; the `unseen` follow in
    some order. The cells in `unknown` hold unseen cards too: those that lie face down, and in a
    view from `Rules.after` the new ones. There it names WASTE once for each unseen card that was
    turned, and those lie on top of `waste`.
    """

    cells: tuple[Card | None, ...]
    unseen: tuple[Card, ...]
    moves: tuple[Move, ...]
    removed_since_deal: bool = False
    waste: tuple[Card, ...] = ()
    redeals: int = 0
    stock: tuple[Card, ...] = ()
    unknown: tuple[Cell, ...] = ()
    _layout: Layout | None = field(default=None, compare=False, repr=False)  # for printing
    _faces: Mapping[Card, Face] | None = field(default=None, compare=False, repr=False)

    # Written out for speed, as in Position.
    def __init__(
        self,
        cells: tuple[Card | None, ...],
        unseen: tuple[Card, ...],
        moves: tuple[Move, ...],
        removed_since_deal: bool = False,
        waste: tuple[Card, ...] = (),
        redeals: int = 0,
        stock: tuple[Card, ...] = (),
        unknown: tuple[Cell, ...] = (),
        _layout: Layout | None = None,
        _faces: Mapping[Card, Face] | None = None,
    ) -> None:
        fields = self.__dict__
        fields["cells"] = cells
        fields["unseen"] = unseen
        fields["moves"] = moves
        fields["removed_since_deal"] = removed_since_deal
        fields["waste"] = waste
        fields["redeals"] = redeals
        fields["stock"] = stock
        fields["unknown"] = unknown
        fields["_layout"] = _layout
        fields["_faces"] = _faces

    @property
    def left(self) -> int:
        """How many cards remain, seen or not."""
        piles = len(self.unseen) + len(self.stock) + len(self.waste)
        return sum(map(bool, self.cells)) + piles

    def _hidden(self) -> tuple[tuple[Cell, ...], int]:
        return self.unknown, len(self.unseen)


@dataclass(frozen=True, slots=True)
class Journey:
    """The cells that a card passes through during a move; the last is where it lands.

    A card from the stock enters the layout at the first cell of its path.
    """

    card: Card
    path: tuple[Cell, ...]
    from_stock: bool
