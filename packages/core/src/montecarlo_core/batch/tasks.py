"""A piece of work in a form that any process or cluster worker can run."""

import os
import pickle
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from montecarlo_core.batch.plan import Plan
from montecarlo_core.batch.player import Done, PlanPlayer
from montecarlo_core.batch.seeds import Start
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import describe_error
from montecarlo_core.rules.plugin_code import by_value
from montecarlo_core.search.engines import open_engine
from montecarlo_core.strategies.player import RunError
from montecarlo_core.strategies.strategy import Strategy

_this_thread = threading.local()


@dataclass(frozen=True)
class Task:
    """A plan in a form to send. A worker needs no plugin for its rules.

    Each strategy is pickled on its own, so that one that fails to load can be named.
    """

    id: bytes
    plan: Plan
    strategies: tuple[tuple[str, bytes], ...]
    engine: str

    @classmethod
    def pack(cls, plan: Plan, engine: str) -> "Task":
        strategies = tuple((strategy.name, _packed(strategy)) for strategy in plan.strategies)
        return cls(os.urandom(8), replace(plan, strategies=()), strategies, engine)

    def __call__(self, deals: Sequence[Start]) -> Done:
        if getattr(_this_thread, "task", None) != self.id:
            _this_thread.player = self._player()
            _this_thread.task = self.id
        player: PlanPlayer = _this_thread.player
        return player(deals)

    def _player(self) -> PlanPlayer:
        strategies = tuple(_unpacked(*strategy) for strategy in self.strategies)
        try:
            engine = open_engine(self.plan.rules, self.engine)
        except InputError as error:
            raise RunError(f"on a worker, {error}") from None
        return PlanPlayer(replace(self.plan, strategies=strategies), engine)


def _packed(strategy: Strategy) -> bytes:
    try:
        return by_value(strategy)
    except Exception as error:
        raise RunError(
            f"the strategy '{strategy.name}' cannot be sent to a worker "
            f"({describe_error(error)}); run it with one job"
        ) from None


def _unpacked(name: str, packed: bytes) -> Strategy:
    try:
        strategy: Strategy = pickle.loads(packed)
    except Exception as error:
        raise RunError(
            f"a worker lacks the plugin for the strategy '{name}' ({describe_error(error)}); "
            "install it on every worker"
        ) from None
    return strategy
