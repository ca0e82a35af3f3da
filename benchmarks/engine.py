"""The speed of the solver and the strategies on the default rules. Prints Markdown tables."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial

from baseline import baseline_rate
from measure import MONTECARLO, describe_machine, games_a_second, heading, medians, row

from montecarlo_core import Fill, Refill, Registry, Slide, Strategy, hookimpl

SEEDS = range(100_001, 200_001)


class Disguise:
    """The default refill and a step that does nothing, which only the general path takes."""

    @hookimpl
    def montecarlo_refills(self) -> Iterator[Refill]:
        yield Refill("disguised", "", lambda grid: [Slide(grid.cells), Fill(grid.cells), Fill(())])


REGISTRY = Registry.load([Disguise()], installed=False)
RULES = REGISTRY.rules()
OWN_STRATEGY = Strategy("own", "any legal move", lambda rules, view, rng: rng.choice(view.moves))


def solver() -> None:
    disguised = REGISTRY.rules(refill="disguised")
    trials: dict[str, Callable[[], float]] = {
        "Compiled, queue path": partial(games_a_second, RULES, SEEDS),
        "Compiled, general path": partial(games_a_second, disguised, SEEDS),
        "Python": partial(games_a_second, RULES, SEEDS[:3000], engine="python"),
        "`plain_solver.c`": partial(baseline_rate, "plain_solver.c", RULES, SEEDS),
    }
    rates = medians(3, *trials.values())
    heading("Solver", "Deals a second")
    for name, speed in zip(trials, rates, strict=True):
        row(name, f"{speed:,.0f}")


def strategies() -> None:
    heading("Games a second", "Compiled", "Python")
    for name, many, few in (("first", 100_000, 2000), ("random", 100_000, 2000), ("fair", 100, 2)):
        rates = medians(
            3,
            partial(games_a_second, RULES, SEEDS[:many], name),
            partial(games_a_second, RULES, SEEDS[:few], name, "python"),
        )
        row(f"`{name}`", *(f"{rate:,.{int(rate < 100)}f}" for rate in rates))
    (own,) = medians(3, partial(games_a_second, RULES, SEEDS[:5000], OWN_STRATEGY, "python"))
    row("A plugin's random choice", "", f"{own:,.0f}")


def command_seconds(variant: str, cache: str) -> str:
    start = time.perf_counter()
    subprocess.run(
        [MONTECARLO, "autoplay", "--engine", "compiled", "--variant", variant],
        env=os.environ | {"NUMBA_CACHE_DIR": cache},
        capture_output=True,
        check=True,
    )
    return f"{time.perf_counter() - start:.1f} s"


def loading() -> None:
    """One game for each of the kernel's three searches."""
    heading("One compiled game", "Empty cache", "Cached")
    for variant in ("monte-carlo", "classic", "pyramid"):
        with tempfile.TemporaryDirectory() as cache:
            row(f"`{variant}`", command_seconds(variant, cache), command_seconds(variant, cache))


def main() -> None:
    describe_machine(["numba"])
    games_a_second(RULES, SEEDS[:10])  # loads the kernel
    solver()
    strategies()
    loading()


if __name__ == "__main__":
    main()
