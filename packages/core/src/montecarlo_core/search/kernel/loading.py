"""Load the kernel of each search once for each process, in a way that can be interrupted."""

import threading
from collections.abc import Callable

from montecarlo_core.common.text import describe_error

_SECONDS_BETWEEN_CHECKS = 0.05
_LONGEST_CAUSE = 160


class KernelError(Exception):
    """numba is installed, but could not build the kernel."""


class _NotBuilt(Exception):
    pass


class _Loader(threading.Thread):
    """The compiler hears no signal for seconds at a time, so it runs aside while callers wait."""

    def __init__(self, search: str) -> None:
        super().__init__(name="kernel loader", daemon=True)
        self.search = search
        self.compiling = threading.Event()
        self.done = threading.Event()
        self.failure: str | None = None

    def run(self) -> None:
        try:
            from montecarlo_core.search.kernel.engine import compile_kernel

            compile_kernel(self.search, self.compiling.set)
        except Exception as error:
            self.failure = describe_error(error)[:_LONGEST_CAUSE]
        finally:
            self.done.set()


_lock = threading.Lock()
_loaders: dict[str, _Loader] = {}


def load_kernel(
    search: str, cancel: Callable[[], bool] | None, on_compile: Callable[[], None]
) -> bool:
    """Wait until the kernel is ready, and give False if cancelled first. Raises KernelError.

    `on_compile` is called once if the kernel is not in the cache.
    """
    with _lock:
        if search not in _loaders:
            _loaders[search] = _Loader(search)
            _loaders[search].start()
    loader = _loaders[search]
    announced = False
    while not loader.done.wait(_SECONDS_BETWEEN_CHECKS):
        if cancel and cancel():
            return False
        if loader.compiling.is_set() and not announced:
            announced = True
            on_compile()
    if loader.failure is not None:
        raise KernelError(loader.failure)
    return True


def load_built_kernel(search: str) -> bool:
    """Load the kernel if that needs no compiling, and say whether it is ready.

    This takes a second or two the first time, most of it to import numba.
    """
    if search in _loaders:
        return is_kernel_loaded(search)
    caller = threading.current_thread()

    def refuse() -> None:
        if threading.current_thread() is caller:  # numba also tells of other threads' compiling
            raise _NotBuilt

    try:
        from montecarlo_core.search.kernel.engine import compile_kernel

        compile_kernel(search, refuse)
    except Exception:  # numba is missing or broken, or the kernel is not in its cache
        return False
    return load_kernel(search, None, lambda: None)  # it has nothing left to do but to note that


def is_kernel_loaded(search: str) -> bool:
    loader = _loaders.get(search)
    return loader is not None and loader.done.is_set() and loader.failure is None
