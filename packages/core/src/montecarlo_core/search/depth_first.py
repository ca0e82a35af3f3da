"""Depth-first search with restarts, and a memo of the positions that it has decided."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from montecarlo_core.search.budgets import NODES_BETWEEN_CHECKS
from montecarlo_core.search.nodes import (
    ATTEMPT_GROWTH_SHIFT,
    DEAD,
    DEAL,
    FIRST_ATTEMPT,
    NEVER_LOST,
    STOPPED,
    WON,
    Drand48,
    Found,
    Node,
)

State = TypeVar("State")
Memo = dict[bytes, int]


class Space(ABC, Generic[State]):
    """The positions of a game, in whatever form is quickest for its shape.

    `deals_last`: no restart tries a deal before the other moves, since deals can run out.
    """

    deals_last = False
    has_easier_games = False

    @abstractmethod
    def enter(self, node: Node, move: int | None = None) -> State:
        """The state from which to search a node, or the position one move after it."""

    @abstractmethod
    def is_won(self, state: State) -> bool: ...

    @abstractmethod
    def key(self, state: State) -> bytes:
        """Equal for positions of one deal that, at the same `time`, have the same verdict."""

    @abstractmethod
    def moves(self, state: State) -> list[int]:
        """The moves worth trying, best first. None where the game is provably lost."""

    @abstractmethod
    def after(self, state: State, move: int) -> State: ...

    def time(self, state: State) -> int:
        """A lost position is also lost at any later time, since deals alone lead there."""
        return 0

    def easier_games(self, state: State) -> Iterable[State]:
        """Positions that must all be winnable if this one is, and are quicker to decide."""
        return ()


class Search(Generic[State]):
    """Decides positions that have the same stock, and so can share a memo."""

    def __init__(
        self, space: Space[State], most_remembered: int, is_cancelled: Callable[[], bool]
    ) -> None:
        self._space = space
        self._memo: Memo = {}
        self._most_remembered = most_remembered
        self._is_cancelled = is_cancelled

    def decide(self, start: State, max_nodes: int) -> Found:
        self._nodes, self._max_nodes, self._rng = 0, max_nodes, Drand48(1)
        attempt = FIRST_ATTEMPT
        while True:
            self._limit = min(self._nodes + attempt, max_nodes)
            outcome, moves = self._attempt(start, reorder=attempt > FIRST_ATTEMPT, is_real=True)
            if outcome != STOPPED or self._nodes == self._max_nodes:
                return Found(outcome, self._nodes, moves)
            attempt += attempt >> ATTEMPT_GROWTH_SHIFT

    def _attempt(self, state: State, reorder: bool, is_real: bool) -> tuple[int, list[int]]:
        """Search until the node limit. It is a loop, since a line may be thousands of deals long.

        The path holds each position above this one, with its untried moves in reverse. The last
        of those is the move being tried.
        """
        space, memo = self._space, self._memo
        is_won, key_of, moves_of, after = space.is_won, space.key, space.moves, space.after
        path: list[tuple[State, bytes, list[int]]] = []
        while not is_won(state):
            if not self._nodes % NODES_BETWEEN_CHECKS:
                self._stop_if_due()
            if self._nodes == self._limit:
                return STOPPED, []
            self._nodes += 1
            key = key_of(state)
            lost_from = memo.get(key)
            if lost_from == NEVER_LOST:
                break
            if lost_from is None or lost_from > space.time(state):
                outcome = self._try_easier(state, reorder) if space.has_easier_games else WON
                if outcome == STOPPED:
                    return STOPPED, []
                if outcome == DEAD:
                    memo[key] = space.time(state)
                elif moves := moves_of(state):
                    moves = (self._rotated(moves) if reorder else moves)[::-1]
                    path.append((state, key, moves))
                    state = after(state, moves[-1])
                    continue

            while path and len(path[-1][2]) == 1:
                state, key, _ = path.pop()
                memo[key] = space.time(state)
            if not path:
                return DEAD, []
            state, _, moves = path[-1]
            moves.pop()
            state = after(state, moves[-1])

        if not is_real:
            memo.update((key, NEVER_LOST) for _, key, _ in path)
        return WON, [moves[-1] for _, _, moves in path]

    def _try_easier(self, state: State, reorder: bool) -> int:
        for easier in self._space.easier_games(state):
            if (outcome := self._attempt(easier, reorder, is_real=False)[0]) != WON:
                return outcome
        return WON

    def _rotated(self, moves: list[int]) -> list[int]:
        count = len(moves) - (self._space.deals_last and moves[-1] == DEAL)
        first = self._rng.below(count)
        return moves[first:count] + moves[:first] + moves[count:]

    def _stop_if_due(self) -> None:
        if len(self._memo) >= self._most_remembered or self._is_cancelled():
            self._limit = self._max_nodes = self._nodes
