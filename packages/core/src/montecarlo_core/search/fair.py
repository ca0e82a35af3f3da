"""A player that sees only what a person sees.

It shuffles the unseen cards many times, solves each shuffle after each legal move, and
plays the move that keeps the most of them winnable. Result files hold its games, so it must
go on choosing the same moves.
"""

import zlib
from math import sqrt

from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import View
from montecarlo_core.search.budgets import nodes_of_effort
from montecarlo_core.search.engine import Engine, Verdict
from montecarlo_core.search.nodes import node_of_view
from montecarlo_core.search.sampling import Sampler, Tally, possible_position, unseen_cards_matter

DEFAULT_EFFORT = 400
HINT_EFFORT = 60  # a hint runs in Python, and someone is waiting for it
_NODES_PER_SAMPLE = 2000
_CLEARLY_BEHIND = 1.8  # standard errors
# Divided by the square root of the budget, this is the smallest gain in a move's chance that is
# worth more samples: half a percent at the default effort.
_TOO_CLOSE_TO_MATTER = 3.0


def choose_fairly(engine: Engine, view: View, effort: float) -> tuple[Move, Verdict]:
    """The best-looking move, spending about `effort` thousand nodes.

    The verdict is known only when the order of the stock can no longer matter.
    """
    budget = nodes_of_effort(effort)
    node = node_of_view(engine.tables, view)
    if not unseen_cards_matter(engine, view):
        solution = engine.solve(possible_position(engine.rules, view), budget)
        return (solution.moves or view.moves)[0], solution.verdict
    if len(view.moves) == 1:
        return view.moves[0], Verdict.UNKNOWN

    def could_overtake(own: Tally, leader: Tally) -> bool:
        ahead, behind = _shuffles_ahead(own, leader), _shuffles_ahead(leader, own)
        best_case = (ahead - behind + _CLEARLY_BEHIND * sqrt(ahead + behind + 1)) / own.samples
        return best_case > _TOO_CLOSE_TO_MATTER / sqrt(budget)

    per_sample = min(_NODES_PER_SAMPLE, budget // 20)
    sampler = Sampler(engine, view, per_sample, node.cells, zlib.crc32(node.cells))
    for leader, runners in sampler.race(list(sampler.tallies.values()), could_overtake):
        best = leader.move
        if len(runners) == 1 or sampler.nodes >= budget:
            break
    return best, Verdict.UNKNOWN


def _shuffles_ahead(own: Tally, other: Tally) -> float:
    """In how many shuffles a move did better. An undecided search lies halfway between the ends."""
    return ((own.won & ~other.won).bit_count() + (own.not_lost & ~other.not_lost).bit_count()) / 2
