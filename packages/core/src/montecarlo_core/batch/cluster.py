"""Workers on a Dask cluster."""

import asyncio
import platform
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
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
from montecarlo_core.rules.asking import PolicyError
from montecarlo_core.strategies.player import RunError

_CONNECT_SECONDS = 5
_POLL_SECONDS = 2
_PACKAGE = "montecarlo-solitaire"
_MODULE = "montecarlo_core"


@contextmanager
def cluster(
    plan: Plan, engine: str, address: str, notify: Callable[[str], None]
) -> Iterator[Workers]:
    if find_spec("distributed") is None:
        raise InputError('a scheduler needs the extra "cluster": pip install ".[cluster]"')
    task = Task.pack(plan, engine)
    with _connect(address) as client:
        with _reporting():
            if not client.run_on_scheduler(find_spec, _MODULE):
                raise RunError(f"the scheduler lacks {_PACKAGE}; it needs it to read the tasks")
        workers = _Cluster(client, task, notify)
        workers.threads()
        yield Workers(workers.start, workers.threads)


def _connect(address: str) -> Any:
    from dask import config
    from distributed import Client

    shown = quoted(address, 200)
    try:
        if not config.get("distributed.client.security-loader"):  # only the client can use one
            _require_scheduler(address)
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except RunError:
        raise
    except (ValueError, KeyError) as error:
        raise InputError(f"{shown} is no scheduler address: {printable(error)}") from None
    except OSError:
        raise RunError(f"cannot reach a Dask scheduler at {shown}") from None
    except Exception as error:
        if isinstance(error, TypeError) and "ssl_context" in str(error):
            advice = "set them in Dask's configuration, under distributed.comm.tls"
            raise InputError(f"{shown} needs TLS certificates; {advice}") from None
        raise RunError(f"cannot use {shown} as a scheduler: {describe_error(error)}") from None


def _require_scheduler(address: str) -> None:
    """Ask what is listening there, before Dask's client tries it.

    The client waits for ever on a server that says nothing, and prints tracebacks for others.
    """
    from distributed import Security, rpc

    async def identify() -> Any:
        arguments = Security().get_connection_args("client")
        async with rpc(address, connection_args=arguments, timeout=_CONNECT_SECONDS) as server:
            return (await asyncio.wait_for(server.identity(), _CONNECT_SECONDS + 1))["type"]

    shown = quoted(address, 200)
    thread = ThreadPoolExecutor(1)  # a notebook's own thread already has an event loop
    try:
        kind = thread.submit(asyncio.run, identify()).result()
    except TimeoutError:
        advice = "give the scheduler's own port, usually 8786, and not its dashboard's"
        raise RunError(f"{shown} does not answer as a Dask scheduler does; {advice}") from None
    finally:
        thread.shutdown(wait=False)
    if kind in ("Worker", "Nanny"):
        raise RunError(f"{shown} is a Dask worker; give the address of its scheduler")


class _Cluster:
    """Sends each task only to workers whose installs have been checked. They come and go."""

    def __init__(self, client: Any, task: Task, notify: Callable[[str], None]) -> None:
        self._client, self._task, self._notify = client, task, notify
        self._faults: dict[str, str | None] = {}  # of each worker that was checked
        self._fit: dict[str, int] = {}  # the threads of each worker that has no fault
        self._counted = float("-inf")
        self._is_waiting = False

    def start(self, seeds: Sequence[Start]) -> Callable[[], Done]:
        def submit() -> tuple[Any, set[str]]:
            if not (allowed := set(self._fit)):
                return None, allowed
            with _reporting():
                key = f"montecarlo-{uuid4().hex}"
                return self._client.submit(self._task, seeds, key=key, workers=allowed), allowed

        future, allowed = submit()

        def wait() -> Done:
            nonlocal future, allowed
            while True:
                self.threads()
                # Dask gives a dead worker's task to another that is allowed, while there is one.
                if allowed.isdisjoint(self._fit) and not (future and future.done()):
                    future, allowed = submit()
                if future is None:
                    time.sleep(_POLL_SECONDS)
                    continue
                with _reporting():
                    try:
                        done: Done = future.result(timeout=_POLL_SECONDS)
                    except TimeoutError:
                        continue
                return done

        return wait

    def threads(self) -> int:
        if time.monotonic() - self._counted >= _POLL_SECONDS:
            self._check_workers()
            self._counted = time.monotonic()
        return sum(self._fit.values())

    def _check_workers(self) -> None:
        with _reporting():
            present: dict[str, int] = self._client.nthreads()
            newcomers = _install_faults(self._client, present.keys() - self._faults.keys())
        known = self._faults | newcomers
        self._faults = {worker: known[worker] for worker in present if worker in known}
        self._fit = {worker: present[worker] for worker, bad in self._faults.items() if not bad}
        if self._faults and not self._fit:
            raise RunError(next(iter(self._faults.values())))
        for fault in filter(None, newcomers.values()):
            self._notify(f"note: {fault}, so it gets no work")
        if not self._fit and not self._is_waiting:
            self._notify("The cluster has no workers; waiting for one.")
        self._is_waiting = not self._fit


def _install_faults(client: Any, workers: set[str]) -> dict[str, str | None]:
    """What is wrong with each worker's install, or None. One that does not answer is left out."""
    if not workers:
        return {}
    # Python's version comes first: the lambda below travels as bytecode, which would crash
    # another version. In return it also runs where this package is missing.
    faults = {
        worker: _mismatch(worker, "Python", _minor(found["host"]["python"]), _our_python())
        for worker, found in client.get_versions()["workers"].items()
        if worker in workers
    }
    if same_python := [worker for worker, fault in faults.items() if not fault]:
        releases = client.run(
            lambda: find_spec(_MODULE) and version(_PACKAGE), workers=same_python, on_error="return"
        )
        for worker, release in releases.items():
            if isinstance(release, OSError):  # it died, or is out of reach for now
                del faults[worker]
            elif isinstance(release, str):
                faults[worker] = _mismatch(worker, _PACKAGE, release, version(_PACKAGE))
            else:
                faults[worker] = f"the worker {quoted(worker)} lacks {_PACKAGE}"
    return faults


def _our_python() -> str:
    return _minor(platform.python_version())


def _minor(python_version: str) -> str:
    return ".".join(python_version.split(".")[:2])


def _mismatch(worker: str, what: str, theirs: str, ours: str) -> str | None:
    if theirs == ours:
        return None
    return (
        f"the worker {quoted(worker)} has {what} {printable(theirs)}, but this machine has {ours}"
    )


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except (RunError, PolicyError):
        raise
    except (Exception, CancelledError) as error:
        raise RunError(f"the cluster failed: {describe_error(error)}") from error
