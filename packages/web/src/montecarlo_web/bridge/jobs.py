"""The side of a job that runs in a worker of its own."""

import pickle
from collections.abc import Callable
from importlib import import_module

from montecarlo_web.bridge.setup import Setup


def prepare() -> None:
    """Load what jobs use before the first one comes, so that it need not wait."""
    Setup.read().load_registry()
    import_module("montecarlo_core.coaching")


def perform(pickled: bytes | memoryview, send: Callable[[bytes], object]) -> None:
    pickle.loads(pickled).perform(lambda answer: send(pickle.dumps(answer)))
