"""A player that sees only what a person sees.

It shuffles the unseen cards many times, solves each shuffle after each legal move, and
plays the move that keeps the most of them winnable.
"""

import zlib
from math import sqrt

from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import View
from montecarlo_core.rules.rules import tables_of
from montecarlo_core.search.engine import SAMPLES_PER_ROUND, Engine
from montecarlo_core.search.nodes import Node, decode_move, encode_move, kinds_of
from montecarlo_core.search.solver import VERDICTS, Verdict

DEFAULT_EFFORT = 400
HINT_EFFORT = 60  # a hint runs in plain Python, and someone is waiting for it
_NODES_PER_EFFORT = 1000
_NODES_PER_SAMPLE = 2000
_CLEARLY_BEHIND = 1.8  # standard errors
_TOO_CLOSE_TO_MATTER = 3.0  # over the root of the budget: half a percent by default


def choose_fairly(engine: Engine, view: View, effort: int) -> tuple[Move, Verdict]:
    """The best-looking move, spending about `effort` thousand nodes.

    The verdict is known only when the order of the stock can no longer matter.
    """
    tables, grid = tables_of(engine.rules), engine.rules.grid
    node = Node(
        kinds_of(tables, view.cells), kinds_of(tables, view.unseen), view.removed_since_deal
    )
    budget = effort * _NODES_PER_EFFORT
    if len(set(node.stock)) <= 1:
        found = engine.search(node, budget)
        move = decode_move(grid, found.line[0]) if found.line else view.moves[0]
        return move, VERDICTS[found.outcome]
    codes = [encode_move(grid, move) for move in view.moves]
    return decode_move(grid, _race(engine, node, codes, budget)), Verdict.UNKNOWN


def _race(engine: Engine, node: Node, moves: list[int], budget: int) -> int:
    """Sample in rounds, dropping moves that trail the leader on the same shuffles."""
    marks = dict.fromkeys(moves, 0)
    leader, spent, samples = moves[0], 0, 0
    seed = zlib.crc32(node.cells)
    per_sample = min(_NODES_PER_SAMPLE, budget // 20)
    while len(marks) > 1 and spent < budget:
        seed = zlib.crc32(node.cells, seed)
        fresh, nodes = engine.sample(node, list(marks), per_sample, seed)
        spent += nodes
        samples += SAMPLES_PER_ROUND
        marks = {
            move: old << 2 * SAMPLES_PER_ROUND | new
            for (move, old), new in zip(marks.items(), fresh, strict=True)
        }
        leader = max(marks, key=lambda move: marks[move].bit_count())
        marks = {
            move: own
            for move, own in marks.items()
            if move == leader or _could_overtake(own, marks[leader], samples, budget)
        }
    return leader


def _could_overtake(own: int, leader: int, samples: int, budget: int) -> bool:
    """Whether a move's chance could still be usefully higher than the leader's."""
    behind, ahead = (leader & ~own).bit_count() / 2, (own & ~leader).bit_count() / 2
    best_case = (ahead - behind + _CLEARLY_BEHIND * sqrt(ahead + behind + 1)) / samples
    return best_case > _TOO_CLOSE_TO_MATTER / sqrt(budget)
