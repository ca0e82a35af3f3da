"""Choose the engine and the workers that suit a run."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from montecarlo_core.batch import workers
from montecarlo_core.batch.cluster import cluster
from montecarlo_core.batch.plan import Plan
from montecarlo_core.batch.player import Player
from montecarlo_core.batch.tasks import Task, has_kernel
from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.rules import tables_of
from montecarlo_core.rules.text import quoted
from montecarlo_core.search.shape import shape_of
from montecarlo_core.search.strategies import BUILT_IN, FAIR, SOLVER

_HOW_TO_GET_SPEED = 'install the extra "fast": pip install ".[fast]" in the checkout'
_WORTH_LOADING_SECONDS = 2.5
_PLUGIN_GAMES_WORTH_A_POOL = 100


def workers_for(
    plan: Plan,
    seeds: range,
    jobs: int | None,
    engine: str,
    scheduler: str | None,
    notify: Callable[[str], None],
) -> AbstractContextManager[workers.Workers]:
    if engine not in ("auto", "python", "compiled"):
        raise InputError(f"the engine is auto, python or compiled, not {quoted(engine)}")
    games = seeds.stop - seeds.start
    is_large = games > 1 and games * _plain_seconds_per_seed(plan) >= _WORTH_LOADING_SECONDS
    if engine == "auto" and not is_large:
        engine = "python"
    if scheduler is not None:
        return cluster(Task.pack(plan, engine), scheduler, notify)

    compiled = _prepare_kernel(plan, engine, notify)
    has_plugin = any(strategy not in BUILT_IN for strategy in plan.strategies)
    if jobs is None:
        needs_cores = is_large or (has_plugin and games >= _PLUGIN_GAMES_WORTH_A_POOL)
        jobs = workers.usable_cores() if needs_cores else 1
    if (jobs := min(jobs, games)) == 1:
        return workers.here(Player(plan, compiled))
    task = Task.pack(plan, "compiled" if compiled else "python")
    return (workers.threads if compiled and not has_plugin else workers.processes)(task, jobs)


def _plain_seconds_per_seed(plan: Plan) -> float:
    """Roughly, and only for the strategies that the kernel can speed up."""
    costs = {FAIR: 2.0, SOLVER: 0.001 if shape_of(tables_of(plan.rules)).line else 0.02}
    return sum(costs.get(strategy, 0.001) for strategy in plan.strategies if strategy in BUILT_IN)


def _prepare_kernel(plan: Plan, engine: str, notify: Callable[[str], None]) -> bool:
    if engine == "python":
        return False
    if not has_kernel():
        if engine == "compiled":
            raise InputError(f"the compiled engine needs numba; {_HOW_TO_GET_SPEED}")
        notify(f"This run is in plain Python. For many times the speed, {_HOW_TO_GET_SPEED}.")
        return False
    from montecarlo_core.search.kernel.engine import CompiledEngine

    CompiledEngine(plan.rules).warm_up(lambda: notify("Compiling the kernel; this happens once."))
    return True
