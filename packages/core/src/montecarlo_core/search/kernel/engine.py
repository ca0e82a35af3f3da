"""The Python face of the kernel. It owns the memory, so that the kernel allocates none."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import numba
import numpy as np
from numba.core import event

from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.tables import MAX_CARDS
from montecarlo_core.search import budgets
from montecarlo_core.search.budgets import LARGEST_BUDGET, check_max_nodes
from montecarlo_core.search.engine import (
    SAMPLES_PER_ROUND,
    Cancel,
    Games,
    KernelGame,
    Samples,
)
from montecarlo_core.search.kernel import main_loop, records
from montecarlo_core.search.kernel.bits import Words
from montecarlo_core.search.kernel.fixed.search import FIXED_KEY_MASK
from montecarlo_core.search.kernel.memo import FIRST_MEMO_SLOTS, MEMO_GROWTH
from montecarlo_core.search.kernel.packing import as_words, card_numbers, packed_rules
from montecarlo_core.search.kernel.queue import KEY_WORDS
from montecarlo_core.search.kernel.records import (
    FRAME,
    HEADER_BYTES,
    KINDS,
    NUMBERS,
    RULES,
    SETUP_BYTES,
    WORKSPACE,
)
from montecarlo_core.search.kernel.twister import new_lanes
from montecarlo_core.search.nodes import DEAL, DRAND48_MASK, STOPPED, WON, Found, Node, node_of
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.shape import search_of, shape_of

_TASKS = {"solve": records.SOLVE_SEEDS, "first": records.PLAY_FIRST, "random": records.PLAY_RANDOM}
_SECONDS_BETWEEN_PAUSES = 0.05
_FIRST_FUEL = 2**14
_FIRST_MOVES = 4096
_MEMO_ROWS = 32 * FIRST_MEMO_SLOTS  # if a task needs more, they are freed when it is done


def compile_kernel(search: str, on_compile: Callable[[], None]) -> None:
    """Load the kernel of one search from its cache, or call `on_compile` and build it."""
    rules, work, frames = (numba.from_dtype(record)[::1] for record in (RULES, WORKSPACE, FRAME))
    words, rows, lanes = numba.int64[::1], numba.int64[:, ::1], numba.uint32[::1]
    with event.install_listener("numba:compile", _CompileListener(on_compile)):
        main_loop.MAIN_LOOPS[search].compile(
            (rules, work, frames, words, words, rows, lanes, lanes, rows, rows)
        )


class CompiledEngine(PythonEngine):
    """It leaves to Python only a position built by hand that does not suit its rules' search."""

    compiled = True

    def __init__(self, rules: Rules, cancel: Cancel | None = None) -> None:
        super().__init__(rules, cancel)
        self._shape = shape_of(self.tables)
        self._run_task = main_loop.MAIN_LOOPS[search_of(rules)]
        self._rules = packed_rules(self.tables)
        self._workspaces = np.zeros(1, dtype=WORKSPACE)
        self._work: Any = self._workspaces[0]
        self._work_bytes = self._workspaces.view(np.uint8)[:SETUP_BYTES]
        # A path has two frames for each card at most: a removal, and a deal or an easier game.
        self._frames = np.zeros(2 * MAX_CARDS + 8, dtype=FRAME)
        # The stack of moves, and a second row for their details in games with no refill.
        self._moves = np.zeros((2, _FIRST_MOVES + self.tables.most_moves), dtype=np.int64)
        self._memo = np.zeros((0, 0), dtype=np.int64)
        self._lanes = new_lanes(), new_lanes()
        self._fuel = _FIRST_FUEL
        self._loaded: tuple[Node, int, int] | None = None

    def search(self, node: Node, max_nodes: int) -> Found:
        if not self._suits(node):
            return super().search(node, max_nodes)
        self._load(node, records.SEARCH, max_nodes)
        results = self._run(np.zeros((1, 1), dtype=np.int64))
        outcome = int(results[main_loop.OUTCOME, 0]) if self._work["round"] else STOPPED
        path, line = self._frames[: self._work["depth"] if outcome == WON else 0], []
        for deals, move in zip(path["deals"], path["move"].astype(np.uint64), strict=True):
            line += [*[DEAL] * int(deals), int(move)]
        return Found(outcome, int(self._work["nodes"]), line)

    def search_orders(
        self, node: Node, unseen: int, moves: Sequence[int], max_nodes: int, seed: int
    ) -> Samples:
        if not self._suits(node):
            return super().search_orders(node, unseen, moves, max_nodes, seed)
        self._load(node, records.SAMPLE, max_nodes)
        self._work["unseen"], self._work["task_rng"] = unseen, seed & DRAND48_MASK
        won, undecided, _, nodes = self._run(as_words(moves).reshape(1, -1)).tolist()
        for item in range(self._done(len(moves)), SAMPLES_PER_ROUND * len(moves)):  # if cancelled
            order, index = divmod(item, len(moves))
            undecided[index] |= 1 << order
        return Samples(won, undecided, sum(nodes))

    def play_seeds(self, how: KernelGame, seeds: Sequence[int], max_nodes: int) -> Games:
        budget = min(check_max_nodes(max_nodes), LARGEST_BUDGET)
        # Any deal shows the kernel how many cards there are.
        self._load(node_of(self.tables, self.rules.arrange(self.tables.deck)), _TASKS[how], budget)
        results = self._run(_split_seeds(seeds))
        results[main_loop.OUTCOME, self._done(len(seeds)) :] = STOPPED  # if cancelled
        return Games(*results.tolist())

    def play_randomly(self, position: Position, count: int) -> tuple[int, int]:
        if not self._suits(node := node_of(self.tables, position)):
            return super().play_randomly(position, count)
        self._load(node, records.PLAY_ON_RANDOMLY, 0)
        numbers = card_numbers(self.tables)
        cards = (*position.cells, *position.waste, *position.stock)
        self._work["cards"][NUMBERS, : len(cards)] = [
            numbers[card] if card else 0 for card in cards
        ]
        outcomes, left, _, _ = self._run(np.zeros((1, count), dtype=np.int64)).tolist()
        return outcomes.count(WON), sum(left)

    def _suits(self, node: Node) -> bool:
        return not self._shape.queue or self._shape.is_queue(node)

    def _load(self, node: Node, task: int, max_nodes: int) -> None:
        """Set a task up. The fair player repeats each task many times, so the last one is kept."""
        if self._loaded != (node, task, max_nodes):
            self._describe(node, task, max_nodes)
            self._loaded = node, task, max_nodes
        self._work_bytes[:] = self._work_at_start
        if self._memo.shape != self._memo_shape:
            self._memo = np.zeros(self._memo_shape, dtype=np.int64)

    def _describe(self, node: Node, task: int, max_nodes: int) -> None:
        work, tables = np.zeros(1, dtype=WORKSPACE), self.tables
        is_queue = self._shape.is_queue(node)
        cards = node.cells + node.stock
        cards = cards.rstrip(b"\0") if is_queue else cards
        work["cards"][0, KINDS, : len(cards)] = np.frombuffer(cards, dtype=np.uint8)
        work["task"], work["max_nodes"], work["card_count"] = task, max_nodes, len(cards)
        work["removed_since_deal"], work["turned"], work["redeals"] = node[2:]
        work["most_remembered"] = budgets.MOST_REMEMBERED

        # With a waste, a position lists the moves of every stop on the way through the stock.
        work["most_moves"] = tables.most_moves * (len(node.stock) + 2 if tables.passes else 1)
        work["state_words"] = key_words = (HEADER_BYTES + len(node.cells) + 7) // 8
        work["key_mask"] = -1 if tables.steps else FIXED_KEY_MASK
        if not tables.steps:
            key_words = 1 + (len(cards) + 63) // 64
        self._memo_shape = _MEMO_ROWS, KEY_WORDS if is_queue else key_words
        self._work_at_start = work.view(np.uint8)[: len(self._work_bytes)]

    def _run(self, inputs: Words) -> Words:
        """Run the loaded task to its end, or until it is cancelled."""
        results = np.zeros((len(Games._fields), inputs.shape[1]), dtype=np.int64)
        status = records.PAUSED
        try:
            while status != records.DONE and not self.is_cancelled():
                self._work["fuel"], start = self._fuel, time.perf_counter()
                memory = self._frames, *self._moves, self._memo, *self._lanes
                status = self._run_task(self._rules, self._workspaces, *memory, inputs, results)
                if status == records.PAUSED:
                    self._adjust_fuel(time.perf_counter() - start)
                elif status == records.NEEDS_MEMO:
                    self._lengthen_memo()
                elif status == records.NEEDS_MOVES:
                    self._moves = np.hstack((self._moves, self._moves))
        finally:
            if len(self._memo) != _MEMO_ROWS:
                self._memo = np.zeros((0, 0), dtype=np.int64)
        return results

    def _done(self, columns: int) -> int:
        """How many searches or games the task has finished."""
        return int(self._work["round"]) * columns + int(self._work["column"])

    def _adjust_fuel(self, seconds: float) -> None:
        """Aim for pauses at even times, since a node costs far more in some games than others."""
        scale = min(_SECONDS_BETWEEN_PAUSES / max(seconds, 1e-6), 2)
        self._fuel = int(self._fuel * scale) + 1

    def _lengthen_memo(self) -> None:
        """The new array holds the memo as it is, and has room for its next stretch."""
        start, slots = int(self._work["memo_start"]), int(self._work["memo_slots"])
        longer = np.zeros((slots + MEMO_GROWTH * slots, self._memo.shape[1]), dtype=np.int64)
        longer[:slots] = self._memo[start : start + slots]
        self._memo, self._work["memo_start"] = longer, 0


def _split_seeds(seeds: Sequence[int]) -> Words:
    """A seed can be longer than a word, so each becomes a column: its low 32 bits, and the rest."""
    try:
        whole = np.fromiter(seeds, dtype=np.int64, count=len(seeds))
    except OverflowError:
        whole = np.array(seeds, dtype=object)
    return np.array([whole & 0xFFFFFFFF, whole >> 32], dtype=np.int64)


class _CompileListener(event.Listener):  # type: ignore[misc]
    def __init__(self, on_compile: Callable[[], None]) -> None:
        self._on_compile = on_compile

    def on_start(self, _: object) -> None:
        self._on_compile()

    def on_end(self, _: object) -> None:
        """Only the start is news."""
