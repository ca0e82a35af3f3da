"""Where tasks run: here, in threads, in processes or on a Dask cluster."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from montecarlo_core.batch.plan import Block
from montecarlo_core.batch.player import Player
from montecarlo_core.batch.processes import Processes
from montecarlo_core.batch.tasks import Done, Task, timed

T = TypeVar("T")

_SECONDS_BETWEEN_INTERRUPT_CHECKS = 0.1
_SECONDS_PER_TASK = 0.15
_MOST_SEEDS_PER_TASK = 20_000
_TASKS_AHEAD_PER_WORKER = 8


@dataclass(frozen=True)
class Workers:
    """`start(seeds)` begins a task, and gives the function that waits for its end."""

    start: Callable[[range], Callable[[], Done]]
    count: Callable[[], int]


def play_in_order(workers: Workers, seeds: range) -> Iterator[Block]:
    """Tasks grow to a steady duration, and only a few wait at a time, so memory stays flat."""
    pending: deque[tuple[range, Callable[[], Done]]] = deque()
    size = 1
    while seeds or pending:
        count = workers.count()
        while seeds and len(pending) < max(count * _TASKS_AHEAD_PER_WORKER, 1):
            # The last tasks shrink, so that no worker finishes long after the others.
            share = min(size, (seeds.stop - seeds.start) // (2 * count or 1) + 1)
            pending.append((seeds[:share], workers.start(seeds[:share])))
            seeds = seeds[share:]
        block, finish = pending.popleft()
        columns, seconds = finish()
        fitting = int(len(block) * _SECONDS_PER_TASK / max(seconds, 1e-6))
        size = max(1, min(fitting, size * 2, _MOST_SEEDS_PER_TASK))
        yield block, columns


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def here(player: Player) -> Iterator[Workers]:
    yield Workers(lambda seeds: partial(timed, player, seeds), lambda: 0)


def threads(task: Task, jobs: int) -> AbstractContextManager[Workers]:
    """For the kernel, which releases the interpreter's lock and is slow to load twice."""
    return _pool(jobs, lambda: task, lambda: None)


def processes(task: Task, jobs: int) -> AbstractContextManager[Workers]:
    children = Processes(task)
    return _pool(jobs, children.start_one, children.stop)


@contextmanager
def _pool(
    jobs: int, open_worker: Callable[[], Callable[[range], Done]], stop: Callable[[], None]
) -> Iterator[Workers]:
    """Threads that each open one worker. `stop` makes every worker give up at once."""
    pool, own = ThreadPoolExecutor(jobs), threading.local()

    def work(seeds: range) -> Done:
        if not hasattr(own, "worker"):
            own.worker = open_worker()
        done: Done = own.worker(seeds)
        return done

    try:
        yield Workers(lambda seeds: partial(result_of, pool.submit(work, seeds)), lambda: jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        stop()


def result_of(future: Future[T]) -> T:
    """Wait in short spells. One long wait would miss a Ctrl+C that another thread received."""
    while not wait([future], _SECONDS_BETWEEN_INTERRUPT_CHECKS).done:
        pass
    return future.result()
