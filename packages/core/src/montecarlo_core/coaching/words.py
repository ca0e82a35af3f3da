"""Small phrases that the coach's sentences share."""

from collections.abc import Iterable
from typing import NamedTuple

from montecarlo_core.notation.naming import move_name
from montecarlo_core.rules.cards import Card, rank_label
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.words.printing import series

_SMALL_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"


class Names(NamedTuple):
    """Names the moves and the cards of one position. `typed` and `suits` are as in `move_name`."""

    rules: Rules
    position: Position | View
    typed: bool = False
    suits: bool = True

    def move(self, move: Move) -> str:
        return move_name(self.rules, self.position, move, typed=self.typed, suits=self.suits)

    def cards(self, cards: Iterable[Card]) -> str:
        return series(card.label if self.suits else rank_label(card.rank) for card in cards)


def spelled(count: int, noun: str) -> str:
    """A count as in running text.

    >>> spelled(0, "pair"), spelled(1, "pair"), spelled(3, "move"), spelled(14, "card")
    ('no pair', 'one pair', 'three moves', '14 cards')
    """
    words = _SMALL_NUMBERS.split()
    return f"{words[count] if count < len(words) else count} {noun}{'s' * (count > 1)}"
