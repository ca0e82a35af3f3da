"""Choose the engine and the workers that suit a run."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from montecarlo_core.batch import workers
from montecarlo_core.batch.cluster import cluster
from montecarlo_core.batch.plan import Plan
from montecarlo_core.batch.player import Player
from montecarlo_core.batch.seeds import Seeds
from montecarlo_core.batch.tasks import Task
from montecarlo_core.search.engines import open_engine
from montecarlo_core.search.shape import has_queue_path
from montecarlo_core.search.strategies import Abilities, abilities_of

_WORTH_LOADING_SECONDS = 2.5
_PLUGIN_GAMES_WORTH_A_POOL = 100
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
    abilities = [abilities_of(strategy) for strategy in plan.strategies]
    seconds = games * sum(_python_seconds(plan, each) for each in abilities if each.compiles)
    is_large = games > 1 and seconds >= _WORTH_LOADING_SECONDS
    if engine_name == "auto" and not is_large:
        engine_name = "python"
    if scheduler is not None:
        return cluster(Task.pack(plan, engine_name), scheduler, notify)

    engine = open_engine(plan.rules, engine_name, notify=notify)
    has_plugin = not all(each.compiles for each in abilities)
    if jobs is None:
        needs_cores = is_large or (has_plugin and games >= _PLUGIN_GAMES_WORTH_A_POOL)
        jobs = workers.usable_cores() if needs_cores else 1
    if (jobs := min(jobs, games)) <= 1:
        return workers.here(Player(plan, engine))
    if engine.compiled and not has_plugin:
        return workers.threads(plan, jobs)
    return workers.processes(Task.pack(plan, "compiled" if engine.compiled else "python"), jobs)


def _python_seconds(plan: Plan, abilities: Abilities) -> float:
    """Roughly what one game costs without the kernel."""
    if abilities.budget == "effort":
        return 2.0
    return 0.02 if abilities.budget and not has_queue_path(plan.rules) else 0.001
