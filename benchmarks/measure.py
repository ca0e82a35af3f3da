"""What the benchmarks share."""

import platform
import sys
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Literal

from montecarlo_core import Rules, Strategy, run_games

MONTECARLO = str(Path(sys.executable).with_name("montecarlo"))


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def games_a_second(
    rules: Rules,
    seeds: range,
    strategy: Strategy | str = "solver",
    engine: Literal["python", "compiled"] = "compiled",
    max_nodes: int = 2_000_000,
) -> float:
    """Games a CPU second on one core, with the shuffle and the tally."""
    return len(seeds) / cpu_seconds(
        lambda: run_games(rules, seeds, [strategy], jobs=1, engine=engine, max_nodes=max_nodes)
    )


def medians(rounds: int, *trials: Callable[[], float]) -> list[float]:
    """The trials take turns, so that a noisy machine slows them all alike."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def describe_machine(libraries: Sequence[str]) -> None:
    versions = (f"{name} {version(name)}" for name in libraries)
    print(platform.machine(), f"Python {platform.python_version()}", *versions, sep=", ")
