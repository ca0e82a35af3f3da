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
from montecarlo_core.search.budgets import LARGEST_BUDGET, check_max_nodes, most_remembered
from montecarlo_core.search.engine import (
    SAMPLES_PER_ROUND,
    Cancel,
    Engine,
    Games,
    KernelGame,
    Samples,
)
from montecarlo_core.search.kernel import jobs, records
from montecarlo_core.search.kernel.bits import Words
from montecarlo_core.search.kernel.general import NEEDS_MOVES
from montecarlo_core.search.kernel.memo import SMALL_MEMO_SLOTS, TIME_MASK, TIME_SHIFT, move_memo
from montecarlo_core.search.kernel.packing import as_words, card_numbers, packed_rules
from montecarlo_core.search.kernel.queue import KEY_WORDS
from montecarlo_core.search.kernel.records import FRAME, HEADER_BYTES, JOB, KINDS, NUMBERS, RULES
from montecarlo_core.search.kernel.twister import new_lanes
from montecarlo_core.search.nodes import DRAND48_MASK, STOPPED, WON, Found, Node, node_of
from montecarlo_core.search.shape import shape_of

_TASKS = {"solve": records.SOLVE_SEEDS, "first": records.PLAY_FIRST, "random": records.PLAY_RANDOM}
_SECONDS_BETWEEN_PAUSES = 0.05
_FIRST_FUEL = 2**14
_FIRST_MOVES = 4096  # enough for any queue search, which never asks for more
_MEMO_GROWTH = 4


def compile_kernel(on_compile: Callable[[], None]) -> None:
    """Load the kernel from its cache, or call `on_compile` and build it."""
    rules, job, frames = (numba.from_dtype(record)[::1] for record in (RULES, JOB, FRAME))
    words, rows, lanes = numba.int64[::1], numba.int64[:, ::1], numba.uint32[::1]
    with event.install_listener("numba:compile", _CompileListener(on_compile)):
        jobs.run_job.compile((rules, job, frames, words, rows, lanes, lanes, rows, rows))
        move_memo.compile((job, rows, rows))


