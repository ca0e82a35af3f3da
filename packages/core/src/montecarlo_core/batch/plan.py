"""What a run plays, and the results that it gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from montecarlo_core.batch.seeds import Start
from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.common.errors import InputError
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.budgets import check_effort, check_max_nodes
from montecarlo_core.search.fair import DEFAULT_EFFORT
from montecarlo_core.search.nodes import DEAD, STOPPED, WON
from montecarlo_core.search.strategies import BUILT_IN, Strategy, abilities_of

# Twice the budget of a single solve: among a million deals, one is that hard.
RUN_MAX_NODES = 2_000_000
RESULT_NAMES = {DEAD: "lost", WON: "won", STOPPED: "unknown"}
OUTCOMES = {name: outcome for outcome, name in RESULT_NAMES.items()}

Strategies = Iterable[Strategy | str] | Strategy | str


class RunError(RuntimeError):
    """A run could not go on: a strategy failed, or a worker or the disk did."""


@dataclass(frozen=True)
class Playthrough:
    """One finished game. `result` is won, lost, or unknown if the solver's budget ran out."""

    result: str
    left: int
    moves: tuple[Move, ...]


class GameColumns(NamedTuple):
    """One strategy's games on some deals, by column. A result file keeps only the first three."""

    outcomes: Sequence[int]
    left: Sequence[int]
    moves: Sequence[int]
    nodes: Sequence[int] = ()
    playthroughs: Sequence[Playthrough] = ()  # only if the plan keeps moves


Block = tuple[Sequence[Start], list[GameColumns]]


@dataclass(frozen=True)
class Plan:
    """Everything that decides a run's results."""

    rules: Rules
    strategies: tuple[Strategy, ...]
    max_nodes: int
    effort: int
    keeps_moves: bool = False

    @classmethod
    def checked(cls, rules: Rules, strategies: Strategies, max_nodes: int, effort: int) -> "Plan":
        """A plan from a caller's arguments."""
        tables_of(rules)
        found = _find_strategies(strategies)
        if not found or len({strategy.name for strategy in found}) < len(found):
            raise InputError("a run needs at least one strategy, and each only once")
        return cls(rules, found, check_max_nodes(max_nodes), check_effort(effort))

    def label(self, strategy: Strategy) -> str:
        """The name in result files, with any setting that changes the strategy's games."""
        budget = abilities_of(strategy).budget
        if budget == "max_nodes" and self.max_nodes != RUN_MAX_NODES:
            return f"{strategy.name}+max-nodes={self.max_nodes}"
        if budget == "effort" and self.effort != DEFAULT_EFFORT:
            return f"{strategy.name}+effort={self.effort}"
        return strategy.name


def _find_strategies(given: Strategies) -> tuple[Strategy, ...]:
    built_in = {strategy.name: strategy for strategy in BUILT_IN}
    installed = cache(Registry.load)  # slow, so only for a name that needs it

    def find(strategy: object) -> Strategy:
        if isinstance(strategy, str):
            return built_in.get(strategy) or installed().strategy(strategy)
        if not isinstance(strategy, Strategy):
            raise wrong_type("a strategy", "a name or a Strategy(name, summary, choose)", strategy)
        return strategy

    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    return (find(given),) if is_one else tuple(map(find, given))  # type: ignore[arg-type]
