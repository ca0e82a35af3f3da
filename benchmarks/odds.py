"""The odds of the variants named, or of all, from seed 1 upward. Prints a Markdown table.

It also rewrites those variants' lines in coaching/measured_odds.py, which the list of games shows.
"""

import sys
from pathlib import Path

from measure import heading, row

from montecarlo_core import Registry, Rules, Score, run_games
from montecarlo_core.coaching.measured_odds import MEASURED_ODDS

GAMES = {"solver": 100_000, "fair": 200, "first": 1_000_000, "random": 1_000_000}
OTHER_GAMES = {
    ("monte-carlo", "solver"): 1_000_000,
    ("monte-carlo", "fair"): 10_000,
    ("weddings", "solver"): 10_000,
    # No choice matters in these, so `first` would seem to beat a smaller sample of the solver's.
    **{
        (variant, "solver"): 1_000_000
        for variant in ("simple-pairs", "block-ten", "simple-tens", "elevens", "tens")
    },
    ("fifteens", "fair"): 20,  # nearly every move wins, so telling them apart takes all its effort
    **{
        (variant, "solver"): 10_000
        for variant in ("fourteen-out", "nestor", "giza", "pyramid", "relaxed-pyramid")
    },
}

MODULE = Path(__file__).parents[1] / "packages/core/src/montecarlo_core/coaching/measured_odds.py"
MODULE_START = '''\
"""How often each built-in game can be won. benchmarks/odds.py writes this file."""

# By the rules' fingerprint: the winnable share of the decided deals, the number of deals that
# were tried, and the number that stayed undecided.
MEASURED_ODDS: dict[str, tuple[float, int, int]] = {
'''


def cell(score: Score) -> str:
    low, high = score.interval
    digits = 2 if score.games > 10_000 else 1
    return f"{100 * score.win_rate:.{digits}f} ({100 * low:.{digits}f}–{100 * high:.{digits}f})"


def measure(rules: Rules, strategy: str, sample_of: str) -> Score:
    """A strategy's score on as many deals as the strategy `sample_of` plays."""
    games = OTHER_GAMES.get((rules.name, sample_of), GAMES[sample_of])
    return run_games(rules, range(1, 1 + games), strategy).scores[0]


def write_module(registry: Registry, odds: dict[str, tuple[float, int, int]]) -> None:
    lines = []
    for variant in registry.variants:
        if (key := registry.rules(variant.name).fingerprint) in odds:
            share, deals, undecided = odds[key]
            lines.append(f'    "{key}": ({share:.4f}, {deals:_}, {undecided}),  # {variant.name}\n')
    MODULE.write_text(f"{MODULE_START}{''.join(lines)}}}\n")


def main() -> None:
    registry, odds = Registry.load(installed=False), dict(MEASURED_ODDS)
    heading("Variant", "Winnable", "Unknown", "`fair` / perfect play", "`first`", "`random`")
    for variant in sys.argv[1:] or [variant.name for variant in registry.variants]:
        rules = registry.rules(variant)
        solver, fair, first, random = (measure(rules, name, name) for name in GAMES)
        ceiling = measure(rules, "solver", sample_of="fair")
        row(
            f"`{variant}`",
            cell(solver),
            f"{solver.unknown}/{solver.games:,}",
            f"{100 * fair.win_rate:.1f} / {100 * ceiling.win_rate:.1f}",
            *(f"{100 * score.win_rate:.2f}" for score in (first, random)),
        )
        odds[rules.fingerprint] = solver.win_rate, solver.games, solver.unknown
    write_module(registry, odds)


if __name__ == "__main__":
    main()
