"""Find the legal moves under rules whose functions are asked during play."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from montecarlo_core.common.bits import mask_of
from montecarlo_core.common.errors import InvalidRules
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.legal import LegalMoves, filled_places
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.views import board_of, shows_hidden_card


def legal_moves_under(tables: RuleTables) -> LegalMoves:
    return BoardMoves(tables) if tables.has_functions else LegalMoves(tables)


class BoardMoves(LegalMoves):
    """The moves that `finds` gives, or else those of the tables, as far as `joins` allows them."""

    def __init__(self, tables: RuleTables) -> None:
        super().__init__(tables)
        # Drawing one screen asks about the same position many times.
        self._recent = lru_cache(maxsize=2)(self._ask)

    def moves(self, position: Position) -> tuple[Move, ...]:
        return self._recent(position)

    def allows(self, position: Position, move: Move) -> bool:
        return move in self.moves(position)

    def _ask(self, position: Position) -> tuple[Move, ...]:
        tables = self.tables
        if self.is_won(position) or shows_hidden_card(tables, position):
            return ()
        moves, board = super().moves(position), board_of(tables, position)
        if tables.finds:
            filled = filled_places(position)
            found = sorted(sorted(map(tables.slot, cells)) for cells in tables.finds(board))
            moves = (*(self._move(s) for s in found if self._can_take(s, filled)), *moves)
        if joins := tables.joins:
            moves = tuple(m for m in moves if all(joins(board, *two) for two in self._twos(m)))
            if joins.asks_twice and board != board_of(tables, position):  # all pairs share it
                raise joins.blamed(InvalidRules("it changed the board; it may only change a copy"))
        return moves

    def _can_take(self, slots: Sequence[int], filled: int) -> bool:
        """Whether some cards are free and touch."""
        covers = self.tables.covers
        if self.tables.overlap and len(slots) == 2:
            filled &= ~mask_of(slots)
        is_covered = any(covers[slot] & filled for slot in slots if slot < len(covers))
        return not is_covered and self._all_touch(slots)

    def _twos(self, move: Move) -> Iterator[tuple[Cell, Cell]]:
        """Each two cells of a move, in dealing order. A pile's top card is near every other."""
        layout = self.tables.layout
        return combinations(sorted(filter(layout.__contains__, move.cells), key=layout.index), 2)
