"""The side of a job that runs in a worker of its own."""

import pickle
from collections.abc import Callable

from montecarlo_web.bridge.setup import Setup


def prepare() -> None:
    """Jobs may refer to the site's plugins, and to what the builder has measured."""
    Setup.read().load_registry()


def perform(pickled: bytes | memoryview, send: Callable[[bytes], object]) -> None:
    pickle.loads(pickled).perform(lambda answer: send(pickle.dumps(answer)))
