"""Play a range of seeds."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Literal

from montecarlo_core.batch.plan import RUN_MAX_NODES, Block, Plan, Results, check_seeds
from montecarlo_core.batch.result_file import ResultFile, open_results
from montecarlo_core.batch.summary import Summary, Tally
from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.text import printable, quoted
from montecarlo_core.search.fair import DEFAULT_EFFORT
from montecarlo_core.search.strategies import SOLVER, Strategy

_MOST_JOBS = 1024
_SEEDS_TO_REPLAY = 10


def run_games(
    rules: Rules,
    seeds: range,
    strategies: Iterable[Strategy] = (SOLVER,),
    *,
    jobs: int | None = None,
    engine: Literal["auto", "python", "compiled"] = "auto",
    scheduler: str | None = None,
    max_nodes: int = RUN_MAX_NODES,
    effort: int = DEFAULT_EFFORT,
    output: str | os.PathLike[str] | None = None,
    if_exists: Literal["refuse", "resume", "overwrite"] = "refuse",
    progress: Callable[[int], None] = lambda done: None,
    notify: Callable[[str], None] = lambda message: None,
) -> Summary:
    """Play every seed with every strategy.

    The results do not depend on `jobs`, `engine` or `scheduler`. `output` is a .csv or
    .jsonl file. `progress` gets the number of seeds done, and `notify` gets news such as
    that the kernel is compiling. Raises RunError if a strategy, a worker or the disk fails.

    >>> from montecarlo_core import Registry
    >>> run_games(Registry.load().rules(), range(1, 21)).scores[0].won
    17
    """
    # Process pools and pickling are slow to import, and most commands never need them.
    from montecarlo_core.batch.dispatch import workers_for
    from montecarlo_core.batch.workers import play_in_order

    plan = Plan(rules, tuple(strategies), max_nodes, effort)
    check_seeds(seeds)
    if jobs is not None and not 1 <= jobs <= _MOST_JOBS:
        raise InputError(f"jobs must be from 1 to {_MOST_JOBS}, not {jobs}")
    if if_exists not in ("refuse", "resume", "overwrite"):
        raise InputError(f"if_exists is refuse, resume or overwrite, not {quoted(if_exists)}")

    tally, remaining, kept = Tally(plan.strategies), seeds, None
    with ExitStack() as stack:
        file = None
        if output is not None:
            file = stack.enter_context(open_results(Path(output), plan, if_exists != "refuse"))
        if file and if_exists == "resume":
            remaining, kept = _take_stock(file, seeds, tally)
        workers = stack.enter_context(workers_for(plan, seeds, jobs, engine, scheduler, notify))
        if file and kept:
            _check_replay(file, kept, workers.start(kept[0])()[0])
        if file:
            file.start_writing()
        progress(remaining.start - seeds.start)
        for block, columns in play_in_order(workers, remaining):
            if file:
                file.write(block, columns)
            tally.add(columns)
            progress(block.stop - seeds.start)
    return tally.summary()


def _take_stock(file: ResultFile, seeds: range, tally: Tally) -> tuple[range, Block | None]:
    """Count what a file holds. Gives the seeds still to play, and its first few games."""
    remaining, first = seeds, None
    try:
        for block, columns in file.read(seeds):
            tally.add(columns)
            remaining = range(block.stop, seeds.stop)
            first = first or (
                block[:_SEEDS_TO_REPLAY],
                [Results(*(values[:_SEEDS_TO_REPLAY] for values in column)) for column in columns],
            )
    except InputError as error:
        raise _refusal(file, str(error)) from None
    return remaining, first


def _check_replay(file: ResultFile, kept: Block, replayed: list[Results]) -> None:
    """Names in a file cannot show that a plugin has changed since, but its games can."""
    seeds, columns = kept
    for old, new in zip(columns, replayed, strict=True):
        games = zip(seeds, zip(*old, strict=True), zip(*new, strict=True), strict=True)
        for seed, then, now in games:
            if then != now:
                raise _refusal(file, f"it is from a different run: seed {seed} now ends otherwise")


def _refusal(file: ResultFile, cause: str) -> InputError:
    return InputError(f"cannot resume {printable(file.path)}, which is left untouched: {cause}")
