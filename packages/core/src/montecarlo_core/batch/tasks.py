"""A piece of work in a form that any thread, process or cluster worker can run."""

import os
import pickle
import sys
import threading
import time
from dataclasses import dataclass
from importlib import import_module

import cloudpickle

from montecarlo_core.batch.plan import Plan, Results, RunError
from montecarlo_core.batch.player import Player
from montecarlo_core.plugins.loading import FILE_MODULE_PREFIX
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.text import describe_error
from montecarlo_core.search.strategies import BUILT_IN, Strategy

_this_thread = threading.local()

Done = tuple[list[Results], float]


def has_kernel() -> bool:
    """Imports numba, since one that is installed may still not fit the numpy beside it."""
    try:
        import_module("numba")
    except ImportError:
        return False
    return True


@dataclass(frozen=True)
class Task:
    """A plan, packed. Rules travel as tables, so a worker needs no plugin for a variant."""

    id: bytes
    rules: Rules
    strategies: tuple[tuple[str, bytes | None], ...]
    max_nodes: int
    effort: int
    engine: str

    @classmethod
    def pack(cls, plan: Plan, engine: str) -> "Task":
        for name, module in list(sys.modules.items()):
            if name.startswith(FILE_MODULE_PREFIX):
                cloudpickle.register_pickle_by_value(module)  # no worker could import it
        strategies = tuple((strategy.name, _packed(strategy)) for strategy in plan.strategies)
        return cls(os.urandom(8), plan.rules, strategies, plan.max_nodes, plan.effort, engine)

    def __call__(self, seeds: range) -> Done:
        """The results for some seeds, and the seconds that they took."""
        if getattr(_this_thread, "task", None) != self.id:
            _this_thread.player = self._player()
            _this_thread.task = self.id
        return timed(_this_thread.player, seeds)

    def _player(self) -> Player:
        if self.engine == "compiled" and not has_kernel():
            raise RunError("a worker has no numba, which the compiled engine needs")
        strategies = tuple(_unpacked(*strategy) for strategy in self.strategies)
        plan = Plan(self.rules, strategies, self.max_nodes, self.effort)
        return Player(plan, compiled=self.engine != "python" and has_kernel())


def timed(player: Player, seeds: range) -> Done:
    start = time.perf_counter()
    return player.games(seeds), time.perf_counter() - start


def _packed(strategy: Strategy) -> bytes | None:
    if strategy in BUILT_IN:
        return None
    try:
        return bytes(cloudpickle.dumps(strategy))
    except Exception as error:
        raise RunError(
            f"the strategy '{strategy.name}' cannot be sent to a worker "
            f"({describe_error(error)}); run it with one job"
        ) from None


def _unpacked(name: str, packed: bytes | None) -> Strategy:
    if packed is None:
        return next(strategy for strategy in BUILT_IN if strategy.name == name)
    try:
        strategy: Strategy = pickle.loads(packed)
    except Exception as error:
        raise RunError(
            f"a worker lacks the plugin for the strategy '{name}' ({describe_error(error)}); "
            "install it on every worker"
        ) from None
    return strategy
