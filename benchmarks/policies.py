"""Hints in games whose policies see the board, or that hide cards. Prints a Markdown table.

It times the games in examples/games, and those of any plugin files given as arguments.
"""

import sys
import time
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

from measure import cpu_seconds, describe_machine, heading, row

from montecarlo_core import Game, Registry, Rules, Verdict

ROOT = Path(__file__).parents[1]
PLUGINS = [
    *sorted(ROOT.glob("examples/games/*.py")),
    *ROOT.parent.glob("shared/conformance/board-games/plugins/*.py"),  # if there are any
]
SEEDS = range(1, 41)
MAX_NODES = 200_000  # the budget of a hint at the table


def hint(rules: Rules, seed: int) -> tuple[float, Verdict, float]:
    """A hint's CPU time, its verdict, and the longest that it would have ignored a cancel."""
    times = [time.process_time()]

    def cancel() -> bool:
        times.append(time.process_time())
        return False

    verdict = Game(rules, seed).hint(max_nodes=MAX_NODES, cancel=cancel).verdict
    cancel()
    return times[-1] - times[0], verdict, max(b - a for a, b in pairwise(times))


def main() -> None:
    describe_machine([])
    registry = Registry.load([*PLUGINS, *sys.argv[1:]], installed=False)
    built_in = {variant.name for variant in Registry.load(installed=False).variants}
    heading("Milliseconds", "Hint, median", "Slowest", "To cancel", "Fair hint", "Undecided")
    for name in (variant.name for variant in registry.variants if variant.name not in built_in):
        rules = registry.rules(name)
        seconds, verdicts, waits = zip(*(hint(rules, seed) for seed in SEEDS), strict=True)
        fair = median(cpu_seconds(partial(Game(rules, seed).hint, fair=True)) for seed in SEEDS[:9])
        times = median(seconds), max(seconds), max(waits), fair
        undecided = verdicts.count(Verdict.UNKNOWN)
        row(f"`{name}`", *(f"{1000 * each:,.0f}" for each in times), undecided)


if __name__ == "__main__":
    main()