class CompiledEngine(Engine):
    compiled = True

    def __init__(self, rules: Rules, cancel: Cancel | None = None) -> None:
        super().__init__(rules, cancel)
        self._shape = shape_of(self.tables)
        self._rules = packed_rules(self.tables)
        self._jobs = np.zeros(1, dtype=JOB)
        self._job: Any = self._jobs[0]
        # A path has at most one removal and one refill for each card, every turn of every pass,
        # and a few frames for easier games and for scratch.
        self._frames = np.zeros((2 + self.tables.passes) * (MAX_CARDS + 1) + 8, dtype=FRAME)
        self._moves = np.zeros(_FIRST_MOVES + self._rules["most_moves"][0], dtype=np.int64)
        self._memo = np.zeros((0, 0), dtype=np.int64)
        self._lanes = new_lanes(), new_lanes()
        self._fuel = _FIRST_FUEL

    def search(self, node: Node, max_nodes: int) -> Found:
        self._load(node, records.SEARCH, max_nodes)
        results = self._run(np.zeros((1, 1), dtype=np.int64))
        outcome = int(results[jobs.OUTCOME, 0]) if self._job["item"] else STOPPED
        path = self._frames["move"][: self._job["depth"] if outcome == WON else 0]
        return Found(outcome, int(self._job["nodes"]), path.astype(np.uint64).tolist())

    def search_orders(
        self, node: Node, unseen: int, moves: Sequence[int], max_nodes: int, seed: int
    ) -> Samples:
        self._load(node, records.SAMPLE, max_nodes)
        self._job["unseen"], self._job["job_rng"] = unseen, seed & DRAND48_MASK
        won, undecided, _, nodes = self._run(as_words(moves).reshape(1, -1)).tolist()
        for item in range(self._job["item"], SAMPLES_PER_ROUND * len(moves)):  # if cancelled
            order, index = divmod(item, len(moves))
            undecided[index] |= 1 << order
        return Samples(won, undecided, sum(nodes))

    def play_seeds(self, how: KernelGame, seeds: Sequence[int], max_nodes: int) -> Games:
        budget = min(check_max_nodes(max_nodes), LARGEST_BUDGET)
        # Any deal shows the kernel how many cards there are, and which search suits them.
        self._load(node_of(self.tables, self.rules.arrange(self.tables.deck)), _TASKS[how], budget)
        halves = [[seed & 0xFFFFFFFF for seed in seeds], [seed >> 32 for seed in seeds]]
        results = self._run(np.array(halves, dtype=np.int64))
        results[jobs.OUTCOME, self._job["item"] :] = STOPPED  # if cancelled
        return Games(*results.tolist())

    def play_randomly(self, position: Position, count: int) -> tuple[int, int]:
        self._load(node_of(self.tables, position), records.PLAY_ON_RANDOMLY, 0)
        numbers, cards = (
            card_numbers(self.tables),
            (*position.cells, *position.waste, *position.stock),
        )
        self._job["cards"][NUMBERS, : len(cards)] = [numbers[card] if card else 0 for card in cards]
        self._job["job_rng"] = 0
        outcomes, left, _, _ = self._run(np.zeros((1, count), dtype=np.int64)).tolist()
        return outcomes.count(WON), sum(left)

    def _load(self, node: Node, task: int, max_nodes: int) -> None:
        job, tables = self._job, self.tables
        is_queue = task != records.PLAY_ON_RANDOMLY and self._shape.is_queue(node)
        cards = node.cells + node.stock
        cards = cards.rstrip(b"\0") if is_queue else cards
        job["cards"][KINDS, : len(cards)] = np.frombuffer(cards, dtype=np.uint8)
        job["task"], job["max_nodes"], job["card_count"] = task, max_nodes, len(cards)
        job["removed_since_deal"], job["turned"], job["redeals"] = node[2:]
        job["item"] = job["searching"] = job["nodes"] = job["unseen"] = job["seeded_until"] = 0
        job["most_remembered"] = most_remembered(node, bool(tables.passes))

        stock_bytes = max(len(node.stock), len(tables.partners)) if tables.passes else 0
        words = (HEADER_BYTES + len(node.cells) + stock_bytes + 7) // 8
        job["is_queue"], job["state_words"] = is_queue, words
        job["key_mask"] = -1 if is_queue else ~(TIME_MASK << TIME_SHIFT)
        if self._memo.shape != (shape := (SMALL_MEMO_SLOTS, KEY_WORDS if is_queue else words)):
            self._memo = np.zeros(shape, dtype=np.int64)

    def _run(self, inputs: Words) -> Words:
        """Run the loaded job to its end, or until it is cancelled."""
        results = np.zeros((len(Games._fields), inputs.shape[1]), dtype=np.int64)
        status, small_memo = jobs.PAUSED, self._memo
        try:
            while status != jobs.DONE and not self.is_cancelled():
                self._job["fuel"], start = self._fuel, time.perf_counter()
                memory = self._frames, self._moves, self._memo, *self._lanes
                status = jobs.run_job(self._rules, self._jobs, *memory, inputs, results)
                if status == jobs.PAUSED:
                    self._adjust_fuel(time.perf_counter() - start)
                elif status == jobs.NEEDS_MEMO:
                    self._grow_memo()
                elif status == NEEDS_MOVES:
                    self._moves = np.concatenate((self._moves, self._moves))
        finally:
            if self._memo is not small_memo:
                self._memo = np.zeros((0, 0), dtype=np.int64)
        return results

    def _adjust_fuel(self, seconds: float) -> None:
        """Nodes differ a thousandfold in cost from one game to another."""
        scale = min(_SECONDS_BETWEEN_PAUSES / max(seconds, 1e-6), 2)
        self._fuel = int(self._fuel * scale) + 1

    def _grow_memo(self) -> None:
        job = self._job
        slots = _MEMO_GROWTH * int(job["memo_slots"])
        larger = np.zeros((slots, self._memo.shape[1]), dtype=np.int64)
        move_memo(self._jobs, self._memo, larger)
        # The last size is allowed to get fuller, since the search stops before it is full.
        job["memo_room"] = slots if slots > job["most_remembered"] else slots // 2
        self._memo = larger


class _CompileListener(event.Listener):  # type: ignore[misc]
    def __init__(self, on_compile: Callable[[], None]) -> None:
        self._on_compile = on_compile

    def on_start(self, _: object) -> None:
        self._on_compile()

    def on_end(self, _: object) -> None:
        """Only the start is news."""
