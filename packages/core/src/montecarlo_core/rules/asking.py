"""Call a plugin's function during play, and blame its author for whatever goes wrong."""

import inspect
import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import PurePath
from traceback import walk_tb
from typing import Any, Generic, TypeVar

from montecarlo_core.common.errors import InvalidRules
from montecarlo_core.common.text import describe_error, printable

FILE_MODULE_PREFIX = "_montecarlo_file_plugin_"

T = TypeVar("T")


class PolicyError(InvalidRules):
    """A policy raised, gave nonsense or changed its answer. The message has its file and line."""


@dataclass(frozen=True)
class PolicyFunction(Generic[T]):
    """A plugin's function. `read` gets its answer and its arguments, and refuses nonsense."""

    policy: str  # such as "pairing 'words'"
    function: Callable[..., object]
    read: Callable[..., T]
    asks_twice: bool = True  # to catch a function whose answers vary

    def __call__(self, *arguments: object) -> T:
        try:
            answer = self.read(self.function(*arguments), *arguments)
            if self.asks_twice and answer != self.read(self.function(*arguments), *arguments):
                raise InvalidRules(
                    "it answers differently each time; it must depend on its arguments alone"
                )
        except (Exception, SystemExit) as error:
            raise self.blamed(error) from error
        return answer

    def blamed(self, error: BaseException) -> PolicyError:
        cause = describe_error(error)
        if not isinstance(error, InvalidRules):
            cause = f"it raised {cause}"
        return PolicyError(f"{self.policy}: {cause}{_place(self.function, error)}")

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (self.policy, self._packed, self.read, self.asks_twice)

    @cached_property
    def _packed(self) -> bytes:
        """The function by value, since another process cannot import a lambda or a file plugin."""
        import cloudpickle  # a web app without plugins lacks it

        for name, module in list(sys.modules.items()):
            if name.startswith(FILE_MODULE_PREFIX):
                cloudpickle.register_pickle_by_value(module)
        try:
            return bytes(cloudpickle.dumps(self.function))
        except Exception as error:
            cause = f"it cannot be sent to another process: {describe_error(error)}"
            raise self.blamed(InvalidRules(cause)) from error


@lru_cache(maxsize=64)
def _unpacked(policy: str, packed: bytes, read: Callable[..., T], twice: bool) -> PolicyFunction[T]:
    return PolicyFunction(policy, pickle.loads(packed), read, twice)


def _place(function: Any, error: BaseException) -> str:
    """The last line that ran in the function's own module, or else the line that defines it."""
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function if inspect.isroutine(function) else function.__call__)
    if not hasattr(function, "__code__"):
        return ""
    names, code = function.__globals__, function.__code__
    ran = [line for frame, line in walk_tb(error.__traceback__) if frame.f_globals is names]
    # cloudpickle drops the file's name from code that it sends, but keeps the module's.
    file = PurePath(names.get("__file__", code.co_filename)).name
    return f" ({printable(file)}, line {ran[-1] if ran else code.co_firstlineno})"
