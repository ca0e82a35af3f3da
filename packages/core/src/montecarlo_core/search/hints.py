"""Hints, and the search for the move that lost a deal."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from montecarlo_core.common.listing import Listed, Listing
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, Status
from montecarlo_core.rules.rules import Rules, advance_of
from montecarlo_core.search.engine import Cancel, Engine
from montecarlo_core.search.fair import choose_fairly
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.solver import Verdict, solve


@dataclass(frozen=True, slots=True)
class Hint(Listed):
    """A legal move (None once the game is over), and what is known of the position."""

    move: Move | None
    verdict: Verdict

    def _listings(self) -> list[Listing]:
        return [Listing(("Hint", "Verdict"), [(self.move or "no move is left", self.verdict)])]


@dataclass(frozen=True)
class Review:
    """Whether the deal could be won, and after how many of the moves played it still could.

    `certain` is false if the solver could not decide the position one move later. `status`
    is `lost` unless the game was won, or can still be.
    """

    verdict: Verdict
    last_winnable: int | None
    certain: bool
    status: Status = Status.LOST

    def __str__(self) -> str:
        if self.status is Status.WON:
            return "The game was won."
        if self.status is Status.PLAYING:
            return "The deal can still be won." if self.last_winnable else "This deal can be won."
        if self.last_winnable is None:
            if self.certain:
                return "This deal could not have been won."
            return "The solver cannot tell whether this deal could have been won."
        if self.certain:
            return f"This deal could be won, but move {self.last_winnable + 1} lost it."
        return f"This deal could still be won before move {self.last_winnable + 1}."


class Adviser:
    """Remembers its winning lines, so that hints follow one plan and cost one search.

    Given an `engine`, it searches with that, and only the engine's own `cancel` stops it.
    """

    def __init__(self, rules: Rules, engine: Engine | None = None) -> None:
        self._rules, self._engine = rules, engine
        self._known: dict[Position, Hint] = {}

    def learn(self, position: Position, winning_line: Sequence[Move]) -> None:
        """Give these moves as hints from now on, in place of any that were found before."""
        self._known.update(self._hints_along(position, winning_line))

    def known_win(self, position: Position) -> tuple[Move, ...]:
        """The moves that hints would give from a position, if a win is known without a search."""
        line = []
        while (
            (hint := self._known.get(position)) and hint.verdict is Verdict.WINNABLE and hint.move
        ):
            line.append(hint.move)
            position = advance_of(self._rules)(position, hint.move)
        return tuple(line)

    def hint(self, position: Position, max_nodes: int, cancel: Cancel | None) -> Hint:
        if position in self._known:
            return self._known[position]
        if self._engine:
            solution = self._engine.solve(position, max_nodes)
        else:
            solution = solve(self._rules, position, max_nodes, cancel=cancel)
        if solution.moves:
            for ahead, hint in self._hints_along(position, solution.moves):
                self._known.setdefault(ahead, hint)
            return self._known[position]
        hint = Hint(next(iter(self._rules.moves(position)), None), solution.verdict)
        if solution.verdict is not Verdict.UNKNOWN:
            self._known[position] = hint
        return hint

    def fair_hint(self, position: Position, effort: int, cancel: Cancel | None) -> Hint:
        view = self._rules.view(position)
        if not view.moves:
            won = self._rules.status(position) is Status.WON
            return Hint(None, Verdict.WINNABLE if won else Verdict.UNWINNABLE)
        return Hint(*choose_fairly(PythonEngine(self._rules, cancel), view, effort))

    def review(self, history: Sequence[Position], max_nodes: int, cancel: Cancel | None) -> Review:
        last = len(history) - 1
        verdicts: dict[int, Verdict] = {}

        def is_past_saving(index: int, budget: int = max_nodes) -> bool:
            if index not in verdicts:
                verdicts[index] = self.hint(history[index], budget, cancel).verdict
            return verdicts[index] is not Verdict.WINNABLE

        if not is_past_saving(last):
            return Review(Verdict.WINNABLE, last, True, self._rules.status(history[last]))
        # A lost game never becomes winnable again, so the turning point can be bisected.
        lost_at = bisect_left(range(last), True, key=is_past_saving)
        if verdicts[lost_at] is Verdict.UNKNOWN:
            # An undecided position may have misled the bisection. Later ones have fewer cards
            # and are quicker to decide, and a win from one proves all before it.
            share = max_nodes // len(history)
            later = (
                index for index in range(last, lost_at, -1) if not is_past_saving(index, share)
            )
            lost_at = next(later, lost_at - 1) + 1
        certain = verdicts[lost_at] is not Verdict.UNKNOWN
        if lost_at == 0:
            return Review(verdicts[0], None, certain)
        return Review(Verdict.WINNABLE, lost_at - 1, certain)

    def _hints_along(
        self, position: Position, line: Sequence[Move]
    ) -> Iterator[tuple[Position, Hint]]:
        for move in line:
            yield position, Hint(move, Verdict.WINNABLE)
            position = advance_of(self._rules)(position, move)
