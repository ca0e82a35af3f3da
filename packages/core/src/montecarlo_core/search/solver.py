"""The exact solver."""

from collections.abc import Callable

from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.budgets import DEFAULT_MAX_NODES
from montecarlo_core.search.engine import Solution, Verdict
from montecarlo_core.search.engines import EngineName, open_engine

__all__ = ["DEFAULT_MAX_NODES", "Solution", "Verdict", "solve"]


def solve(
    rules: Rules,
    position: Position,
    max_nodes: int = DEFAULT_MAX_NODES,
    *,
    cancel: Callable[[], bool] | None = None,
    engine: EngineName = "python",
) -> Solution:
    """Decide whether a position can be won, knowing the order of the stock.

    The verdict is `unknown` if `max_nodes` run out, if the search has remembered as many
    positions as it may, or once `cancel()` is true. Every `engine` gives the same solution.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules("monte-carlo")
    >>> solution = solve(rules, rules.deal(42))
    >>> str(solution.verdict), len(solution.moves)
    ('winnable', 26)
    """
    if cancel is not None and not callable(cancel):
        raise wrong_type("cancel", "a function", cancel)
    return open_engine(rules, engine, cancel=cancel).solve(position, max_nodes)
