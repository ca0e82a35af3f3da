"""Hand out a run's deals as tasks, in this thread or in several, and take them back in order."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial

from montecarlo_core.batch.plan import Block, GameColumns, Plan
from montecarlo_core.batch.player import Done, PlanPlayer, Worker
from montecarlo_core.batch.seeds import Seeds, Start
from montecarlo_core.search.engines import open_engine

_SECONDS_BETWEEN_INTERRUPT_CHECKS = 0.1
_SECONDS_PER_TASK = 0.15
_MOST_SEEDS_PER_TASK = 20_000
_TASKS_AHEAD_PER_WORKER = 8


@dataclass(frozen=True)
class Workers:
    """`start(deals)` begins a task, and gives the function that waits for its end.

    `count()` is how many tasks can run at once, or 0 if they run in the calling thread.
    """

    start: Callable[[Sequence[Start]], Callable[[], Done]]
    count: Callable[[], int]

    def play(self, deals: Sequence[Start]) -> list[GameColumns]:
        return self.start(deals)()[0]

    def play_in_order(self, seeds: Seeds) -> Iterator[Block]:
        """Play all the seeds, and give the games back in the order of the seeds.

        A task starts at one deal, and grows until it takes about `_SECONDS_PER_TASK`. Only a few
        are started ahead, so a run's memory does not grow with its length.
        """
        pending: deque[tuple[Sequence[Start], Callable[[], Done]]] = deque()
        size = 1
        while seeds.peek(1) or pending:
            count = self.count()
            while seeds.peek(1) and len(pending) < max(count * _TASKS_AHEAD_PER_WORKER, 1):
                # The last tasks shrink, so that no worker finishes long after the others.
                parts = 2 * count or 1
                deals = seeds.take(min(size, len(seeds.peek(size * parts)) // parts + 1))
                pending.append((deals, self.start(deals)))
            deals, finish = pending.popleft()
            columns, seconds = finish()
            fitting = int(len(deals) * _SECONDS_PER_TASK / max(seconds, 1e-6))
            size = max(1, min(fitting, size * 2, _MOST_SEEDS_PER_TASK))
            yield deals, columns


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def here(worker: Worker) -> Iterator[Workers]:
    yield Workers(lambda seeds: partial(worker, seeds), lambda: 0)


def threads(plan: Plan, jobs: int) -> AbstractContextManager[Workers]:
    """For the kernel, which releases the interpreter's lock and is slow to load twice."""
    stopped = threading.Event()

    def open_worker() -> Worker:
        engine = open_engine(plan.rules, "compiled", cancel=stopped.is_set)
        return PlanPlayer(plan, engine)

    return thread_pool(jobs, open_worker, stopped.set)


@contextmanager
def thread_pool(
    jobs: int, open_worker: Callable[[], Worker], stop: Callable[[], None]
) -> Iterator[Workers]:
    """Threads that each open one worker. `stop` makes every worker give up at once."""
    pool, own = ThreadPoolExecutor(jobs), threading.local()

    def work(seeds: Sequence[Start]) -> Done:
        if not hasattr(own, "worker"):
            own.worker = open_worker()
        done: Done = own.worker(seeds)
        return done

    try:
        yield Workers(lambda seeds: partial(_result_of, pool.submit(work, seeds)), lambda: jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        stop()


def _result_of(future: Future[Done]) -> Done:
    """Wait a little at a time. One long wait would miss a Ctrl+C that another thread received."""
    while not wait([future], _SECONDS_BETWEEN_INTERRUPT_CHECKS).done:
        pass
    return future.result()
