"""A plugin as it ran under 1.2.0, with house rules and a strategy that uses its context.

Never change this file: it stands for plugins that their authors no longer touch.
"""

from montecarlo_core import Strategy, Variant, Verdict, hookimpl


def first_that_wins_one_shuffle(rules, view, rng, context):
    if view.left > 12:
        return view.moves[0]
    position = context.deal_unseen(view, rng)
    for move in view.moves:
        if context.solve(rules.play(position, move)).verdict is Verdict.WINNABLE:
            return move
    return view.moves[0]


@hookimpl
def montecarlo_variants():
    parts = {"adjacency": "anywhere", "pairing": "thirteen", "refill": "none", "layout": "pyramid"}
    house_rules = {"passes": 3, "stock": "face-down", "turn": 3, "overlap": True}
    yield Variant("king-tut", "King Tut", **parts, **house_rules)


@hookimpl
def montecarlo_strategies():
    yield Strategy("lookahead", "solves the ending", first_that_wins_one_shuffle)
