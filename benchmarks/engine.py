"""The speed of the solver, the strategies and whole runs. Prints Markdown tables."""

import argparse
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from measure import MONTECARLO, cpu_seconds, describe_machine, heading, medians, row

from montecarlo_core import Fill, Refill, Registry, Rules, Slide, hookimpl, run_games

SEEDS = range(100_001, 200_001)


class Disguise:
    """The default refill and a step that does nothing, which only the general path takes."""

    @hookimpl
    def montecarlo_refills(self) -> Iterator[Refill]:
        yield Refill("disguised", "", lambda grid: [Slide(grid.cells), Fill(grid.cells), Fill(())])


REGISTRY = Registry.load([Disguise()], installed=False)
RULES = REGISTRY.rules()


def rate(strategy: str, seeds: range, compiled: bool = True, rules: Rules = RULES) -> float:
    """Games a CPU second on one core, with the shuffle and the tally."""
    strategies = [REGISTRY.strategy(strategy)]
    return len(seeds) / cpu_seconds(
        lambda: run_games(
            rules, seeds, strategies, jobs=1, engine="compiled" if compiled else "python"
        )
    )


def c_baseline(source: Path, folder: Path) -> Callable[[], float]:
    """It gets its decks ready made, and reports its own CPU time."""
    program = folder / "baseline"
    subprocess.run(["cc", "-O2", source, "-o", program], check=True)
    deals = map(RULES.deal, SEEDS)
    decks = "".join(" ".join(map(str, (*deal.cells, *deal.stock))) + "\n" for deal in deals)
    winnable = run_games(RULES, SEEDS).scores[0].won

    def trial() -> float:
        ran = subprocess.run([program], input=decks, capture_output=True, text=True, check=True)
        assert ran.stdout.count("1") == winnable, "the baseline disagrees"
        return len(SEEDS) / float(re.findall(r"[0-9.]+", ran.stderr)[-1])

    return trial


def solver(baseline: Path | None) -> None:
    trials: dict[str, Callable[[], float]] = {
        "Compiled, queue path": partial(rate, "solver", SEEDS),
        "Compiled, general path": partial(
            rate, "solver", SEEDS, rules=REGISTRY.rules(refill="disguised")
        ),
        "Plain Python (first 5,000 deals)": partial(rate, "solver", SEEDS[:5000], False),
    }
    with tempfile.TemporaryDirectory() as folder:
        if baseline:
            trials["C baseline"] = c_baseline(baseline, Path(folder))
        rates = medians(3, *trials.values())
    heading("Exact verdicts", "Deals a second", "Against the C baseline")
    for name, speed in zip(trials, rates, strict=True):
        row(name, f"{speed:,.0f}", f"{speed / rates[-1]:.2f}×" if baseline else "not given")


def strategies() -> None:
    heading("Strategy", "Compiled, games a second", "Plain Python", "Ratio")
    for name, many, few in (("first", 100_000, 2000), ("random", 100_000, 2000), ("fair", 200, 3)):
        fast, plain = medians(
            3, partial(rate, name, SEEDS[:many]), partial(rate, name, SEEDS[:few], False)
        )
        digits = 1 if name == "fair" else 0
        row(f"`{name}`", f"{fast:,.{digits}f}", f"{plain:,.{digits}f}", f"{fast / plain:.0f}×")


def wall_seconds(strategy: str, games: int, jobs: int) -> float:
    start = time.perf_counter()
    run_games(RULES, range(1, games + 1), [REGISTRY.strategy(strategy)], jobs=jobs)
    return time.perf_counter() - start


def scaling() -> None:
    heading("Run", "One job", "Two jobs", "Speed-up")
    for strategy, games in (("solver", 1_000_000), ("fair", 400)):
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
    for games in (1_000_000, 10_000_000):
        row(f"{games:,}", peak_memory(games), peak_memory(games, "--max-nodes", "100000"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="the C solver to compare with")
    baseline = parser.parse_args().baseline
    describe_machine(["numba"])
    subprocess.run([MONTECARLO, "autoplay", "--engine", "compiled"], stdout=subprocess.DEVNULL)
    memory()  # first, since a child's peak counts what this process holds when it forks
    rate("solver", SEEDS[:10])
    solver(baseline)
    strategies()
    scaling()


if __name__ == "__main__":
    main()
