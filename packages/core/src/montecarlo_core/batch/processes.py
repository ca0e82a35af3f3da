"""Worker processes that can be stopped at any moment, even while they start.

ProcessPoolExecutor cannot be: it waits for a worker to finish importing, and an interrupt in the
middle of a spawn leaves a child that prints a traceback. Here each process belongs to one thread
of the parent. Python raises KeyboardInterrupt only in the main thread, so no spawn is cut short.
Nor does one thread wait on many processes, which Windows limits to 61.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any

from montecarlo_core.batch.plan import Plan
from montecarlo_core.batch.player import Done, Worker
from montecarlo_core.batch.seeds import Start
from montecarlo_core.batch.tasks import Task
from montecarlo_core.batch.workers import Workers, thread_pool
from montecarlo_core.strategies.player import RunError

_DIED = (
    "a worker process died: it was killed, ran out of memory, or was started from a "
    "script with no `if __name__ == '__main__':` guard"
)


def processes(plan: Plan, engine: str, jobs: int) -> AbstractContextManager[Workers]:
    children = _Processes(Task.pack(plan, engine))
    return thread_pool(jobs, children.start_one, children.stop)


class _Processes:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._started: list[BaseProcess] = []
        self._stopped = False
        self._lock = threading.Lock()

    def start_one(self) -> Worker:
        """Start a process for the calling thread, and give the function that plays in it."""
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with self._lock, theirs:
            if self._stopped:
                raise RunError("the run has stopped")
            _block_interrupts()
            process.start()
            self._started.append(process)

        def play(seeds: Sequence[Start]) -> Done:
            try:
                ours.send((self._task, seeds))
                answer: Done | Exception = ours.recv()
            except (EOFError, OSError):
                raise RunError(_DIED) from None
            if isinstance(answer, Exception):
                raise answer
            return answer

        return play

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
        for process in self._started:
            process.kill()
        for process in self._started:
            process.join()


def _block_interrupts() -> None:
    """A child inherits this thread's block, so Ctrl+C cannot reach it while it imports."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # the first spawn would start it, and lift the block
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(parent: Any) -> None:
    """The life of a worker process. `parent` is its end of the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # What a plugin prints, even as it is imported, must not end up among the results.
    with suppress(OSError):
        os.dup2(2, 1)
    sys.stdout = sys.stderr
    with suppress(EOFError, OSError):
        while True:
            task, seeds = parent.recv()
            try:
                answer = task(seeds)
            except Exception as error:
                answer = error
            parent.send(answer)


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each one watches for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
