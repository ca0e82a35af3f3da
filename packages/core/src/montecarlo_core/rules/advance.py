"""What a legal move does: the position after it, and how each card gets there."""

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import STOCK, WASTE
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Journey, Position
from montecarlo_core.rules.refill import paths, refill_cards
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.views import face_down


def advance(tables: RuleTables, position: Position, move: Move) -> Position:
    """The position after a move that is known to be legal."""
    stock, waste, redeals = position.stock, position.waste, position.redeals
    cells = _without_move(tables, position, move)
    waits_for_deal = not (tables.auto_refill or move.is_deal)
    if tables.steps and not waits_for_deal:
        stock = stock[refill_cards(tables, cells, stock) :]
    if tables.passes:
        if not move.is_deal:
            stock = stock[1:] if STOCK in move.cells else stock
            waste = waste[:-1] if WASTE in move.cells else waste
        elif stock:
            stock, waste = stock[tables.turn :], waste + stock[: tables.turn]
        else:
            stock, waste, redeals = waste, (), redeals + 1
    return Position(
        tuple(cells), stock, waits_for_deal, waste, redeals, tables.layout, tables.faces
    )


def journeys(tables: RuleTables, position: Position, move: Move) -> tuple[Journey, ...]:
    """The path of each card that shows on the layout after a legal move, or that the move turns."""
    cells = _without_move(tables, position, move)
    if move.is_deal or tables.auto_refill:
        visited = paths(tables, cells, position.stock)
    else:
        visited = {index + 1: [index] for index in range(len(cells))}
    hidden = set(map(tables.slot, face_down(tables, advance(tables, position, move))))
    on_layout = tuple(
        Journey(card, tuple(tables.cells[i] for i in visited[number]), number > len(cells))
        for number, card in enumerate((*cells, *position.stock), 1)
        if card is not None and number in visited and visited[number][-1] not in hidden
    )
    return on_layout + _turned(tables, position) if move.is_deal and tables.passes else on_layout


def _turned(tables: RuleTables, position: Position) -> tuple[Journey, ...]:
    if turned := position.stock[: tables.turn]:
        return tuple(Journey(card, (STOCK, WASTE), False) for card in turned)
    # One card stands for the whole waste. A face-down stock must not show its new top card.
    return (Journey(position.waste[-1 if tables.face_down else 0], (WASTE, STOCK), False),)


def _without_move(tables: RuleTables, position: Position, move: Move) -> list[Card | None]:
    """The layout's cards, with those of a move taken off."""
    cells, slots = list(position.cells), tables.slots
    for cell in move.cells:
        if (slot := slots[cell]) < len(cells):
            cells[slot] = None
    return cells
