"""The Python face of the kernel."""

from collections.abc import Callable, Sequence

import numpy as np
from numba.core import event

from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.kernel import games, restarts
from montecarlo_core.search.kernel.records import (
    CARDS,
    DEPTH,
    NODES,
    kernel_rules,
    new_scratch,
    small_memo,
)
from montecarlo_core.search.kernel.twister import new_lanes
from montecarlo_core.search.nodes import WON, Found, Node, kinds_of
from montecarlo_core.search.shape import shape_of
from montecarlo_core.search.strategies import FIRST, RANDOM, SOLVER, Strategy

_TASKS = {SOLVER: games.SOLVE, FIRST: games.PLAY_FIRST, RANDOM: games.PLAY_RANDOM}
_LARGEST_BUDGET = 2**62


class CompiledEngine:
    """An `Engine` that also plays whole ranges of seeds. Each thread needs its own.

    It takes only positions that came from a deal.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        tables = tables_of(rules)
        line = bool(shape_of(tables).line)
        self._scratch = new_scratch(tables)
        self._setting = kernel_rules(tables), self._scratch, small_memo(self._scratch, line), line
        self._lanes = new_lanes(), new_lanes()

    def search(self, node: Node, max_nodes: int) -> Found:
        budget = min(max_nodes, _LARGEST_BUDGET)
        outcome = restarts.search(*self._setting, self._load(node), budget)
        counters = self._scratch.counters
        line = self._scratch.path[: counters[DEPTH]].tolist() if outcome == WON else []
        return Found(outcome, int(counters[NODES]), line)

    def sample(
        self, node: Node, moves: Sequence[int], max_nodes: int, seed: int
    ) -> tuple[list[int], int]:
        codes, marks = np.array(moves, dtype=np.int64), np.zeros(len(moves), dtype=np.int64)
        nodes = restarts.sample(*self._setting, self._load(node), codes, marks, max_nodes, seed)
        return marks.tolist(), nodes

    def can_play(self, strategy: Strategy) -> bool:
        return strategy in _TASKS

    def play(
        self, strategy: Strategy, seeds: range, max_nodes: int
    ) -> tuple[list[int], list[int], list[int]]:
        """The outcome, the cards left and the number of moves of each seed's game."""
        results = np.zeros((3, len(seeds)), dtype=np.int64)
        high, low = divmod(seeds.start, 2**32)
        budget = min(max_nodes, _LARGEST_BUDGET)
        games.play_seeds(*self._setting, *self._lanes, _TASKS[strategy], low, high, budget, results)
        outcomes, left, moves = results.tolist()
        return outcomes, left, moves

    def warm_up(self, on_compile: Callable[[], None]) -> None:
        """Load the kernel from its cache, or call `on_compile` once and build it."""
        node = Node(kinds_of(tables_of(self.rules), self.rules.deal(0).cells), b"")
        with event.install_listener("numba:compile", _FirstCompile(on_compile)):
            self.play(FIRST, range(0), 0)
            self.search(node, 0)
            self.sample(node, [], 0, 0)

    def _load(self, node: Node) -> bool:
        cards = np.frombuffer(node.cells + node.stock, dtype=np.uint8)
        self._scratch.cards[: len(cards)] = cards
        self._scratch.counters[CARDS] = len(cards)
        return node.removed_since_deal


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, announce: Callable[[], None]) -> None:
        self._pending = [announce]

    def on_start(self, _: object) -> None:
        while self._pending:
            self._pending.pop()()

    def on_end(self, _: object) -> None:
        """Only the start is news."""
