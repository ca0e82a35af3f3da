"""Depth-first search with restarts and a table of proven dead ends."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from montecarlo_core.search.nodes import (
    ATTEMPT_GROWTH_SHIFT,
    DEAD,
    FIRST_ATTEMPT,
    STOPPED,
    WON,
    Drand48,
    Found,
    Node,
)

State = TypeVar("State")
Cancel = Callable[[], bool]

_NODES_BETWEEN_CANCEL_CHECKS = 256


class Space(ABC, Generic[State]):
    """The positions of a game, in whatever form is quickest for its shape."""

    @abstractmethod
    def enter(self, node: Node) -> State: ...

    @abstractmethod
    def is_won(self, state: State) -> bool: ...

    @abstractmethod
    def key(self, state: State) -> bytes:
        """Equal for positions of one deal that must have the same verdict."""

    @abstractmethod
    def moves(self, state: State) -> list[int]:
        """The moves worth trying, best first. None where the game is provably lost."""

    @abstractmethod
    def after(self, state: State, move: int) -> State: ...


def search(
    space: Space[State], start: State, max_nodes: int, dead: set[bytes], cancel: Cancel | None
) -> Found:
    """Decide a position. `dead` may be shared by searches with the same stock."""
    is_won, key_of, moves_of, after = space.is_won, space.key, space.moves, space.after
    rng = Drand48(1)
    line: list[int] = []
    nodes = limit = 0
    reorder = cancelled = False

    def visit(state: State) -> int:
        nonlocal nodes, cancelled
        if is_won(state):
            return WON
        if nodes == limit:
            return STOPPED
        if cancel and not nodes % _NODES_BETWEEN_CANCEL_CHECKS and (cancelled := cancel()):
            return STOPPED
        nodes += 1
        key = key_of(state)
        if key in dead or not (moves := moves_of(state)):
            return DEAD
        if reorder:
            first = rng.below(len(moves))
            moves = moves[first:] + moves[:first]
        for move in moves:
            if outcome := visit(after(state, move)):
                if outcome == WON:
                    line.append(move)
                return outcome
        dead.add(key)
        return DEAD

    attempt = FIRST_ATTEMPT
    while True:
        limit = min(nodes + attempt, max_nodes)
        outcome = visit(start)
        if outcome != STOPPED or cancelled or nodes >= max_nodes:
            del visit  # it refers to itself, which would keep a large table alive
            return Found(outcome, nodes, line[::-1])
        attempt += attempt >> ATTEMPT_GROWTH_SHIFT
        reorder = True
