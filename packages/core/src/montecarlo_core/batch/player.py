"""Play games with a strategy, on either engine."""

import sys
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass
from random import Random

from montecarlo_core.batch.plan import RESULT_NAMES, RUN_MAX_NODES, Plan, Results, RunError
from montecarlo_core.rules.errors import IllegalMove
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, Status, View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.text import describe_error, quoted
from montecarlo_core.search.engine import Engine, PlainEngine
from montecarlo_core.search.fair import DEFAULT_EFFORT, choose_fairly
from montecarlo_core.search.nodes import DEAD, STOPPED, WON
from montecarlo_core.search.solver import Verdict, solve
from montecarlo_core.search.strategies import BUILT_IN, FAIR, FIRST, SOLVER, Strategy, rng_for


@dataclass(frozen=True)
class Playthrough:
    """One finished game. `result` is won, lost, or unknown if the solver's budget ran out."""

    result: str
    left: int
    moves: tuple[Move, ...]


def play_game(
    rules: Rules,
    deal: int | Position,
    strategy: Strategy = SOLVER,
    *,
    max_nodes: int = RUN_MAX_NODES,
    effort: int = DEFAULT_EFFORT,
) -> Playthrough:
    """Play a seed, or on from a position, to the end. It is the game that a run would play."""
    outcome, left, moves = Player(Plan(rules, (strategy,), max_nodes, effort)).game(strategy, deal)
    return Playthrough(RESULT_NAMES[outcome], left, tuple(moves))


class Player:
    """Plays a plan's games. Each thread needs its own."""

    def __init__(self, plan: Plan, compiled: bool = False) -> None:
        self._plan = plan
        self._kernel = None
        if compiled:
            from montecarlo_core.search.kernel.engine import CompiledEngine

            self._kernel = CompiledEngine(plan.rules)
        self._engine: Engine = self._kernel or PlainEngine(plan.rules)

    def games(self, seeds: range) -> list[Results]:
        """The results of each strategy on these seeds."""
        return [self._column(strategy, seeds) for strategy in self._plan.strategies]

    def game(self, strategy: Strategy, deal: int | Position) -> tuple[int, int, list[Move]]:
        rules = self._plan.rules
        position = deal if isinstance(deal, Position) else rules.deal(deal)
        choose, failure = strategy.choose, DEAD
        if strategy is SOLVER:
            solution = solve(rules, position, self._plan.max_nodes)
            if solution.verdict is Verdict.WINNABLE:
                left = position.left - sum(len(move.cells) for move in solution.moves)
                return WON, left, list(solution.moves)
            choose = FIRST.choose
            failure = STOPPED if solution.verdict is Verdict.UNKNOWN else DEAD
        elif strategy is FAIR:
            choose = self._choose_fairly

        # What a plugin prints must not end up among the results.
        with nullcontext() if strategy in BUILT_IN else redirect_stdout(sys.stderr):
            seed = None if isinstance(deal, Position) else deal
            end, moves = _play_out(rules, position, choose, strategy.name, seed)
        return WON if rules.status(end) is Status.WON else failure, end.left, moves

    def _column(self, strategy: Strategy, seeds: range) -> Results:
        if self._kernel and self._kernel.can_play(strategy):
            return Results(*self._kernel.play(strategy, seeds, self._plan.max_nodes))
        outcomes, left, lines = zip(*(self.game(strategy, seed) for seed in seeds), strict=True)
        return Results(outcomes, left, [len(line) for line in lines])

    def _choose_fairly(self, rules: Rules, view: View, rng: Random) -> Move:
        return choose_fairly(self._engine, view, self._plan.effort)[0]


def _play_out(
    rules: Rules,
    position: Position,
    choose: Callable[[Rules, View, Random], Move],
    name: str,
    seed: int | None,
) -> tuple[Position, list[Move]]:
    rng = rng_for(seed or 0)
    moves: list[Move] = []

    def blame(fault: str) -> RunError:
        where = "" if seed is None else f" of seed {seed}"
        return RunError(f"the strategy '{name}' failed at move {len(moves) + 1}{where}: {fault}")

    while (view := rules.view(position)).moves:
        try:
            move = choose(rules, view, rng)
        except (Exception, SystemExit) as error:
            raise blame(f"it raised {describe_error(error)}") from error
        if not isinstance(move, Move):
            raise blame(f"it gave {quoted(repr(move))}, which is not a Move")
        try:
            position = rules.play(position, move)
        except IllegalMove as error:
            raise blame(f"it played the illegal move {move} ({error})") from None
        moves.append(move)
    return position, moves
