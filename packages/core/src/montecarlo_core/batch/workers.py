"""Where tasks run: here, in threads, in processes or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection

from montecarlo_core.batch.plan import Block, RunError
from montecarlo_core.batch.player import Player
from montecarlo_core.batch.tasks import Done, Task, timed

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
        block, wait = pending.popleft()
        columns, seconds = wait()
        fitting = int(len(block) * _SECONDS_PER_TASK / max(seconds, 1e-6))
        size = max(1, min(fitting, size * 2, _MOST_SEEDS_PER_TASK))
        yield block, columns


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def here(player: Player) -> Iterator[Workers]:
    yield Workers(lambda seeds: partial(timed, player, seeds), lambda: 0)


@contextmanager
def threads(task: Task, jobs: int) -> Iterator[Workers]:
    """For the kernel, which releases the interpreter's lock and is slow to load twice."""
    pool = ThreadPoolExecutor(jobs)
    try:
        yield Workers(lambda seeds: pool.submit(task, seeds).result, lambda: jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def processes(task: Task, jobs: int) -> Iterator[Workers]:
    context = multiprocessing.get_context("spawn")
    lifeline, holder = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _prepare_process, (lifeline,))

    def start(seeds: range) -> Callable[[], Done]:
        with _interrupts_deferred():
            return pool.submit(task, seeds).result

    try:
        yield Workers(start, lambda: jobs)
    except BrokenExecutor:
        raise RunError(
            "a worker process died: it was killed, ran out of memory, or was started from a "
            "script with no `if __name__ == '__main__':` guard"
        ) from None
    finally:
        holder.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A process inherits the block, so Ctrl+C cannot make it print a traceback as it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_process(lifeline: Connection) -> None:
    """Leave as soon as the parent closes its end of the pipe, or is killed."""

    def watch() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
