"""Workers on a Dask cluster."""

import platform
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any
from uuid import uuid4

from montecarlo_core.batch.plan import Plan
from montecarlo_core.batch.player import Done
from montecarlo_core.batch.seeds import Start
from montecarlo_core.batch.tasks import Task
from montecarlo_core.batch.workers import Workers
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import describe_error, printable, quoted
from montecarlo_core.strategies.player import RunError

_CONNECT_SECONDS = 5
_POLL_SECONDS = 5
_PACKAGE = "montecarlo-solitaire"


@contextmanager
def cluster(
    plan: Plan, engine: str, address: str, notify: Callable[[str], None]
) -> Iterator[Workers]:
    if find_spec("distributed") is None:
        raise InputError('a scheduler needs the extra "cluster": pip install ".[cluster]"')
    from distributed import Client

    task = Task.pack(plan, engine)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (ValueError, KeyError) as error:
        raise InputError(f"{quoted(address)} is no scheduler address: {error}") from None
    except OSError:
        raise RunError(f"cannot reach a Dask scheduler at {quoted(address, 200)}") from None
    with client:
        watcher = _Cluster(client, task, notify)
        watcher.threads()
        yield Workers(watcher.start, watcher.threads)


class _Cluster:
    """Dask itself gives a dead worker's tasks to the others."""

    def __init__(self, client: Any, task: Task, notify: Callable[[str], None]) -> None:
        self._client, self._task, self._notify = client, task, notify
        self._threads, self._counted = -1, float("-inf")
        self._checked: set[str] = set()

    def start(self, seeds: Sequence[Start]) -> Callable[[], Done]:
        with _reporting():
            future = self._client.submit(self._task, seeds, key=f"montecarlo-{uuid4().hex}")
        return partial(self._wait, future)

    def threads(self) -> int:
        if time.monotonic() - self._counted > _POLL_SECONDS:
            with _reporting():
                by_worker = self._client.nthreads()
            if by_worker.keys() - self._checked:  # workers may join at any time
                self._check_installs()
                self._checked.update(by_worker)
            threads = sum(by_worker.values())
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
        # Python's version comes first: the lambda below travels as bytecode, which would crash
        # another version. In return it also runs where this package is missing.
        with _reporting():
            hosts = self._client.get_versions()["workers"]
        pythons = {worker: _minor(found["host"]["python"]) for worker, found in hosts.items()}
        _require_same("Python", _minor(platform.python_version()), pythons)
        with _reporting():
            found = self._client.run(lambda: find_spec("montecarlo_core") is not None)
        if lacking := [worker for worker, has_package in found.items() if not has_package]:
            raise RunError(f"the worker {quoted(lacking[0])} lacks {_PACKAGE}")
        with _reporting():
            releases = self._client.run(version, _PACKAGE)
        _require_same(_PACKAGE, version(_PACKAGE), releases)


def _minor(python_version: str) -> str:
    return ".".join(python_version.split(".")[:2])


def _require_same(what: str, ours: str, by_worker: dict[str, str]) -> None:
    for worker, theirs in by_worker.items():
        if theirs != ours:
            raise RunError(
                f"the worker {quoted(worker)} has {what} {printable(theirs)}, but this machine "
                f"has {ours}; they must be the same"
            )


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except RunError:
        raise
    except (Exception, CancelledError) as error:
        raise RunError(f"the cluster failed: {describe_error(error)}") from error
