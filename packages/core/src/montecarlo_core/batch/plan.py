"""What a run plays, and the results that it gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from montecarlo_core.batch.seeds import Start
from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.common.errors import InputError
from montecarlo_core.plugins.strategy_names import find_strategy
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.search.budgets import check_effort, check_max_nodes
from montecarlo_core.search.fair import DEFAULT_EFFORT
from montecarlo_core.search.nodes import DEAD, STOPPED, WON
from montecarlo_core.strategies.player import Playthrough
from montecarlo_core.strategies.strategy import GAME_MAX_NODES, Strategy, takes_context

RESULT_NAMES = {DEAD: "lost", WON: "won", STOPPED: "unknown"}
OUTCOMES = {name: outcome for outcome, name in RESULT_NAMES.items()}

_DEFAULT_BUDGETS = {"max_nodes": GAME_MAX_NODES, "effort": DEFAULT_EFFORT}

Strategies = Iterable[Strategy | str] | Strategy | str


class GameColumns(NamedTuple):
    """One strategy's games on some deals, by column. A result file keeps only the first three."""

    outcomes: Sequence[int]
    left: Sequence[int]
    moves: Sequence[int]
    nodes: Sequence[int | None] = ()  # may be empty if the strategy solves nothing
    playthroughs: Sequence[Playthrough] = ()  # only if the plan keeps moves


Block = tuple[Sequence[Start], list[GameColumns]]  # some deals, and each strategy's games on them


@dataclass(frozen=True)
class Plan:
    """Everything that decides a run's results."""

    rules: Rules
    strategies: tuple[Strategy, ...]
    max_nodes: int
    effort: float
    keeps_moves: bool = False

    @classmethod
    def each_checked(
        cls, rule_sets: Iterable[Rules], strategies: Strategies, max_nodes: int, effort: int
    ) -> list["Plan"]:
        """A plan for each set of rules, from a caller's arguments."""
        if isinstance(rule_sets, str) or not isinstance(rule_sets, Iterable):
            raise wrong_type("rule_sets", "a list of Rules", rule_sets)
        for rules in (rule_sets := list(rule_sets)):
            tables_of(rules)
        if not rule_sets or len({rules.name for rules in rule_sets}) < len(rule_sets):
            raise InputError("a sweep needs at least one set of rules, and each name only once")
        if isinstance(strategies, str) or not isinstance(strategies, Iterable):
            strategies = [strategies]
        found = tuple(map(find_strategy, strategies))
        if not found or len({strategy.name for strategy in found}) < len(found):
            raise InputError("a run needs at least one strategy, and each only once")
        budgets = check_max_nodes(max_nodes), check_effort(effort)
        return [cls(rules, found, *budgets) for rules in rule_sets]

    def label(self, strategy: Strategy) -> str:
        """The name in result files, with any budget that changes the strategy's games."""
        own_budgets = strategy.budgets if takes_context(strategy) else ()
        changes = [
            f"+{budget.replace('_', '-')}={getattr(self, budget)}"
            for budget, default in _DEFAULT_BUDGETS.items()
            if budget in own_budgets and getattr(self, budget) != default
        ]
        return f"{strategy.name}{''.join(changes)}"
