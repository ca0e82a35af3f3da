"""Play many deals, for a summary or for each game's row."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from montecarlo_core.batch.dispatch import workers_for
from montecarlo_core.batch.plan import (
    RESULT_NAMES,
    Block,
    Plan,
    Strategies,
)
from montecarlo_core.batch.result_file import open_results
from montecarlo_core.batch.resume import OpenWorkers, resume
from montecarlo_core.batch.rows import COLUMNS
from montecarlo_core.batch.seeds import Seeds
from montecarlo_core.batch.state import RunState
from montecarlo_core.batch.summary import Summary
from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engines import EngineName, check_engine
from montecarlo_core.search.fair import DEFAULT_EFFORT
from montecarlo_core.strategies.builtin import SOLVER
from montecarlo_core.strategies.strategy import GAME_MAX_NODES

_MOST_JOBS = 1024


def run_games(
    rules: Rules,
    seeds: Iterable[int | Position],
    strategies: Strategies = (SOLVER,),
    *,
    jobs: int | None = None,
    engine: EngineName = "auto",
    scheduler: str | None = None,
    max_nodes: int = GAME_MAX_NODES,
    effort: int = DEFAULT_EFFORT,
    output: str | os.PathLike[str] | None = None,
    if_exists: Literal["refuse", "resume", "overwrite"] = "refuse",
    progress: Callable[[int], None] = lambda done: None,
    notify: Callable[[str], None] = lambda message: None,
) -> Summary:
    """Play every seed, or on from every position, with every strategy or strategy's name.

    The results do not depend on `jobs`, `engine` or `scheduler`. `output` is a .csv or
    .jsonl file. `progress` gets the number of seeds done, and `notify` gets news such as
    that the kernel is compiling. Raises RunError if a strategy, a worker or the disk fails.

    >>> from montecarlo_core import Registry
    >>> run_games(Registry.load().rules(), range(1, 21)).scores[0].won
    17
    """
    (summary,) = run_sweep(
        [rules],
        seeds,
        strategies,
        jobs=jobs,
        engine=engine,
        scheduler=scheduler,
        max_nodes=max_nodes,
        effort=effort,
        output=output,
        if_exists=if_exists,
        progress=progress,
        notify=notify,
    )
    return summary


def run_sweep(
    rule_sets: Iterable[Rules],
    seeds: Iterable[int | Position],
    strategies: Strategies = (SOLVER,),
    *,
    jobs: int | None = None,
    engine: EngineName = "auto",
    scheduler: str | None = None,
    max_nodes: int = GAME_MAX_NODES,
    effort: int = DEFAULT_EFFORT,
    output: str | os.PathLike[str] | None = None,
    if_exists: Literal["refuse", "resume", "overwrite"] = "refuse",
    progress: Callable[[int], None] = lambda done: None,
    notify: Callable[[str], None] = lambda message: None,
) -> tuple[Summary, ...]:
    """`run_games` for each set of rules, on the same seeds and with one result file."""
    plans = Plan.each_checked(rule_sets, strategies, max_nodes, effort)
    if isinstance(seeds, Iterator) and len(plans) > 1:
        seeds = list(seeds)
    runs = [RunState(plan, Seeds(seeds, allow_positions=output is None)) for plan in plans]
    for run in runs:
        run.plan = replace(run.plan, keeps_moves=len(run.seeds.peek(2)) == 1)
    open_workers = _worker_opener(plans, jobs, engine, scheduler, notify)
    if if_exists not in ("refuse", "resume", "overwrite"):
        raise wrong_type("if_exists", "'refuse', 'resume' or 'overwrite'", if_exists)
    if not isinstance(output, str | os.PathLike | None):
        raise wrong_type("output", "a path", output)
    if not callable(progress):
        raise wrong_type("progress", "a function", progress)

    may_exist = if_exists != "refuse"
    with nullcontext() if output is None else open_results(Path(output), runs, may_exist) as file:
        if file and if_exists == "resume":
            resume(file, runs, open_workers, notify)
        done = sum(run.seeds.taken for run in runs)
        for run in runs:
            with open_workers(run.plan, run.seeds) as workers:
                if file and run is runs[0]:  # only now is the run sure to begin
                    file.start_writing()
                progress(done)
                for deals, columns in workers.play_in_order(run.seeds):
                    if file:
                        file.write(run, deals, columns)
                    run.tally.add(columns)
                    progress(done := done + len(deals))
    return tuple(run.tally.summary(run.plan.rules) for run in runs)


def game_rows(
    rules: Rules,
    seeds: Iterable[int],
    strategies: Strategies = (SOLVER,),
    *,
    jobs: int | None = None,
    engine: EngineName = "auto",
    scheduler: str | None = None,
    max_nodes: int = GAME_MAX_NODES,
    effort: int = DEFAULT_EFFORT,
    notify: Callable[[str], None] = lambda message: None,
) -> Iterator[dict[str, Any]]:
    """The games of `run_games` as they are played, ready for `pandas.DataFrame`.

    A row has the columns of a result file, and `nodes`: the positions that the solver visited,
    or None for a strategy that does not call it. `seeds` may be endless.

    >>> from montecarlo_core import Registry
    >>> row = next(game_rows(Registry.load().rules(), [42], "first"))
    >>> row["seed"], row["result"], row["left"]
    (42, 'lost', 6)
    """
    (plan,) = Plan.each_checked([rules], strategies, max_nodes, effort)
    queue = Seeds(seeds, allow_positions=False)
    open_workers = _worker_opener([plan], jobs, engine, scheduler, notify)

    def rows() -> Iterator[dict[str, Any]]:  # nested, so that wrong arguments raise at once
        with open_workers(plan, queue) as workers:
            for block in workers.play_in_order(queue):
                yield from _rows_of(plan, block)

    return rows()


def _rows_of(plan: Plan, block: Block) -> Iterator[dict[str, Any]]:
    seeds, columns = block
    labels = list(map(plan.label, plan.strategies))
    for index, seed in enumerate(seeds):
        for label, games in zip(labels, columns, strict=True):
            result = RESULT_NAMES[games.outcomes[index]]
            values = seed, plan.rules.name, label, result, games.left[index], games.moves[index]
            nodes = games.nodes[index] if games.nodes else None
            yield dict(zip(COLUMNS, values, strict=True), nodes=nodes)


def _worker_opener(
    plans: list[Plan],
    jobs: int | None,
    engine: str,
    scheduler: str | None,
    notify: Callable[[str], None],
) -> OpenWorkers:
    """Check where a run is to be played, before anything is touched."""
    for plan in plans:
        check_engine(engine, plan.rules)
    if jobs is not None and jobs not in range(1, _MOST_JOBS + 1):
        raise wrong_type("jobs", f"a whole number from 1 to {_MOST_JOBS}", jobs)
    if not isinstance(scheduler, str | None):
        raise wrong_type("scheduler", "an address such as 'tcp://127.0.0.1:8786'", scheduler)
    if not callable(notify):
        raise wrong_type("notify", "a function", notify)
    count, told = jobs and int(jobs), set[str]()

    def notify_once(news: str) -> None:
        """Workers are opened for each set of rules, and again to check a resumed file."""
        if news not in told:
            told.add(news)
            notify(news)

    return lambda plan, seeds: workers_for(plan, seeds, count, engine, scheduler, notify_once)
