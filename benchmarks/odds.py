"""The odds of the variants named, or of all, from seed 1 upward. Prints a Markdown table."""

import sys

from measure import heading, row

from montecarlo_core import Registry, Score, run_games

STRATEGIES = ("solver", "fair", "first", "random")
GAMES = {"solver": 100_000, "fair": 200, "first": 1_000_000, "random": 1_000_000}
OTHER_GAMES = {
    ("monte-carlo", "solver"): 1_000_000,
    ("monte-carlo", "fair"): 10_000,
    ("weddings", "solver"): 10_000,
    ("elevens", "solver"): 1_000_000,
    ("tens", "solver"): 1_000_000,
    ("fifteens", "fair"): 20,  # nearly every move wins, so telling them apart takes all its effort
    **{
        (variant, "solver"): 10_000
        for variant in ("fourteen-out", "nestor", "giza", "pyramid", "relaxed-pyramid")
    },
}


def cell(score: Score) -> str:
    low, high = score.interval
    digits = 2 if score.games > 10_000 else 1
    return f"{100 * score.win_rate:.{digits}f} ({100 * low:.{digits}f}–{100 * high:.{digits}f})"


def main() -> None:
    registry = Registry.load(installed=False)
    heading("Variant", "Winnable", "Unknown", "`fair`", "`first`", "`random`")
    for variant in sys.argv[1:] or [variant.name for variant in registry.variants]:
        scores: list[Score] = []
        for name in STRATEGIES:
            seeds = range(1, 1 + OTHER_GAMES.get((variant, name), GAMES[name]))
            scores += run_games(registry.rules(variant), seeds, [registry.strategy(name)]).scores
        solver, *others = scores
        unknown = f"{solver.unknown} of {solver.games:,}"
        row(f"`{variant}`", cell(solver), unknown, *map(cell, others))


if __name__ == "__main__":
    main()
