"""What is so in every line of play, found the slow and obvious way."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from montecarlo_core import Status


class Lines(NamedTuple):
    """`ends` has the last position of every line, and `leaving` each card that some move takes."""

    can_win: bool
    longest: int
    ends: frozenset
    leaving: frozenset
    random_wins: float


def follower(rules):
    """A function from a position to its `Lines`, which remembers what it has found."""

    @cache
    def lines(position):
        moves = rules.moves(position)
        if not moves:
            is_won = rules.status(position) is Status.WON
            return Lines(is_won, 0, frozenset([position]), frozenset(), float(is_won))
        ahead = [lines(rules.play(position, move)) for move in moves]
        taken = frozenset(card for move in moves for card in rules.cards(position, move))
        return Lines(
            any(each.can_win for each in ahead),
            1 + max(each.longest for each in ahead),
            frozenset().union(*(each.ends for each in ahead)),
            taken.union(*(each.leaving for each in ahead)),
            sum(each.random_wins for each in ahead) / len(ahead),
        )

    return lines


def cards_of(position):
    return Counter(filter(None, (*position.cells, *position.stock, *position.waste)))


def after_line(rules, position, moves):
    for move in moves:
        position = rules.play(position, move)
    return position
