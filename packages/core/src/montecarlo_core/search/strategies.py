"""Strategies: ways to choose a move, and what a run needs to know about each."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from montecarlo_core.common.errors import InputError
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import KernelGame
from montecarlo_core.search.fair import DEFAULT_EFFORT, choose_fairly
from montecarlo_core.search.python_engine import PythonEngine


class Abilities(NamedTuple):
    """What a strategy can do beyond `choose`. The defaults describe any plugin's strategy.

    `kernel_game`: the kernel's own way to play whole games of it.

    `budget`: the setting that limits its search, and so changes its games. A strategy with
    `max_nodes` solves the deal, and one with `effort` samples the unseen cards at each move.
    Either search runs on the run's engine.
    """

    kernel_game: KernelGame | None = None
    budget: Literal["max_nodes", "effort"] | None = None

    @property
    def compiles(self) -> bool:
        """Whether the kernel does its work, so that it gains from threads."""
        return bool(self.kernel_game or self.budget)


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
    sees_stock = True


def abilities_of(strategy: Strategy) -> Abilities:
    return getattr(strategy, "_abilities", Abilities())


def _declaring(strategy: Strategy, abilities: Abilities) -> Strategy:
    """They are no field, so that `dataclasses.replace` with another `choose` does not keep them."""
    object.__setattr__(strategy, "_abilities", abilities)
    return strategy


def _choose_without_stock(rules: Rules, view: View, rng: random.Random) -> Move:
    raise InputError("the solver needs the order of the stock: call solve() with a position")


def _choose_first(rules: Rules, view: View, rng: random.Random) -> Move:
    return view.moves[0]


def _choose_random(rules: Rules, view: View, rng: random.Random) -> Move:
    return view.moves[int(rng.random() * len(view.moves))]


def _choose_fair(rules: Rules, view: View, rng: random.Random) -> Move:
    return choose_fairly(PythonEngine(rules), view, DEFAULT_EFFORT)[0]


SOLVER = _declaring(
    _Solver("solver", "perfect play, which sees the stock", _choose_without_stock),
    Abilities(kernel_game="solve", budget="max_nodes"),
)
FAIR = _declaring(
    Strategy("fair", "plans ahead, but sees only what a person sees", _choose_fair),
    Abilities(budget="effort"),
)
FIRST = _declaring(
    Strategy("first", "the first legal move in reading order", _choose_first),
    Abilities(kernel_game="first"),
)
RANDOM = _declaring(
    Strategy("random", "any legal move", _choose_random), Abilities(kernel_game="random")
)
BUILT_IN = (SOLVER, FAIR, FIRST, RANDOM)


def rng_for(seed: int) -> random.Random:
    """A game's own randomness. The offset keeps it apart from the shuffle's."""
    return random.Random(seed + 2**96)
