"""How the coach's sentences name moves, cards and shares."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import NamedTuple

from montecarlo_core.common.phrases import Phrase, percent, series
from montecarlo_core.notation.naming import move_name
from montecarlo_core.rules.cards import Card, rank_label
from montecarlo_core.rules.faces import SUIT_NAMES
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.words.ranks import suit_matters, whole_ranks

_MOST_RANKS, _MOST_LABELS = 6, 8  # in a list that can still be read


class Names(NamedTuple):
    """Names the moves and the cards of one position. `typed` and `suits` are as in `move_name`."""

    rules: Rules
    position: Position | View
    typed: bool = False
    suits: bool = True

    def move(self, move: Move) -> str:
        """Its cells are named too where another legal move takes cards that look the same."""
        name = partial(move_name, self.rules, self.position, suits=self.suits)
        if move.is_deal:
            # Translators: the label of a button, such as Deal, in the middle of a sentence.
            return Phrase("“{button}”", button=name(move, typed=self.typed))
        twins = sum(name(other) == name(move) for other in self.rules.moves(self.position))
        return name(move, typed=self.typed or twins > 1)

    def card(self, card: Card) -> str:
        return self.rules.face(card).label if self.suits else rank_label(card.rank)

    def cards(self, cards: Iterable[Card]) -> str:
        return series(map(self.card, cards))

    def kinds(self, cards: Collection[Card]) -> str | None:
        """Words for these cards and all that play like them: "clubs", say, or "5s and 8s".

        None if there are too many kinds to name.
        """
        tables = tables_of(self.rules)
        kinds = {tables.kinds[card] for card in cards}
        alike = sorted(card for card, kind in tables.kinds.items() if kind in kinds)
        suits = {card.suit for card in alike}
        leaving = (card for card, kind in tables.kinds.items() if tables.can_leave(kind))
        fills_suits = len(alike) == sum(card.suit in suits for card in leaving)
        if fills_suits and suit_matters(tables) and not tables.faces and None not in suits:
            return series(name for suit, name in SUIT_NAMES.items() if suit in suits)
        if ranks := whole_ranks(tables, alike):
            return ranks if len({card.rank for card in alike}) <= _MOST_RANKS else None
        labels = dict.fromkeys(map(self.card, sorted(cards)))
        return series(labels) if len(labels) <= _MOST_LABELS else None


def range_in_words(low: float, high: float) -> str:
    """Two shares, or one if they read alike."""
    least, most = percent(low), percent(high)
    return least if least == most else Phrase("{low} to {high}", low=least, high=most)
