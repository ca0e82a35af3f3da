"""Ask a strategy for one move."""

from montecarlo_core.batch.plan import Plan, RunError
from montecarlo_core.batch.player import chosen_move, prints_diverted
from montecarlo_core.coaching.chances import in_sorted_order
from montecarlo_core.common.errors import InputError
from montecarlo_core.rules.position import Position, Status, View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.shuffle import check_seed
from montecarlo_core.search.budgets import DEFAULT_MAX_NODES
from montecarlo_core.search.engine import Verdict
from montecarlo_core.search.fair import HINT_EFFORT, choose_fairly
from montecarlo_core.search.hints import Hint
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.strategies import SOLVER, Strategy, abilities_of, rng_for


def suggest(
    rules: Rules,
    position: Position | View,
    strategy: Strategy | str = SOLVER,
    *,
    seed: int = 0,
    max_nodes: int = DEFAULT_MAX_NODES,
    effort: int = HINT_EFFORT,
) -> Hint:
    """A strategy's next move. A View is enough for any strategy that does not see the stock.

    `seed` seeds the strategy's randomness. The verdict is `unknown` unless it proved one.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules()
    >>> print(suggest(rules, rules.view(rules.deal(42)), "first").move)
    c1-d1
    """
    (player,) = Plan.checked(rules, [strategy], max_nodes, effort).strategies
    engine, budget = PythonEngine(rules), abilities_of(player).budget
    view = position if isinstance(position, View) else rules.view(position)
    if player.sees_stock and isinstance(position, View):
        raise InputError(f"the strategy '{player.name}' needs the order of the stock")
    if not view.moves:
        is_won = rules.status(in_sorted_order(view)) is Status.WON
        return Hint(None, Verdict.WINNABLE if is_won else Verdict.UNWINNABLE)
    if budget == "max_nodes" and isinstance(position, Position):
        solution = engine.solve(position, max_nodes)
        return Hint((solution.moves or view.moves)[0], solution.verdict)
    if budget == "effort":
        return Hint(*choose_fairly(engine, view, effort))
    try:
        with prints_diverted(player):
            move = chosen_move(player.choose, rules, view, rng_for(check_seed(seed)))
    except RunError as fault:
        raise RunError(f"the strategy '{player.name}' failed: {fault}") from fault.__cause__
    return Hint(move, Verdict.UNKNOWN)
