"""Positions of any game at all, for rules that no shortcut is known to suit."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

from montecarlo_core.rules.advance import advance
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, advance_of, is_won_of, moves_of, tables_of
from montecarlo_core.search.depth_first import Space
from montecarlo_core.search.nodes import decode_move, encode_move

_UNCHECKED_IN_A_ROW = 15


class PlainSpace(Space[Position]):
    """It asks the rules for everything, and takes no two cards for alike."""

    node_cost = 20  # about how many nodes of the other searches take as long as one of these

    def __init__(self, rules: Rules) -> None:
        self._tables = tables_of(rules)
        self._is_won = is_won_of(rules)
        # The checked forms ask a policy twice. Using them now and then costs little, and still
        # soon shows up a policy whose answers vary, which would make the verdict meaningless.
        self._moves = cycle([*[moves_of(rules)] * _UNCHECKED_IN_A_ROW, rules.moves])
        checked_advance: Callable[[Position, Move], Position] = partial(advance, self._tables)
        self._advance = cycle([*[advance_of(rules)] * _UNCHECKED_IN_A_ROW, checked_advance])
        cards: list[Card | None] = [None, *self._tables.kinds]
        self._number = {card: number for number, card in enumerate(cards)}.__getitem__

    def is_won(self, state: Position) -> bool:
        return self._is_won(state)

    def key(self, state: Position) -> bytes:
        """The whole position, in a tenth of the memory."""
        cards = bytes(map(self._number, state.cells + state.waste + state.stock))
        return cards + bytes((len(state.waste), state.redeals, state.removed_since_deal))

    def moves(self, state: Position) -> list[int]:
        return [encode_move(self._tables, move) for move in next(self._moves)(state)]

    def after(self, state: Position, move: int) -> Position:
        return next(self._advance)(state, decode_move(self._tables, move))
