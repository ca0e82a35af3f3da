from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.solver import solve
