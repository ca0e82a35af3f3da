"""The chances of a position's moves, from sampled orders of the cards that nobody has seen."""

import zlib
from collections.abc import Sequence

from montecarlo_core.common.errors import InputError
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.search.engine import SAMPLES_PER_ROUND, Engine, Verdict

CHANCE_MEANING = (
    "A chance is the share of the unseen cards' orders in which perfect play still wins."
)

# A search must at least be able to walk to the end of the game, with some room to turn back.
_LEAST_NODES_PER_CARD = 4
_QUICK_TRY_DIVISOR = 10


class Chances:
    """Samples that grow by rounds. Every move meets the same orders, so two compare closely.

    Each move has two numbers with a bit for each order: where it won, and where the search ran
    out of budget. A move may be left out of later rounds, but never comes back.
    """

    def __init__(self, engine: Engine, view: View, nodes_per_search: int) -> None:
        self.nodes = 0
        self.samples = dict.fromkeys(view.moves, 0)
        self._won = dict.fromkeys(view.moves, 0)
        self._undecided = dict.fromkeys(view.moves, 0)
        self._engine, self._view = engine, view
        self._nodes_per_search = max(nodes_per_search, _LEAST_NODES_PER_CARD * view.left)
        self._cards = " ".join(map(str, (*view.cells, *view.waste))).encode()
        self._seed = 0

    def sample(self, moves: Sequence[Move]) -> None:
        """One more round for these moves."""
        self._seed = zlib.crc32(self._cards, self._seed)
        fresh = self._engine.sample(self._view, moves, self._nodes_per_search, self._seed)
        self.nodes += fresh.nodes
        for move, won, undecided in zip(moves, fresh.won, fresh.undecided, strict=True):
            self._won[move] |= won << self.samples[move]
            self._undecided[move] |= undecided << self.samples[move]
            self.samples[move] += SAMPLES_PER_ROUND

    def chance(self, move: Move) -> float:
        """An undecided order counts as half a win."""
        return self._won[move].bit_count() / self.samples[move] + self.undecided(move) / 2

    def undecided(self, move: Move) -> float:
        return self._undecided[move].bit_count() / self.samples[move]

    def compare(self, move: Move, rival: Move) -> tuple[int, int]:
        """In how many shared orders the rival surely did better, and in how many it did worse.

        An undecided search never counts for the rival, so it cannot make a move look bad.
        """
        shared = (1 << min(self.samples[move], self.samples[rival])) - 1
        won, rival_won = self._won[move], self._won[rival]
        lost, rival_lost = ~(won | self._undecided[move]), ~(rival_won | self._undecided[rival])
        better, worse = rival_won & lost, (won & ~rival_won) | (rival_lost & ~lost)
        return (better & shared).bit_count(), (worse & shared).bit_count()


def in_sorted_order(view: View) -> Position:
    """One position that a view may be: any will do where the unseen cards' order cannot matter."""
    if view.unknown:
        raise InputError("this view has face-up cards that are not known yet")
    stock = view.stock + view.unseen
    return Position(view.cells, stock, view.removed_since_deal, view.waste, view.redeals)


def move_verdicts(engine: Engine, position: Position, max_nodes: int) -> dict[Move, Verdict]:
    """Whether the game can be won after each legal move.

    The position gets `max_nodes`. Then each move gets a quick try, and those that are still
    undecided share as many nodes again, so a long list of moves does not multiply the wait.
    """
    rules = engine.rules
    solution = engine.solve(position, max_nodes)
    if solution.verdict is Verdict.UNWINNABLE:
        return dict.fromkeys(rules.moves(position), Verdict.UNWINNABLE)
    verdicts = dict.fromkeys(rules.moves(position), Verdict.UNKNOWN)
    verdicts.update(dict.fromkeys(solution.moves[:1], Verdict.WINNABLE))
    for budget in (max_nodes // _QUICK_TRY_DIVISOR, max_nodes):
        undecided = [move for move, verdict in verdicts.items() if verdict is Verdict.UNKNOWN]
        for move in undecided:
            after = rules.play(position, move)
            verdicts[move] = engine.solve(after, budget // len(undecided)).verdict
    return verdicts
