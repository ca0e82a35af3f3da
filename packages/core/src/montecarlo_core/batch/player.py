"""Play games with a strategy, on either engine."""

import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from random import Random

from montecarlo_core.batch import faults
from montecarlo_core.batch.plan import (
    OUTCOMES,
    RUN_MAX_NODES,
    GameColumns,
    Plan,
    Playthrough,
    RunError,
)
from montecarlo_core.batch.seeds import Start, are_seeds, checked_start
from montecarlo_core.common.arguments import described
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import printable
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, Status, View
from montecarlo_core.rules.rules import Rules, advance_of
from montecarlo_core.search.engine import Engine, Verdict
from montecarlo_core.search.fair import DEFAULT_EFFORT, choose_fairly
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.strategies import FIRST, SOLVER, Strategy, abilities_of, rng_for

Choose = Callable[[Rules, View, Random], Move]


def play_game(
    rules: Rules,
    deal: int | Position,
    strategy: Strategy | str = SOLVER,
    *,
    max_nodes: int = RUN_MAX_NODES,
    effort: int = DEFAULT_EFFORT,
) -> Playthrough:
    """Play a seed, or on from a position, to the end. It is the game that a run would play."""
    plan = Plan.checked(rules, [strategy], max_nodes, effort)
    with prints_diverted(plan.strategies[0]):
        return Player(plan, PythonEngine(rules)).game(plan.strategies[0], checked_start(deal))[0]


class Player:
    """Plays a plan's games. Each thread needs its own."""

    def __init__(self, plan: Plan, engine: Engine) -> None:
        self._plan, self._engine = plan, engine

    def games(self, deals: Sequence[Start]) -> list[GameColumns]:
        """The results of each strategy on these deals."""
        return [self._column(strategy, deals) for strategy in self._plan.strategies]

    def game(self, strategy: Strategy, deal: Start) -> tuple[Playthrough, int]:
        """One game, and the nodes that the solver needed for it."""
        rules, budget = self._plan.rules, abilities_of(strategy).budget
        position = deal if isinstance(deal, Position) else rules.deal(deal)
        choose, failure, nodes = strategy.choose, "lost", 0
        if budget == "max_nodes":
            solution = self._engine.solve(position, self._plan.max_nodes)
            if solution.verdict is Verdict.WINNABLE:
                left = position.left - sum(len(move.cells) for move in solution.moves)
                return Playthrough("won", left, solution.moves), solution.nodes
            choose, nodes = FIRST.choose, solution.nodes
            failure = "unknown" if solution.verdict is Verdict.UNKNOWN else "lost"
        elif budget == "effort":
            choose = self._choose_fairly

        seed = None if isinstance(deal, Position) else deal
        rng, moves, advance = rng_for(seed or 0), list[Move](), advance_of(rules)
        while (view := rules.view(position)).moves:
            try:
                move = chosen_move(choose, rules, view, rng)
            except RunError as fault:
                where = f"move {len(moves) + 1}" + ("" if seed is None else f" of seed {seed}")
                blame = f"the strategy '{strategy.name}' failed at {where}: {fault}"
                raise RunError(blame) from fault.__cause__
            position = advance(position, move)
            moves.append(move)
        result = "won" if rules.status(position) is Status.WON else failure
        return Playthrough(result, position.left, tuple(moves)), nodes

    def _column(self, strategy: Strategy, deals: Sequence[Start]) -> GameColumns:
        how, keeps_moves = abilities_of(strategy).kernel_game, self._plan.keeps_moves
        if how and self._engine.compiled and not keeps_moves and are_seeds(deals):
            return GameColumns(*self._engine.play_seeds(how, deals, self._plan.max_nodes))
        with prints_diverted(strategy):
            games, nodes = zip(*(self.game(strategy, deal) for deal in deals), strict=True)
        return GameColumns(
            [OUTCOMES[game.result] for game in games],
            [game.left for game in games],
            [len(game.moves) for game in games],
            nodes,
            games if keeps_moves else (),
        )

    def _choose_fairly(self, rules: Rules, view: View, rng: Random) -> Move:
        return choose_fairly(self._engine, view, self._plan.effort)[0]


def prints_diverted(strategy: Strategy) -> AbstractContextManager[object]:
    """What a plugin prints must not end up among the results.

    The diversion is for the whole process, so it is left out for strategies that run in threads.
    """
    return nullcontext() if abilities_of(strategy).compiles else redirect_stdout(sys.stderr)


def chosen_move(choose: Choose, rules: Rules, view: View, rng: Random) -> Move:
    """A strategy's legal move, which it may give as text. A RunError says what it did instead."""
    try:
        answer: object = choose(rules, view, rng)
    except (Exception, SystemExit) as error:
        raise RunError(faults.raised(error)) from error
    for move in view.moves:
        if move is answer:  # as nearly always, and far quicker than comparing moves
            return move
    if not isinstance(answer, Move | str):
        fault = f"it gave {described(answer)}, which is not a Move"
    else:
        try:
            (move,) = rules.parse_moves(view, str(answer))
        except InputError as error:
            fault = f"it played the illegal move {printable(answer)[:80]}: {error}"
        except ValueError:
            fault = f"it gave {described(answer)}, which is not one move"
        else:
            return move
    raise RunError(fault + faults.defined_at(choose))
