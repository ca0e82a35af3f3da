"""What a strategy is, and what it may ask for while it chooses a move."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import ClassVar, TypeAlias

from montecarlo_core.common.errors import InputError
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.budgets import check_effort, check_max_nodes
from montecarlo_core.search.engine import Engine, Solution
from montecarlo_core.search.fair import DEFAULT_EFFORT, choose_fairly
from montecarlo_core.search.hints import Hint
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.sampling import UncertainView, possible_position

# Twice the budget of a single solve: among a million deals, one is that hard.
GAME_MAX_NODES = 2_000_000

Answer: TypeAlias = Move | str | Solution
Choose: TypeAlias = (
    Callable[[Rules, View, Random], Answer]
    | Callable[[Rules, View, Random, "StrategyContext"], Answer]
)


@dataclass(frozen=True, eq=False)
class Strategy:
    """A way to play. `choose(rules, view, rng)` returns one of `view.moves`.

    Take all randomness from `rng`, so that a seed always gives the same game. A `choose` with a
    fourth parameter, `context`, also gets a `StrategyContext`. A subclass may declare two things:

    `sees_stock`: the context shows it the real position.

    `budgets`: which of the context's budgets change its games. Result files name those that
    were not at their defaults.
    """

    name: str
    summary: str
    choose: Choose

    sees_stock: ClassVar[bool] = False
    budgets: ClassVar[tuple[str, ...]] = ("max_nodes", "effort")


class StrategyContext:
    """The budgets and the searches that a strategy may use. Build one to try a `choose` by hand.

    `max_nodes` is the caller's limit for solving a position, and `effort` is the thousands of
    positions to try for a move. In a run, the searches use the run's engine.
    """

    def __init__(
        self,
        rules: Rules,
        position: Position | None = None,
        *,
        max_nodes: int = GAME_MAX_NODES,
        effort: float = DEFAULT_EFFORT,
    ) -> None:
        self.max_nodes = check_max_nodes(max_nodes)
        self.effort = check_effort(effort)
        self._engine: Engine = PythonEngine(rules)
        self._position = position

    @property
    def position(self) -> Position:
        """The real position, stock and all. Only for a strategy that declares `sees_stock`."""
        if self._position is None:
            raise InputError("only a strategy that declares sees_stock is shown the real position")
        return self._position

    def is_cancelled(self) -> bool:
        """True once the move is no longer wanted. A slow strategy should then return any move."""
        return self._engine.is_cancelled()

    def deal_unseen(self, view: View, rng: Random) -> Position:
        """A position that looks just like the view, with the unseen cards shuffled afresh."""
        if isinstance(view, UncertainView):
            view = rng.choice(view.possibilities)
        order = rng.sample(view.unseen, len(view.unseen))
        return possible_position(self._engine.rules, view, order)

    def solve(self, position: Position, max_nodes: int | None = None) -> Solution:
        """Search a position exactly, within the context's `max_nodes` unless another is given."""
        return self._engine.solve(position, self.max_nodes if max_nodes is None else max_nodes)

    def fair_hint(self, view: View) -> Hint:
        """The move that can still be won in the most shuffles of the unseen cards."""
        if not view.moves:
            raise InputError("no move is left in this view")
        return Hint(*choose_fairly(self._engine, view, self.effort))


def takes_context(strategy: Strategy) -> bool:
    """Whether `choose` has a fourth parameter for the context.

    One with a default counts only if it is named `context`, since a three-argument `choose` may
    have options of its own, as in `lambda rules, view, rng, depth=2: ...`.
    """
    try:
        parameters = list(inspect.signature(strategy.choose).parameters.values())
    except (TypeError, ValueError):  # no function, or a compiled one that hides its parameters
        return False
    return any(
        fourth.kind in (fourth.POSITIONAL_ONLY, fourth.POSITIONAL_OR_KEYWORD)
        and (fourth.default is fourth.empty or fourth.name == "context")
        for fourth in parameters[3:4]
    )
