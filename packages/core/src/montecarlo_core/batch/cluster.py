"""Workers on a Dask cluster."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from typing import Any

from montecarlo_core.batch.plan import RunError
from montecarlo_core.batch.tasks import Done, Task
from montecarlo_core.batch.workers import Workers
from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.text import describe_error, quoted

_CONNECT_SECONDS = 5
_POLL_SECONDS = 5


@contextmanager
def cluster(task: Task, address: str, notify: Callable[[str], None]) -> Iterator[Workers]:
    if find_spec("distributed") is None:
        raise InputError('a scheduler needs the extra "cluster": pip install ".[cluster]"')
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (ValueError, KeyError) as error:
        raise InputError(f"{quoted(address)} is no scheduler address: {error}") from None
    except OSError:
        raise RunError(f"cannot reach a Dask scheduler at {quoted(address, 200)}") from None
    with client:
        watcher = _Cluster(client, task, notify)
        yield Workers(watcher.start, watcher.threads)


class _Cluster:
    """Dask itself gives a dead worker's tasks to the others."""

    def __init__(self, client: Any, task: Task, notify: Callable[[str], None]) -> None:
        self._client, self._task, self._notify = client, task, notify
        self._threads, self._counted = -1, float("-inf")
        self._check_installs()

    def start(self, seeds: range) -> Callable[[], Done]:
        with _reporting():
            future = self._client.submit(
                self._task, seeds, key=f"montecarlo-{self._task.id.hex()}-{seeds.start}"
            )
        return partial(self._wait, future)

    def threads(self) -> int:
        if time.monotonic() - self._counted > _POLL_SECONDS:
            with _reporting():
                threads = sum(self._client.nthreads().values())
            if not threads and self._threads:
                self._notify("The cluster has no workers; waiting for one.")
            self._threads, self._counted = threads, time.monotonic()
        return self._threads

    def _wait(self, future: Any) -> Done:
        while True:
            with _reporting():
                try:
                    done: Done = future.result(timeout=_POLL_SECONDS)
                except TimeoutError:
                    self.threads()
                else:
                    return done

    def _check_installs(self) -> None:
        with _reporting():
            # A lambda travels by value, so it also runs where this package is missing.
            found = self._client.run(lambda: find_spec("montecarlo_core") is not None)
        if lacking := [worker for worker, has_package in found.items() if not has_package]:
            raise RunError(f"the worker {quoted(lacking[0])} lacks montecarlo-solitaire")


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except RunError:
        raise
    except (Exception, CancelledError) as error:
        raise RunError(f"the cluster failed: {describe_error(error)}") from error
