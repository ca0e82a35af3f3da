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


class Space(ABC, Generic[State]):
    """The positions of a game, in whatever form is quickest for its shape."""

    has_waste = False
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
        """How far the stock has been turned. A lost position is also lost at any later time."""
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
        self._memo: dict[bytes, int] = {}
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

        The path holds each position above this one, with its key, its time and its untried moves
        in reverse. The last of those is the move being tried.
        """
        space, memo, below = self._space, self._memo, self._rng.below
        is_won, key_of, moves_of, after = space.is_won, space.key, space.moves, space.after
        has_waste, has_easier_games = space.has_waste, space.has_easier_games
        path: list[tuple[State, bytes, int, list[int]]] = []
        next_check = 0
        while not is_won(state):
            if self._nodes >= next_check and (next_check := self._check()) == self._nodes:
                return STOPPED, []
            self._nodes += 1
            key, time = key_of(state), space.time(state) if has_waste else 0
            lost_from = memo.get(key)
            if lost_from is None or time < lost_from:
                if lost_from == NEVER_LOST:
                    break
                if has_easier_games and (outcome := self._try_easier(state, reorder)) != WON:
                    if outcome == STOPPED:
                        return STOPPED, []
                    memo[key] = time
                elif moves := moves_of(state):
                    if reorder:
                        # The stock's passes can run out, so its deal stays the last resort.
                        count = len(moves) - (has_waste and moves[-1] == DEAL)
                        if first := below(count):
                            moves[:count] = moves[first:count] + moves[:first]
                    moves.reverse()
                    path.append((state, key, time, moves))
                    state = after(state, moves[-1])
                    continue

            while path:
                state, key, time, moves = path[-1]
                del moves[-1]
                if moves:
                    state = after(state, moves[-1])
                    break
                memo[key] = time
                del path[-1]
            else:
                return DEAD, []

        if not is_real:
            for _, key, _, _ in path:
                memo[key] = NEVER_LOST
            return WON, []
        return WON, [moves[-1] for _, _, _, moves in path]

    def _try_easier(self, state: State, reorder: bool) -> int:
        for easier in self._space.easier_games(state):
            if (outcome := self._attempt(easier, reorder, is_real=False)[0]) != WON:
                return outcome
        return WON

    def _check(self) -> int:
        """End the search if that is due, and give the node count at which to check again."""
        is_time = not self._nodes % NODES_BETWEEN_CHECKS
        if is_time and (len(self._memo) >= self._most_remembered or self._is_cancelled()):
            self._limit = self._max_nodes = self._nodes
        return min(self._limit, (self._nodes | NODES_BETWEEN_CHECKS - 1) + 1)
