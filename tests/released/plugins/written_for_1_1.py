"""A plugin as it ran under 1.1.0. Later releases have a built-in `sides` and `lookahead`.

Never change this file: it stands for plugins that their authors no longer touch.
"""

from montecarlo_core import Adjacency, Layout, Place, Strategy, Variant, hookimpl


def on_opposite_sides(layout, a, b):
    return (a.col < layout.cols / 2) != (b.col < layout.cols / 2)


def most_moves_next(rules, view, rng):
    return max(view.moves, key=lambda move: len(rules.after(view, move).moves))


@hookimpl
def montecarlo_adjacencies():
    yield Adjacency("sides", "on opposite sides of the table", on_opposite_sides)


@hookimpl
def montecarlo_layouts():
    yield Layout("two-peaks", Place.pyramid(3) + Place.pyramid(3, x=3))


@hookimpl
def montecarlo_variants():
    parts = {"adjacency": "sides", "pairing": "thirteen", "refill": "none", "layout": "two-peaks"}
    yield Variant("two-peaks", "Two Peaks", passes=2, goal="layout", **parts)


@hookimpl
def montecarlo_strategies():
    yield Strategy("lookahead", "the move that leaves the most moves", most_moves_next)
