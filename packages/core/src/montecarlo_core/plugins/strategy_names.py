"""Find the strategy that a library call names, when the call has no registry."""

from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.strategies.builtin import FAIR, FIRST, RANDOM, SOLVER
from montecarlo_core.strategies.strategy import Strategy

# These names have meant the built-ins since the first release, so no plugin need be loaded for
# them. A later built-in must not be added: an installed plugin may have had its name first.
_ALWAYS_BUILT_IN = {strategy.name: strategy for strategy in (SOLVER, FAIR, FIRST, RANDOM)}


def find_strategy(given: object) -> Strategy:
    if isinstance(given, str):
        return _ALWAYS_BUILT_IN.get(given) or Registry.load().strategy(given)
    if not isinstance(given, Strategy):
        raise wrong_type("a strategy", "a name or a Strategy(name, summary, choose)", given)
    return given
