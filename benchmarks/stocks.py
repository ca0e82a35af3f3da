"""The solver on games that must clear a stock, and under house rules. Prints Markdown tables."""

import os
import tempfile
from collections.abc import Iterator
from functools import partial
from statistics import median

from measure import cpu_seconds, describe_machine, games_a_second, heading, row

from montecarlo_core import (
    STANDARD_DECK,
    Game,
    Layout,
    Pairing,
    Place,
    Registry,
    Variant,
    hookimpl,
    run_games,
)
from montecarlo_core.coaching import known_thresholds
from montecarlo_core.coaching.levels import thresholds_of

MIXES = (
    "pyramid+passes=1",
    "relaxed-pyramid+passes=1+overlap=yes",
    "relaxed-pyramid+passes=2+stock=face-down",
    "relaxed-pyramid+stock=face-down+turn=3",
)
PLUGINS = ("cheops", "twin-pyramids", "nine-rows")
SEEDS = range(1, 1001)
HINT_SEEDS = SEEDS[:100]
MAX_NODES = 200_000  # the budget of a hint at the table
HINT_MAX_NODES = 30_000  # far beyond the median, so a longer search would only waste time


class Pyramids:
    """Cheops pairs equal or neighbouring ranks in one pass. The others are two-deck Pyramids."""

    @hookimpl
    def montecarlo_pairings(self) -> Iterator[Pairing]:
        yield Pairing("within-one", "ranks within one", lambda a, b: abs(a.rank - b.rank) <= 1)

    @hookimpl
    def montecarlo_layouts(self) -> Iterator[Layout]:
        yield Layout("twin-pyramids", Place.pyramid(7) + Place.pyramid(7, x=7))
        yield Layout("nine-rows", Place.pyramid(9))

    @hookimpl
    def montecarlo_variants(self) -> Iterator[Variant]:
        game = partial(Variant, adjacency="anywhere", refill="none")
        yield game("cheops", "Cheops", layout="pyramid", pairing="within-one", passes=1)
        for name in ("twin-pyramids", "nine-rows"):
            yield game(
                name, name, deck=STANDARD_DECK * 2, layout=name, pairing="thirteen", passes=3
            )


REGISTRY = Registry.load([Pyramids()], installed=False)


def games() -> None:
    heading("Rules", "Compiled, deals a second", "Unknown at 200,000 nodes", "Opening hint, median")
    for name in (*MIXES, *PLUGINS):
        rules = REGISTRY.rules(name)
        (score,) = run_games(rules, SEEDS, engine="compiled", max_nodes=MAX_NODES).scores
        speed = games_a_second(rules, SEEDS, max_nodes=MAX_NODES)
        hints = (partial(Game(rules, seed).hint, max_nodes=HINT_MAX_NODES) for seed in HINT_SEEDS)
        seconds = median(map(cpu_seconds, hints))
        unknown = score.unknown / len(SEEDS)
        row(f"`{name}`", f"{speed:,.0f}", f"{unknown:.1%}", f"{seconds * 1000:.0f} ms")


def levels() -> None:
    measure = partial(thresholds_of, REGISTRY.rules("cheops"))
    heading("The levels of `cheops`, with the kernel built", "CPU time")
    with tempfile.TemporaryDirectory() as home:
        os.environ["MONTECARLO_HOME"] = home
        for start in ("At the first start", "At every later one"):
            known_thresholds._known.clear()  # as in a new process
            row(start, f"{cpu_seconds(measure) * 1000:,.0f} ms")


def main() -> None:
    describe_machine(["numba"])
    games()
    levels()


if __name__ == "__main__":
    main()
