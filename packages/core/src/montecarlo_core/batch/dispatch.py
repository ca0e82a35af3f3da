"""Choose the engine and the workers that suit a run."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from montecarlo_core.batch import workers
from montecarlo_core.batch.cluster import cluster
from montecarlo_core.batch.plan import Plan
from montecarlo_core.batch.player import PlanPlayer
from montecarlo_core.batch.seeds import Seeds
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engines import open_engine
from montecarlo_core.search.shape import has_queue_path
from montecarlo_core.strategies.builtin import kernel_game, spends_its_time_in_the_kernel
from montecarlo_core.strategies.strategy import Strategy, takes_context

_SECONDS_WORTH_LOADING_THE_KERNEL = 2.5
_PYTHON_GAMES_WORTH_PROCESSES = 100
_SEEDS_TO_SIZE_A_RUN = 4096  # more than this is a large run by any measure below


def workers_for(
    plan: Plan,
    seeds: Seeds,
    jobs: int | None,
    engine_name: str,
    scheduler: str | None,
    notify: Callable[[str], None],
) -> AbstractContextManager[workers.Workers]:
    games = len(seeds.peek(_SEEDS_TO_SIZE_A_RUN))
    seconds = games * sum(_seconds_the_kernel_saves(plan.rules, each) for each in plan.strategies)
    is_large = games > 1 and seconds >= _SECONDS_WORTH_LOADING_THE_KERNEL
    if engine_name == "auto" and not is_large:
        engine_name = "python"
    if scheduler is not None:
        return cluster(plan, engine_name, scheduler, notify)

    engine = open_engine(plan.rules, engine_name, notify=notify)
    runs_python = any(_runs_python(plan.rules, each) for each in plan.strategies)
    if jobs is None:
        needs_cores = is_large or (runs_python and games >= _PYTHON_GAMES_WORTH_PROCESSES)
        jobs = workers.usable_cores() if needs_cores else 1
    if (jobs := min(jobs, games)) <= 1:
        return workers.here(PlanPlayer(plan, engine))
    if engine.compiled and not runs_python:
        return workers.threads(plan, jobs)
    from montecarlo_core.batch.processes import processes  # Python in a browser has none

    return processes(plan, "compiled" if engine.compiled else "python", jobs)


def _runs_python(rules: Rules, strategy: Strategy) -> bool:
    """Even with the kernel, face-down cards are shuffled in Python for each sample of `fair`."""
    if rules.variant.covered == "face-down":
        return kernel_game(strategy) is None
    return not spends_its_time_in_the_kernel(strategy)


def _seconds_the_kernel_saves(rules: Rules, strategy: Strategy) -> float:
    """Roughly, for one game."""
    searches = takes_context(strategy)
    if kernel_game(strategy):
        return 0.02 if searches and not has_queue_path(rules) else 0.001
    if spends_its_time_in_the_kernel(strategy):
        return 2.0  # `fair` searches again at every move
    return 0.2 if searches else 0.0
