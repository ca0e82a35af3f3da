"""A plugin as it ran under 1.0. Later releases have built-ins with most of its names.

Never change this file: it stands for plugins that their authors no longer touch.
"""

from montecarlo_core import Adjacency, Fill, Grid, Pairing, Refill, Strategy, Variant, hookimpl


@hookimpl
def montecarlo_adjacencies():
    yield Adjacency("sides", "in neighbouring columns", lambda grid, a, b: abs(a.col - b.col) == 1)


@hookimpl
def montecarlo_pairings():
    yield Pairing(
        "eleven",
        "ranks that add up to 11, or any two pictures",
        lambda a, b: a.rank + b.rank == 11 or min(a.rank, b.rank) > 10,
    )


@hookimpl
def montecarlo_refills():
    yield Refill("none", "the stock fills from the end", lambda grid: [Fill(grid.cells[::-1])])


@hookimpl
def montecarlo_variants():
    yield Variant("courts", "Courts", pairing="eleven")
    yield Variant("pyramid", "Small Pyramid", Grid(4, 5), adjacency="sides", refill="none")


@hookimpl
def montecarlo_strategies():
    yield Strategy("lookahead", "the last legal move", lambda rules, view, rng: view.moves[-1])
