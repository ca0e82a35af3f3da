"""The built-in strategies. They use nothing that a plugin's strategy cannot."""

from random import Random

from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import KernelGame, Solution
from montecarlo_core.strategies.lookahead import look_ahead
from montecarlo_core.strategies.strategy import Strategy, StrategyContext


class _Solver(Strategy):
    sees_stock = True
    budgets = ("max_nodes",)


class _Fair(Strategy):
    budgets = ("effort",)


def _choose_by_solving(rules: Rules, view: View, rng: Random, context: StrategyContext) -> Solution:
    return context.solve(context.position)


def _choose_fairly(rules: Rules, view: View, rng: Random, context: StrategyContext) -> Move:
    move = context.fair_hint(view).move
    assert move
    return move


def _choose_first(rules: Rules, view: View, rng: Random) -> Move:
    return view.moves[0]


def _choose_random(rules: Rules, view: View, rng: Random) -> Move:
    return view.moves[int(rng.random() * len(view.moves))]


SOLVER = _Solver("solver", "perfect play, which sees the stock", _choose_by_solving)
FAIR = _Fair("fair", "plans ahead, but sees only what a person sees", _choose_fairly)
FIRST = Strategy("first", "the first legal move in reading order", _choose_first)
RANDOM = Strategy("random", "any legal move", _choose_random)
LOOKAHEAD = Strategy(
    "lookahead", "leaves the most moves in sight, and plans the ending", look_ahead
)
BUILT_IN = (SOLVER, FAIR, FIRST, RANDOM, LOOKAHEAD)

_KERNEL_GAMES: list[tuple[Strategy, KernelGame]] = [
    (SOLVER, "solve"),
    (FIRST, "first"),
    (RANDOM, "random"),
]


def kernel_game(strategy: Strategy) -> KernelGame | None:
    """The kernel's own copy of a strategy, which plays the same games much faster.

    It is found by the function and the class, which survive the trip to a worker process.
    """
    for original, game in _KERNEL_GAMES:
        if strategy.choose is original.choose and type(strategy) is type(original):
            return game
    return None


def spends_its_time_in_the_kernel(strategy: Strategy) -> bool:
    """Such a strategy gains from threads, since the kernel releases the interpreter's lock."""
    return kernel_game(strategy) is not None or strategy.choose is _choose_fairly
