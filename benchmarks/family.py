"""The solver on games with layouts, groups or a waste. Prints Markdown tables."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from baseline import baseline_rate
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

RULES = (
    *("fifteens", "fourteen-out", "nestor", "giza", "pyramid", "relaxed-pyramid"),
    "relaxed-pyramid+stock=face-down+turn=3",
    *("cheops", "twin-pyramids", "nine-rows"),
)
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
    heading("Rules", "Compiled, deals a second", "Unknown", "Opening hint, median")
    for name in RULES:
        rules = REGISTRY.rules(name)
        (score,) = run_games(rules, SEEDS, engine="compiled", max_nodes=MAX_NODES).scores
        speed = games_a_second(rules, SEEDS, max_nodes=MAX_NODES)
        hints = (partial(Game(rules, seed).hint, max_nodes=HINT_MAX_NODES) for seed in HINT_SEEDS)
        seconds = median(map(cpu_seconds, hints))
        unknown = score.unknown / len(SEEDS)
        row(f"`{name}`", f"{speed:,.0f}", f"{unknown:.1%}", f"{seconds * 1000:.1f} ms")


def against_c() -> None:
    name = "relaxed-pyramid"
    rules = REGISTRY.rules(name)
    baseline = partial(baseline_rate, "layout_solver.c", rules, SEEDS, name)
    rates = games_a_second(rules, SEEDS, max_nodes=10**9), baseline("prune"), baseline()
    heading(f"`{name}`, deals a second: compiled", "`layout_solver.c prune`", "`layout_solver.c`")
    row(*(f"{rate:,.0f}" for rate in rates))


def main() -> None:
    describe_machine(["numba"])
    games()
    against_c()


if __name__ == "__main__":
    main()
