"""Positions of a game that is one queue of cards, such as the default rules."""

from montecarlo_core.rules.tables import members
from montecarlo_core.search.depth_first import Space
from montecarlo_core.search.nodes import Node
from montecarlo_core.search.shape import Shape


class QueueSpace(Space[bytes]):
    """A state is the kinds of the cards that are left, the grid first."""

    def __init__(self, shape: Shape, size: int) -> None:
        self._size = size
        self._starts = [
            (distance, sum(0x10 << 8 * cell for cell in members(cells)))
            for distance, cells in shape.line
        ]
        self._fifteens = int.from_bytes(b"\x0f" * size, "little")

    def enter(self, node: Node) -> bytes:
        return (node.cells + node.stock).rstrip(b"\0")

    def is_won(self, state: bytes) -> bool:
        return not state

    def key(self, state: bytes) -> bytes:
        return state

    def moves(self, state: bytes) -> list[int]:
        # One byte a cell in one big number: adding 15 carries into bit 4 unless a byte is 0.
        fifteens = self._fifteens
        grid = int.from_bytes(state[: self._size], "little")
        occupied = grid + fifteens
        moves = []
        for distance, starts in self._starts:
            equal = occupied & starts & ~((grid ^ grid >> 8 * distance) + fifteens)
            while equal:
                lowest = equal & -equal
                equal ^= lowest
                cell = lowest.bit_length() >> 3
                moves.append(cell << 6 | cell + distance)
        return moves

    def after(self, state: bytes, move: int) -> bytes:
        first, second = move >> 6, move & 63
        return state[:first] + state[first + 1 : second] + state[second + 1 :]
