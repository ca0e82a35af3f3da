"""Ask a strategy for its moves, and check them."""

import sys
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from dataclasses import dataclass
from random import Random
from typing import Any

from montecarlo_core.common.arguments import described
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import describe_error, printable
from montecarlo_core.rules.asking import PolicyError
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.plugin_code import place_of
from montecarlo_core.rules.position import Position, Status, View
from montecarlo_core.rules.rules import advance_of
from montecarlo_core.search.engine import Engine, Solution, Verdict
from montecarlo_core.search.hints import Hint
from montecarlo_core.strategies.builtin import kernel_game, spends_its_time_in_the_kernel
from montecarlo_core.strategies.strategy import Strategy, StrategyContext, takes_context


class RunError(RuntimeError):
    """A run could not go on: a strategy failed, or a worker or the disk did."""


@dataclass(frozen=True)
class Playthrough:
    """One finished game. `result` is won, lost, or unknown if the solver's budget ran out."""

    result: str
    left: int
    moves: tuple[Move, ...]


class _RecordingContext(StrategyContext):
    """Remembers what its searches found out about the position in play.

    Verdicts come only from here and never from a strategy, so a plugin cannot make the program
    claim something that was not proven.
    """

    def __init__(self, engine: Engine, max_nodes: int, effort: float) -> None:
        super().__init__(engine.rules, max_nodes=max_nodes, effort=effort)
        self._engine = engine
        self.nodes: int | None = None
        self.solution: Solution | None = None
        self.hint: Hint | None = None

    def start_move(self, view: View, position: Position | None) -> None:
        self._view, self._position = view, position
        self.solution = self.hint = None

    def solve(self, position: Position, max_nodes: int | None = None) -> Solution:
        solution = super().solve(position, max_nodes)
        self.nodes = (self.nodes or 0) + solution.nodes
        if position == self._position:
            self.solution = solution
        return solution

    def fair_hint(self, view: View) -> Hint:
        hint = super().fair_hint(view)
        if view == self._view:
            self.hint = hint
        return hint


class Player:
    """One strategy, with the engine and the budgets for its searches. Each thread needs its own."""

    def __init__(self, strategy: Strategy, engine: Engine, max_nodes: int, effort: float) -> None:
        self.strategy = strategy
        self._rules = engine.rules
        self._choose: Any = strategy.choose
        self._context = _RecordingContext(engine, max_nodes, effort)
        self._extra_arguments = (self._context,) if takes_context(strategy) else ()

    def prints_diverted(self) -> AbstractContextManager[object]:
        """What a plugin prints must not end up among the results.

        The diversion is for the whole process, so it is left out for those that run in threads.
        """
        in_threads = spends_its_time_in_the_kernel(self.strategy)
        return nullcontext() if in_threads else redirect_stdout(sys.stderr)

    def hint(self, view: View, position: Position | None, seed: int) -> Hint:
        """The next move, with a verdict if the strategy's search proved one for that move."""
        try:
            answer = self._ask(view, position, _rng_for(seed))
        except RunError as fault:
            raise self._blame(fault, "") from fault.__cause__
        if isinstance(answer, Solution):
            return Hint((answer.moves or view.moves)[0], answer.verdict)
        proven = self._context.hint
        return proven if proven and proven.move == answer else Hint(answer, Verdict.UNKNOWN)

    def play(self, deal: int | Position) -> tuple[Playthrough, int | None]:
        """A whole game, and the nodes that the strategy spent on solving, if it solved at all."""
        try:
            return self._play(deal)
        except PolicyError as error:
            if isinstance(deal, Position):
                raise
            raise PolicyError(f"{error}, in the game of seed {deal}") from error.__cause__

    def _play(self, deal: int | Position) -> tuple[Playthrough, int | None]:
        rules, advance, context = self._rules, advance_of(self._rules), self._context
        position, seed = (deal, None) if isinstance(deal, Position) else (rules.deal(deal), deal)
        rng, moves = _rng_for(seed or 0), list[Move]()
        context.nodes = None
        while (view := rules.view(position)).moves:
            try:
                answer = self._ask(view, position, rng)
            except RunError as fault:
                where = f" at move {len(moves) + 1}" + ("" if seed is None else f" of seed {seed}")
                raise self._blame(fault, where) from fault.__cause__
            if isinstance(answer, Solution):
                return self._finish(position, moves, answer), context.nodes
            position = advance(position, answer)
            moves.append(answer)
        if kernel_game(self.strategy) == "solve":
            # The deal had no move to ask about. The kernel searches it anyway, and both engines
            # must count the same nodes.
            solution = self._context.solve(position)
            return self._finish(position, moves, solution), context.nodes
        result = "won" if rules.status(position) is Status.WON else "lost"
        return Playthrough(result, position.left, tuple(moves)), context.nodes

    def _finish(self, position: Position, moves: list[Move], solution: Solution) -> Playthrough:
        """Follow the winning line to the end, or without one take the first legal moves."""
        if solution.verdict is Verdict.WINNABLE:
            left = position.left - sum(len(move.cells) for move in solution.moves)
            return Playthrough("won", left, (*moves, *solution.moves))
        rules, advance = self._rules, advance_of(self._rules)
        while legal := rules.moves(position):
            position = advance(position, legal[0])
            moves.append(legal[0])
        failure = "unknown" if solution.verdict is Verdict.UNKNOWN else "lost"
        result = "won" if rules.status(position) is Status.WON else failure
        return Playthrough(result, position.left, tuple(moves))

    def _ask(self, view: View, position: Position | None, rng: Random) -> Move | Solution:
        """A legal move, or the context's solution of the real position. Else a RunError."""
        if self._extra_arguments:
            self._context.start_move(view, position if self.strategy.sees_stock else None)
        try:
            answer: object = self._choose(self._rules, view, rng, *self._extra_arguments)
        except PolicyError:
            raise
        except (Exception, SystemExit) as error:
            place = place_of(self._choose, error)
            raise RunError(f"it raised {describe_error(error)}{place}") from error
        for move in view.moves:
            if move is answer:  # as nearly always, and far quicker than comparing moves
                return move
        if isinstance(answer, Solution) and answer is self._context.solution:
            return answer
        if isinstance(answer, Solution):
            fault = "it gave a Solution that is not from context.solve(context.position)"
        elif not isinstance(answer, Move | str):
            fault = f"it gave {described(answer)}, which is not a Move"
        elif answer in view.moves:
            return view.moves[view.moves.index(answer)]
        else:
            try:
                (move,) = self._rules.parse_moves(view, str(answer))
            except PolicyError:
                raise
            except InputError as error:
                fault = f"it played the illegal move {printable(answer)[:80]}: {error}"
            except ValueError:
                fault = f"it gave {described(answer)}, which is not one move"
            else:
                return move
        raise RunError(fault + place_of(self._choose))

    def _blame(self, fault: RunError, where: str) -> RunError:
        return RunError(f"the strategy '{printable(self.strategy.name)}' failed{where}: {fault}")


def _rng_for(seed: int) -> Random:
    """A game's own randomness. The offset keeps it apart from the shuffle's."""
    return Random(seed + 2**96)
