"""Call a plugin's function during play, and blame its author for whatever goes wrong."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any, Generic, TypeVar

from montecarlo_core.common.errors import InvalidRules
from montecarlo_core.common.text import describe_error
from montecarlo_core.rules.plugin_code import by_value, place_of, pointer_to_guide

VARIES = "it answers differently each time; it must depend on its arguments alone"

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
                raise InvalidRules(VARIES)
        except (Exception, SystemExit) as error:
            raise self.blamed(error) from error
        return answer

    def blamed(self, error: BaseException) -> PolicyError:
        cause = describe_error(error)
        if not isinstance(error, InvalidRules):
            cause = f"it raised {cause}"
        place = place_of(self.function, error)
        return PolicyError(f"{self.policy}: {cause}{place}{pointer_to_guide(error)}")

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (self.policy, self._packed, self.read, self.asks_twice)

    @cached_property
    def _packed(self) -> bytes:
        try:
            return by_value(self.function)
        except Exception as error:
            cause = f"it cannot be sent to another process: {describe_error(error)}"
            raise self.blamed(InvalidRules(cause)) from error


@lru_cache(maxsize=64)
def _unpacked(policy: str, packed: bytes, read: Callable[..., T], twice: bool) -> PolicyFunction[T]:
    try:
        function = pickle.loads(packed)
    except Exception as error:  # it is raised in play, where errors find their way back
        function = partial(_lacking, describe_error(error))
    return PolicyFunction(policy, function, read, twice)


def _lacking(cause: str, *arguments: object) -> None:
    raise InvalidRules(f"a worker lacks its plugin ({cause}); install it on every worker")
