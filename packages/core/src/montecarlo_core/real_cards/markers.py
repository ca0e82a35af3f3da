"""Follow each written card through a game's moves.

Two unknown cards look alike, so the moves are played on markers instead of cards. A marker is a
number: 1 for the first of the start's faces.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import cast

from montecarlo_core.real_cards.start import Start
from montecarlo_core.rules.advance import advance
from montecarlo_core.rules.asking import PolicyFunction
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.decks import Blank
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.policies import Cards
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, tables_of


def markers_after(rules: Rules, start: Start, moves: Sequence[Move]) -> Position:
    tables, faces = tables_of(rules), enumerate(start.faces, 1)
    markers = [None if face is Blank.GAP else cast(Card, number) for number, face in faces]
    cards, _ = start.cards(tables.deck)
    orders = {at: _for_markers(order, cards) for at, order in tables.orders.items()}
    play = partial(advance, replace(tables, orders=orders))
    return reduce(play, moves, start.position(rules, markers))


def index_of(marker: Card) -> int:
    """Which of the start's faces a marker stands for."""
    return cast(int, marker) - 1


def _for_markers(
    order: PolicyFunction[Cards], cards: Sequence[Card | None]
) -> PolicyFunction[Cards]:
    """A Rearrange that moves the markers as it would move their cards."""

    def reordered(markers: Cards) -> Cards:
        waiting = list(markers)
        beneath = [marker and cards[index_of(marker)] for marker in markers]
        moved = []
        for card in order(tuple(beneath)):
            moved.append(waiting.pop(at := beneath.index(card)))
            del beneath[at]
        return tuple(moved)

    return replace(order, function=reordered, read=lambda moved, _: moved, asks_twice=False)
