"""The solver on the games with layouts, groups or a waste. Prints Markdown tables."""

from functools import partial
from statistics import quantiles

from baseline import baseline_rate
from measure import cpu_seconds, describe_machine, games_a_second, heading, row

from montecarlo_core import Game, Registry, Rules, run_games

VARIANTS = (
    *("elevens", "tens", "fifteens", "fourteen-out"),
    *("nestor", "giza", "pyramid", "relaxed-pyramid"),
)
SEEDS = range(1, 1001)
HINT_SEEDS = SEEDS[:200]
# A longer search is cut short. It is far beyond the 90th percentile, and would only waste time.
HINT_MAX_NODES = 100_000
SOLVE_MAX_NODES = 1_000_000  # the default of `solve` and of hints; a run's is twice that

REGISTRY = Registry.load(installed=False)


def hint_seconds(rules: Rules, seed: int) -> float:
    return cpu_seconds(partial(Game(rules, seed).hint, max_nodes=HINT_MAX_NODES))


def games() -> None:
    heading("Variant", "Compiled, deals a second", "Unknown", "Opening hint, 90th percentile")
    for name in VARIANTS:
        rules = REGISTRY.rules(name)
        (score,) = run_games(rules, SEEDS, engine="compiled", max_nodes=SOLVE_MAX_NODES).scores
        slow = quantiles([hint_seconds(rules, seed) for seed in HINT_SEEDS], n=10)[-1]
        speed = games_a_second(rules, SEEDS)
        row(
            f"`{name}`",
            f"{speed:,.0f}",
            f"{score.unknown / len(SEEDS):.1%}",
            f"{slow * 1000:.0f} ms",
        )


def against_c() -> None:
    name = "relaxed-pyramid"
    rules = REGISTRY.rules(name)
    baseline = partial(baseline_rate, "layout_solver.c", rules, SEEDS, name)
    rates = {
        "Compiled": games_a_second(rules, SEEDS, max_nodes=10**9),
        "`layout_solver.c` with `prune`": baseline("prune"),
        "`layout_solver.c`": (slowest := baseline()),
    }
    heading(f"`{name}`, 1,000 deals", "Deals a second", "Against the C baseline")
    for contender, speed in rates.items():
        row(contender, f"{speed:,.0f}", f"{speed / slowest:,.1f}×")


def main() -> None:
    describe_machine(["numba"])
    games()
    against_c()


if __name__ == "__main__":
    main()
