"""A player that sees only what a person sees.

It shuffles the unseen cards many times, solves each shuffle after each legal move, and
plays the move that keeps the most of them winnable.
"""

import zlib
from math import sqrt

from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import View
from montecarlo_core.search.budgets import LARGEST_BUDGET, check_effort
from montecarlo_core.search.engine import SAMPLES_PER_ROUND, Engine, Verdict
from montecarlo_core.search.nodes import Node, decode_move, encode_move, node_of_view

DEFAULT_EFFORT = 400
HINT_EFFORT = 60  # a hint runs in Python, and someone is waiting for it
_NODES_PER_EFFORT = 1000
_NODES_PER_SAMPLE = 2000
_CLEARLY_BEHIND = 1.8  # standard errors
# Divided by the square root of the budget, this is the smallest gain in a move's chance that is
# worth more samples: half a percent at the default effort.
_TOO_CLOSE_TO_MATTER = 3.0


def choose_fairly(engine: Engine, view: View, effort: int) -> tuple[Move, Verdict]:
    """The best-looking move, spending about `effort` thousand nodes.

    The verdict is known only when the order of the stock can no longer matter.
    """
    budget = min(check_effort(effort) * _NODES_PER_EFFORT, LARGEST_BUDGET)
    node = node_of_view(engine.tables, view)
    if not engine.order_matters(view):
        solution = engine.solution(engine.search(node, budget))
        return (solution.moves or view.moves)[0], solution.verdict
    moves = [encode_move(engine.tables, move) for move in view.moves]
    best = _race(engine, node, len(view.unseen), moves, budget)
    return decode_move(engine.tables, best), Verdict.UNKNOWN


def _race(engine: Engine, node: Node, unseen: int, moves: list[int], budget: int) -> int:
    """Sample in rounds, dropping moves that trail the leader on the same shuffles.

    A move's points are the set bits of one number, which has two bits for each shuffle: both
    are set for a win, one if the search was undecided, and none for a loss.
    """
    points = dict.fromkeys(moves, 0)
    leader, spent, samples = moves[0], 0, 0
    seed = zlib.crc32(node.cells)
    per_sample = min(_NODES_PER_SAMPLE, budget // 20)
    while len(points) > 1 and spent < budget and not engine.is_cancelled():
        seed = zlib.crc32(node.cells, seed)
        wins, undecided, nodes = engine.search_orders(node, unseen, list(points), per_sample, seed)
        spent += nodes
        samples += SAMPLES_PER_ROUND
        points = {
            move: (old << SAMPLES_PER_ROUND | won) << SAMPLES_PER_ROUND | won | open_
            for (move, old), won, open_ in zip(points.items(), wins, undecided, strict=True)
        }
        leader = max(points, key=lambda move: points[move].bit_count())
        points = {
            move: own
            for move, own in points.items()
            if move == leader or _could_overtake(own, points[leader], samples, budget)
        }
    return leader


def _could_overtake(own: int, leader: int, samples: int, budget: int) -> bool:
    """Whether a move's chance could still be usefully higher than the leader's."""
    behind, ahead = (leader & ~own).bit_count() / 2, (own & ~leader).bit_count() / 2
    best_case = (ahead - behind + _CLEARLY_BEHIND * sqrt(ahead + behind + 1)) / samples
    return best_case > _TOO_CLOSE_TO_MATTER / sqrt(budget)
