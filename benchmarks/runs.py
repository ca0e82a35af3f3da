"""The memory of whole runs, and what a second core gains. Prints Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from measure import MONTECARLO, describe_machine, heading, medians, row

from montecarlo_core import Registry, run_games

assert sys.platform != "win32", "these benchmarks need wait4"


def wall_seconds(strategy: str, games: int, jobs: int) -> float:
    start = time.perf_counter()
    run_games(Registry.load(installed=False).rules(), range(1, games + 1), [strategy], jobs=jobs)
    return time.perf_counter() - start


def scaling() -> None:
    heading("Run", "One job", "Two jobs", "Speed-up")
    for strategy, games in (("solver", 400_000), ("fair", 100)):
        one, two = medians(3, *(partial(wall_seconds, strategy, games, jobs) for jobs in (1, 2)))
        row(f"`{strategy}`, {games:,} games", f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}×")


def peak_memory(games: int, *options: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        command = [MONTECARLO, "autoplay", "--games", str(games), *options]
        command += ["--output", str(Path(folder, "run.csv"))]
        run = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(run.pid, 0)
    assert status == 0, "the run failed"
    return f"{usage.ru_maxrss / 1024:.0f} MB"


def memory() -> None:
    """A small budget takes the hardest deal's table out of the peak."""
    heading("Games, written to CSV", "Peak resident memory", "With `--max-nodes 100000`")
    for games in (1_000_000, 5_000_000):
        row(f"{games:,}", peak_memory(games), peak_memory(games, "--max-nodes", "100000"))


def main() -> None:
    describe_machine(["numba"])
    subprocess.run([MONTECARLO, "autoplay", "--engine", "compiled"], stdout=subprocess.DEVNULL)
    memory()  # first, since a child's peak counts what this process holds when it forks
    wall_seconds("solver", 10_000, 1)  # loads the kernel
    scaling()


if __name__ == "__main__":
    main()
