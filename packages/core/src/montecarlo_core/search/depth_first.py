"""Depth-first search with restarts, and a memo of the positions that it has decided."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sized
from typing import Generic, TypeVar

from montecarlo_core.search import budgets
from montecarlo_core.search.budgets import NODES_BETWEEN_CHECKS
from montecarlo_core.search.nodes import (
    ATTEMPT_GROWTH_SHIFT,
    DEAD,
    FIRST_ATTEMPT,
    STOPPED,
    WON,
    Drand48,
    Found,
)

State = TypeVar("State")


class Search(ABC, Generic[State]):
    """Decides one node, or the positions after its moves, which can all share a memo."""

    def __init__(self, memo: Sized, is_cancelled: Callable[[], bool], node_cost: int = 1) -> None:
        self._between_checks = NODES_BETWEEN_CHECKS // node_cost
        self._remembered = memo
        self._is_cancelled = is_cancelled

    def decide(self, max_nodes: int, move: int | None = None) -> Found:
        """Make ever longer attempts. All but the first try the moves in a random order."""
        self._nodes, self._max_nodes, self._rng = 0, max_nodes, Drand48(1)
        start, length = self._start(move), FIRST_ATTEMPT
        while True:
            self._limit, self._next_check = min(self._nodes + length, max_nodes), 0
            self._reorders = length > FIRST_ATTEMPT
            outcome, moves = self._attempt(start)
            if outcome != STOPPED or self._nodes == self._max_nodes:
                return Found(outcome, self._nodes, moves)
            length += length >> ATTEMPT_GROWTH_SHIFT

    @abstractmethod
    def _start(self, move: int | None) -> State:
        """The node in this search's own form, or the position one move after it."""

    @abstractmethod
    def _attempt(self, start: State) -> tuple[int, list[int]]:
        """Search until `_must_stop`, and give the outcome and any winning line."""

    def _must_stop(self) -> bool:
        """Whether the attempt is over. It need only be asked once `_next_check` is reached."""
        since_check = self._nodes % self._between_checks
        is_full = len(self._remembered) >= budgets.MOST_REMEMBERED
        if not since_check and (is_full or self._is_cancelled()):
            self._limit = self._max_nodes = self._nodes
        self._next_check = min(self._limit, self._nodes - since_check + self._between_checks)
        return self._nodes == self._limit


class Space(ABC, Generic[State]):
    """The positions of a game, in whatever form is quickest for its shape."""

    node_cost = 1

    @abstractmethod
    def is_won(self, state: State) -> bool: ...

    @abstractmethod
    def key(self, state: State) -> bytes:
        """Positions of one deal that have the same key have the same verdict."""

    @abstractmethod
    def moves(self, state: State) -> list[int]:
        """The moves worth trying, best first. The list is empty if the game is provably lost."""

    @abstractmethod
    def after(self, state: State, move: int) -> State: ...


class SpaceSearch(Search[State]):
    def __init__(self, space: Space[State], root: State, is_cancelled: Callable[[], bool]) -> None:
        self._lost: set[bytes] = set()
        super().__init__(self._lost, is_cancelled, space.node_cost)
        self._space, self._root = space, root

    def _start(self, move: int | None) -> State:
        return self._root if move is None else self._space.after(self._root, move)

    def _attempt(self, start: State) -> tuple[int, list[int]]:
        space, lost, below, reorders = self._space, self._lost, self._rng.below, self._reorders
        is_won, key_of, moves_of, after = space.is_won, space.key, space.moves, space.after
        # Each position above this one, with its key and its untried moves in reverse. The last of
        # those is the move being tried.
        path: list[tuple[State, bytes, list[int]]] = []
        state = start
        while not is_won(state):
            if self._nodes >= self._next_check and self._must_stop():
                return STOPPED, []
            self._nodes += 1
            key = key_of(state)
            if key not in lost and (moves := moves_of(state)):
                if reorders and (first := below(len(moves))):
                    moves = moves[first:] + moves[:first]
                moves.reverse()
                path.append((state, key, moves))
                state = after(state, moves[-1])
                continue

            # Go back up until some position has another move to try.
            while path:
                state, key, moves = path[-1]
                del moves[-1]
                if moves:
                    state = after(state, moves[-1])
                    break
                lost.add(key)
                del path[-1]
            else:
                return DEAD, []
        return WON, [moves[-1] for _, _, moves in path]
