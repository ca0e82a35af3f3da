"""A plugin as it ran under 1.3.0, with policies that see the board and cards of its own.

Never change this file: it stands for plugins that their authors no longer touch.
"""

from itertools import pairwise

from montecarlo_core import (
    JOKER,
    STANDARD_DECK,
    Adjacency,
    Face,
    Fill,
    Grid,
    Pairing,
    Rearrange,
    Refill,
    Slide,
    Strategy,
    Variant,
    hookimpl,
)

LOW = [card for card in STANDARD_DECK if card.rank <= 5]


def neighbours_of_one_suit(board):
    for (a, first), (b, second) in pairwise(board.cards.items()):
        if first.suit == second.suit:
            yield a, b


@hookimpl
def montecarlo_adjacencies():
    def joins(board, a, b):
        return a.row == b.row or board.cards[a].rank > 2

    yield Adjacency("high-or-level", "in one row, or above 2", lambda *_: True, joins=joins)


@hookimpl
def montecarlo_pairings():
    yield Pairing("next-of-suit", "two of a suit in a row", finds=neighbours_of_one_suit)


@hookimpl
def montecarlo_refills():
    def steps(grid):
        top = Rearrange(grid.cells[: grid.cols], lambda cards: cards[::-1])
        return [Slide(grid.cells), top, Fill(grid.cells)]

    yield Refill("mirror", "the top row is reversed", steps)


@hookimpl
def montecarlo_variants():
    faces = {card: Face(str(card.rank), colour="blue") for card in LOW}
    yield Variant("level", "Level", Grid(3, 3), LOW, "high-or-level", refill="mirror", faces=faces)
    deck = [*LOW, JOKER, JOKER]
    yield Variant("next", "Next", Grid(3, 4), deck, "anywhere", "next-of-suit", leftover=2)


@hookimpl
def montecarlo_strategies():
    yield Strategy("lookahead", "takes the last move", lambda rules, view, rng: view.moves[-1])
