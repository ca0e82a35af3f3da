"""Every line of play from a position, where there are few enough to follow them all.

This uses nothing but `Rules`, so what it finds does not depend on the solver.
"""

from collections import Counter
from fractions import Fraction
from functools import cached_property

from montecarlo_core.coaching.tips import order_never_matters
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import STOCK
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, advance_of, is_won_of, moves_of, tables_of
from montecarlo_core.search.engine import Cancel

_POSITIONS_BETWEEN_CHECKS = 64
_MOST_MOVES_FOR_A_CERTAIN_WIN = 3000  # so few that it can be asked after every move
_COST_WITH_FUNCTIONS = 5  # a move counts as so many where a plugin's code must be asked for it


class Futures:
    """The positions that can be reached from the first one, and the moves between them.

    `exits` has each position's legal moves, with the index of the position that each leads to.
    """

    def __init__(
        self, rules: Rules, positions: list[Position], exits: list[list[tuple[Move, int]]]
    ) -> None:
        self._rules, self._positions, self._exits = rules, positions, exits
        self.cost = sum(map(len, exits)) * move_cost(rules)  # its part of a budget for `explore`

    @property
    def can_win(self) -> bool:
        return self._fewest_left[0] == 0

    @property
    def fewest_left(self) -> int:
        """The cards that even the best line leaves: in the layout, if only that must be cleared."""
        return self._fewest_left[0]

    def best_line(self) -> tuple[Move, ...]:
        """Moves to the end of the game that win, or else leave the fewest cards."""
        line, index = [], 0
        while exits := self._exits[index]:
            move, index = min(exits, key=lambda each: self._fewest_left[each[1]])
            line.append(move)
        return tuple(line)

    def most_moves(self) -> int:
        """The length of the longest line."""
        lengths = [0] * len(self._positions)
        for index in self._last_to_first:
            lengths[index] = max((lengths[to] + 1 for _, to in self._exits[index]), default=0)
        return lengths[0]

    def stranded(self) -> tuple[Card, ...]:
        """The cards that leave in no line. With two decks, that must be so of both copies."""
        cards = cards_of(self._positions[0])
        copies = Counter(cards)
        for position, exits in zip(self._positions, self._exits, strict=True):
            if cards and not exits:
                staying = Counter(cards_of(position))
                cards = [card for card in cards if staying[card] == copies[card]]
        return tuple(cards)

    def random_wins(self) -> Fraction:
        """The exact chance of winning for a player who picks among the legal moves at random."""
        chances = [Fraction(0)] * len(self._positions)
        for index in self._last_to_first:
            if self._fewest_left[index] == 0:
                ahead = [chances[to] for _, to in self._exits[index]] or [Fraction(1)]
                chances[index] = sum(filter(None, ahead), Fraction(0)) / len(ahead)
        return chances[0]

    @cached_property
    def _last_to_first(self) -> list[int]:
        """The indexes, each after all those that it leads to.

        A move takes cards, or turns the waste back, or shortens the stock, or closes gaps.
        """

        def time_left(index: int) -> tuple[int, int, int, bool]:
            at = self._positions[index]
            return at.left, -at.redeals, len(at.stock), at.removed_since_deal

        return sorted(range(len(self._positions)), key=time_left)

    @cached_property
    def _fewest_left(self) -> list[int]:
        """For each position; 0 stands for a win, even in a game in which some cards stay."""
        only_layout, fewest = tables_of(self._rules).layout_goal, [0] * len(self._positions)
        for index in self._last_to_first:
            position = self._positions[index]
            if exits := self._exits[index]:
                fewest[index] = min([fewest[to] for _, to in exits])
            elif not is_won_of(self._rules)(position):
                fewest[index] = sum(map(bool, position.cells)) if only_layout else position.left
        return fewest


def explore(
    rules: Rules, start: Position, most_moves: int, cancel: Cancel | None = None
) -> Futures | None:
    """None if the positions have more than `most_moves` legal moves in all, or if cancelled."""
    moves_at, advance, cost = moves_of(rules), advance_of(rules), move_cost(rules)
    positions, indexes, exits = [start], {start: 0}, []
    for count, position in enumerate(positions):  # the list grows as it is read
        moves = moves_at(position)
        most_moves -= len(moves) * cost
        if most_moves < 0 or (cancel and not count % _POSITIONS_BETWEEN_CHECKS and cancel()):
            return None
        own = []
        for move in moves:
            after = advance(position, move)
            index = indexes.setdefault(after, len(positions))
            if index == len(positions):
                positions.append(after)
            own.append((move, index))
        exits.append(own)
    return Futures(rules, positions, exits)


def certain_win(rules: Rules, position: Position) -> tuple[Move, ...]:
    """Moves that finish the game, if every card shows and every order of moves is proven to win.

    It goes deep first, since in most positions the very first line gets stuck.
    """
    if not every_card_shows(rules, position):
        return ()
    choices = 1 if order_never_matters(tables_of(rules)) else None
    moves_at, advance, is_won = moves_of(rules), advance_of(rules), is_won_of(rules)
    waiting, seen = [position], {position}
    moves_left = _MOST_MOVES_FOR_A_CERTAIN_WIN // move_cost(rules)
    while waiting:
        moves = moves_at(at := waiting.pop())[:choices]
        moves_left -= len(moves)
        if moves_left < 0 or not (moves or is_won(at)):
            return ()
        for move in moves:
            if (after := advance(at, move)) not in seen:
                seen.add(after)
                waiting.append(after)
    return first_moves(rules, position)


def every_card_shows(rules: Rules, position: Position) -> bool:
    is_buried = len(position.stock) > bool(rules.card_at(position, STOCK)) or position.waste[1:]
    return not (is_buried or rules.face_down(position))


def move_cost(rules: Rules) -> int:
    return _COST_WITH_FUNCTIONS if tables_of(rules).has_functions else 1


def first_moves(rules: Rules, position: Position) -> tuple[Move, ...]:
    """The first legal move each time, to the end of the game."""
    line = []
    while moves := rules.moves(position):
        line.append(moves[0])
        position = rules.play(position, moves[0])
    return tuple(line)


def cards_of(position: Position) -> list[Card]:
    return [*filter(None, position.cells), *position.stock, *position.waste]
