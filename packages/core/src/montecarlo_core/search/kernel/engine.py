"""The Python face of the kernel."""

from collections.abc import Callable, Sequence

import numpy as np
from numba.core import event

from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.budgets import LARGEST_BUDGET
from montecarlo_core.search.engine import Cancel, Engine, Games, KernelGame, Samples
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
from montecarlo_core.search.nodes import DRAND48_MASK, WON, Found, Node, kinds_of
from montecarlo_core.search.shape import shape_of
from montecarlo_core.search.strategies import Strategy, abilities_of

_TASKS = {"solve": games.SOLVE, "first": games.PLAY_FIRST, "random": games.PLAY_RANDOM}


class CompiledEngine(Engine):
    compiled = True

    def __init__(self, rules: Rules, cancel: Cancel | None = None) -> None:
        super().__init__(rules, cancel)
        tables = self.tables
        line = bool(shape_of(tables).line)
        self._scratch = new_scratch(tables)
        self._setting = kernel_rules(tables), self._scratch, small_memo(self._scratch, line), line
        self._lanes = new_lanes(), new_lanes()

    def search(self, node: Node, max_nodes: int) -> Found:
        outcome = restarts.search(*self._setting, self._load(node), max_nodes)
        counters = self._scratch.counters
        line = self._scratch.path[: counters[DEPTH]].tolist() if outcome == WON else []
        return Found(outcome, int(counters[NODES]), line)

    def search_orders(
        self, node: Node, unseen: int, moves: Sequence[int], max_nodes: int, seed: int
    ) -> Samples:
        codes, marks = np.array(moves, dtype=np.int64), np.zeros((2, len(moves)), dtype=np.int64)
        seed &= DRAND48_MASK
        nodes = restarts.sample(*self._setting, self._load(node), codes, marks, max_nodes, seed)
        won, undecided = marks.tolist()
        return Samples(won, undecided, nodes)

    def play_seeds(self, how: KernelGame, seeds: Sequence[int], max_nodes: int) -> Games:
        results = np.zeros((4, len(seeds)), dtype=np.int64)
        high, low = divmod(seeds[0] if seeds else 0, 2**32)
        budget = min(max_nodes, LARGEST_BUDGET)
        games.play_seeds(*self._setting, *self._lanes, _TASKS[how], low, high, budget, results)
        return Games(*results.tolist())

    def can_play(self, strategy: Strategy) -> bool:
        return abilities_of(strategy).kernel_game is not None

    def play(
        self, strategy: Strategy, seeds: range, max_nodes: int
    ) -> tuple[list[int], list[int], list[int]]:
        return self.play_seeds(abilities_of(strategy).kernel_game or "first", seeds, max_nodes)[:3]

    def warm_up(self, on_compile: Callable[[], None]) -> None:
        """Load the kernel from its cache, or call `on_compile` once and build it."""
        node = Node(kinds_of(tables_of(self.rules), self.rules.deal(0).cells), b"")
        with event.install_listener("numba:compile", _FirstCompile(on_compile)):
            self.play_seeds("first", range(0), 0)
            self.search(node, 0)
            self.search_orders(node, 0, [], 0, 0)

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
