"""Have a strategy make one move, or play one game."""

from collections.abc import Callable

from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.common.errors import InputError
from montecarlo_core.plugins.strategy_names import find_strategy
from montecarlo_core.rules.position import Position, Status, View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.shuffle import check_seed
from montecarlo_core.search.budgets import DEFAULT_MAX_NODES
from montecarlo_core.search.engine import Verdict
from montecarlo_core.search.fair import DEFAULT_EFFORT, HINT_EFFORT
from montecarlo_core.search.hints import Hint
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.sampling import possible_position
from montecarlo_core.strategies.builtin import SOLVER
from montecarlo_core.strategies.player import Player, Playthrough
from montecarlo_core.strategies.strategy import GAME_MAX_NODES, Strategy


def suggest(
    rules: Rules,
    position: Position | View,
    strategy: Strategy | str = SOLVER,
    *,
    seed: int = 0,
    max_nodes: int = DEFAULT_MAX_NODES,
    effort: int = HINT_EFFORT,
    cancel: Callable[[], bool] | None = None,
) -> Hint:
    """A strategy's next move. A View is enough for any strategy that does not see the stock.

    `seed` seeds the strategy's randomness. The verdict is `unknown` unless its search proved
    one. Once `cancel()` is true, a search ends with the best move that it has so far.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules()
    >>> print(suggest(rules, rules.view(rules.deal(42)), "first").move)
    c1-d1
    """
    if cancel is not None and not callable(cancel):
        raise wrong_type("cancel", "a function", cancel)
    player = Player(find_strategy(strategy), PythonEngine(rules, cancel), max_nodes, effort)
    view, real = (
        (position, None) if isinstance(position, View) else (rules.view(position), position)
    )
    if player.strategy.sees_stock and real is None:
        raise InputError(f"the strategy '{player.strategy.name}' needs the order of the stock")
    if not view.moves:
        is_won = rules.status(possible_position(rules, view)) is Status.WON
        return Hint(None, Verdict.WINNABLE if is_won else Verdict.UNWINNABLE)
    with player.prints_diverted():
        return player.hint(view, real, check_seed(seed))


def play_game(
    rules: Rules,
    deal: int | Position,
    strategy: Strategy | str = SOLVER,
    *,
    max_nodes: int = GAME_MAX_NODES,
    effort: int = DEFAULT_EFFORT,
) -> Playthrough:
    """Play a seed, or on from a position, to the end. It is the game that a run would play."""
    player = Player(find_strategy(strategy), PythonEngine(rules), max_nodes, effort)
    with player.prints_diverted():
        return player.play(deal if isinstance(deal, Position) else check_seed(deal))[0]
