"""Strategies: ways to choose a move."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import PlainEngine
from montecarlo_core.search.fair import DEFAULT_EFFORT, choose_fairly


@dataclass(frozen=True, eq=False)
class Strategy:
    """A way to play. `choose(rules, view, rng)` returns one of `view.moves`.

    Take all randomness from `rng`, so that a seed always gives the same game.
    """

    name: str
    summary: str
    choose: Callable[[Rules, View, random.Random], Move]

    sees_stock: ClassVar[bool] = False


class _Solver(Strategy):
    """The one strategy that needs more than a view, so the engines play it themselves."""

    sees_stock = True


def _choose_without_stock(rules: Rules, view: View, rng: random.Random) -> Move:
    raise InputError("the solver needs the order of the stock: call solve() with a position")


def _choose_first(rules: Rules, view: View, rng: random.Random) -> Move:
    return view.moves[0]


def _choose_random(rules: Rules, view: View, rng: random.Random) -> Move:
    return view.moves[int(rng.random() * len(view.moves))]


def _choose_fair(rules: Rules, view: View, rng: random.Random) -> Move:
    return choose_fairly(PlainEngine(rules), view, DEFAULT_EFFORT)[0]


SOLVER = _Solver("solver", "perfect play, which sees the stock", _choose_without_stock)
FAIR = Strategy("fair", "plans ahead, but sees only what a person sees", _choose_fair)
FIRST = Strategy("first", "the first legal move in reading order", _choose_first)
RANDOM = Strategy("random", "any legal move", _choose_random)
BUILT_IN = (SOLVER, FAIR, FIRST, RANDOM)


def rng_for(seed: int) -> random.Random:
    """A game's own randomness. The offset keeps it apart from the shuffle's."""
    return random.Random(seed + 2**96)
