"""What a person can see of a position."""

from collections.abc import Iterable
from itertools import repeat
from typing import cast

from montecarlo_core.common.bits import mask_of, members
from montecarlo_core.rules.cards import JOKER, STANDARD_DECK, Card
from montecarlo_core.rules.grid import STOCK, WASTE, Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.policies import Board
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.tables import RuleTables

# Stands in a position for a card that has not been seen. It fills its place, and matches nothing.
HIDDEN = cast(Card, object())

_SORTED_PLACE = {card: at for at, card in enumerate(sorted([JOKER, *STANDARD_DECK]))}.__getitem__


def card_at(tables: RuleTables, state: Position | View, cell: Cell) -> Card | None:
    """The card that shows at a cell, which may be STOCK or WASTE."""
    if not tables.has_cell(cell):
        return None
    if cell == STOCK:
        return state.stock[0] if state.stock and not tables.face_down else None
    if cell == WASTE:
        is_unknown = isinstance(state, View) and WASTE in state.unknown
        return state.waste[-1] if state.waste and not is_unknown else None
    card = state.cells[tables.slot(cell)]
    return None if card and tables.hides_covered and covering(tables, state, cell) else card


def face_down(tables: RuleTables, state: Position | View) -> tuple[Cell, ...]:
    """The cells of the layout whose cards lie face down."""
    if not tables.hides_covered:
        return ()
    cards = with_hidden_cards(tables, state).cells if isinstance(state, View) else state.cells
    filled = mask_of(place for place, card in enumerate(cards) if card)
    return tuple(tables.cells[place] for place in members(filled) if tables.covers[place] & filled)


def board_of(tables: RuleTables, position: Position) -> Board:
    """What a policy may see of a position."""
    places = zip(tables.layout.cells, position.cells, strict=True)
    cards = {cell: card for cell, card in places if card}
    gaps = frozenset(tables.layout.cells).difference(cards)
    for cell in face_down(tables, position):
        del cards[cell]
    cards |= {pile: top for pile in (STOCK, WASTE) if (top := card_at(tables, position, pile))}
    return Board(tables.grid, cards, gaps)


def covering(
    tables: RuleTables, state: Position | View, cell: Cell, ignoring: tuple[Cell, ...] = ()
) -> tuple[Cell, ...]:
    """The cells whose cards lie directly on this one, or if none does, those further above it."""
    layout = tables.layout
    if cell not in layout:
        return ()
    if isinstance(state, View) and state.unknown:
        state = with_hidden_cards(tables, state)
    covers = tables.covers[layout.index(cell)]
    filled = (layout.cells[index] for index in members(covers) if state.cells[index])
    over = tuple(other for other in filled if other not in ignoring)
    return tuple(other for other in layout.place(cell).covered_by if other in over) or over


def view_of(tables: RuleTables, position: Position, moves: tuple[Move, ...]) -> View:
    """The position without the order of the cards that have not been seen."""
    if position.redeals:  # every card of the stock has been through the waste
        seen = len(position.stock)
    else:
        seen = 1 if tables.passes and not tables.face_down else 0
    cells, unseen = position.cells, position.stock[seen:]
    if unknown := face_down(tables, position):
        places = list(zip(tables.layout.cells, cells, strict=True))
        unseen += tuple(card for cell, card in places if card and cell in unknown)
        cells = tuple(None if cell in unknown else card for cell, card in places)
    return View(
        cells,
        tuple(sorted(unseen, key=_SORTED_PLACE)) if unseen else (),
        moves,
        position.removed_since_deal,
        position.waste,
        position.redeals,
        position.stock[:seen],
        unknown,
        tables.layout,
        tables.faces,
    )


def with_hidden_cards(tables: RuleTables, view: View) -> Position:
    """A position to play a view's moves on, with HIDDEN for each of its unseen cards."""
    return position_of(tables, view, repeat(HIDDEN, len(view.unseen)))


def position_of(tables: RuleTables, view: View, unseen: Iterable[Card]) -> Position:
    """The position that a view is, if these cards go to its unknown cells and then to the stock."""
    cards, cells, waste = iter(unseen), list(view.cells), view.waste
    for cell in view.unknown:
        if cell == WASTE:
            waste += (next(cards),)
        elif cell != STOCK:
            cells[tables.slot(cell)] = next(cards)
    piles = (*view.stock, *cards), view.removed_since_deal, waste, view.redeals
    return Position(tuple(cells), *piles, tables.layout, tables.faces)


def shows_hidden_card(tables: RuleTables, position: Position) -> bool:
    """Whether a card lies face up that has not been seen yet."""
    if HIDDEN not in (*position.cells, *position.stock[:1], *position.waste[-1:]):
        return False
    return HIDDEN in board_of(tables, position).cards.values()


def without_hidden_cards(
    tables: RuleTables, position: Position, unseen: tuple[Card, ...], moves: tuple[Move, ...]
) -> View:
    """The reverse of `with_hidden_cards`: cells where a HIDDEN card shows become `unknown`."""
    places = zip(tables.layout.cells, position.cells, strict=True)
    unknown = [cell for cell, card in places if card is HIDDEN]
    unknown += [WASTE] * position.waste.count(HIDDEN)
    unknown += [STOCK] * (card_at(tables, position, STOCK) is HIDDEN)
    return View(
        tuple(None if card is HIDDEN else card for card in position.cells),
        unseen,
        moves,
        position.removed_since_deal,
        tuple(card for card in position.waste if card is not HIDDEN),
        position.redeals,
        tuple(card for card in position.stock if card is not HIDDEN),
        tuple(unknown),
        tables.layout,
        tables.faces,
    )
