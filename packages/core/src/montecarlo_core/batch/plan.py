"""What a run plays, and the results that it gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.shuffle import MAX_SEED, check_seed
from montecarlo_core.search.fair import DEFAULT_EFFORT
from montecarlo_core.search.nodes import DEAD, STOPPED, WON
from montecarlo_core.search.strategies import FAIR, SOLVER, Strategy

# Twice the budget of a single solve: among a million deals, one is that hard.
RUN_MAX_NODES = 2_000_000
RESULT_NAMES = {DEAD: "lost", WON: "won", STOPPED: "unknown"}


class RunError(RuntimeError):
    """A run could not go on: a strategy failed, or a worker or the disk did."""


class Results(NamedTuple):
    """One strategy's games on consecutive seeds, by column."""

    outcomes: Sequence[int]
    left: Sequence[int]
    moves: Sequence[int]


Block = tuple[range, list[Results]]


@dataclass(frozen=True)
class Plan:
    """Everything that decides a run's results."""

    rules: Rules
    strategies: tuple[Strategy, ...]
    max_nodes: int
    effort: int

    def __post_init__(self) -> None:
        names = [strategy.name for strategy in self.strategies]
        if not names or len(set(names)) < len(names):
            raise InputError("a run needs at least one strategy, and each only once")
        if self.max_nodes < 0 or self.effort < 1:
            raise InputError("the node budget cannot be negative, and the effort is at least 1")

    def label(self, strategy: Strategy) -> str:
        """The name in result files, with any setting that changes the strategy's games."""
        if strategy is SOLVER and self.max_nodes != RUN_MAX_NODES:
            return f"{strategy.name}+max-nodes={self.max_nodes}"
        if strategy is FAIR and self.effort != DEFAULT_EFFORT:
            return f"{strategy.name}+effort={self.effort}"
        return strategy.name


def check_seeds(seeds: range) -> None:
    if seeds.step != 1 or not seeds:
        raise InputError("a run needs at least one seed, and its seeds are consecutive")
    check_seed(seeds.start)
    if seeds[-1] > MAX_SEED:
        raise InputError("the run would pass the last seed, 10^20 - 1")
