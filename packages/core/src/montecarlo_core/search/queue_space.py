"""Positions of a game that is one queue of cards, such as the default rules."""

from montecarlo_core.common.bits import members
from montecarlo_core.search.depth_first import Space
from montecarlo_core.search.nodes import Node
from montecarlo_core.search.shape import Shape


class QueueSpace(Space[bytes]):
    """A state is the kinds of the cards that are left, the grid first."""

    def __init__(self, shape: Shape, size: int) -> None:
        self._size = size
        # For each distance: its shift in bits, a pair that far apart as a move, and bit 4 of the
        # byte of each cell where such a pair can begin.
        self._starts = [
            (8 * distance, 1 | 1 << distance, sum(0x10 << 8 * cell for cell in members(cells)))
            for distance, cells in shape.queue
        ]
        self._fifteens = int.from_bytes(b"\x0f" * size, "little")

    def enter(self, node: Node) -> bytes:
        return (node.cells + node.stock).rstrip(b"\0")

    def is_won(self, state: bytes) -> bool:
        return not state

    def key(self, state: bytes) -> bytes:
        return state

    def moves(self, state: bytes) -> list[int]:
        # The grid is one big number with a byte for each cell, so that all cells are compared
        # at once. A kind is below 16, so adding 15 to a byte sets its bit 4 unless it is zero.
        fifteens = self._fifteens
        grid = int.from_bytes(state[: self._size], "little")
        occupied = grid + fifteens
        moves = []
        for shift, pair, starts in self._starts:
            equal = occupied & starts & ~((grid ^ grid >> shift) + fifteens)
            while equal:
                lowest = equal & -equal
                equal ^= lowest
                moves.append(pair << (lowest.bit_length() >> 3))
        return moves

    def after(self, state: bytes, move: int) -> bytes:
        past_first, past_second = (move & -move).bit_length(), move.bit_length()
        return state[: past_first - 1] + state[past_first : past_second - 1] + state[past_second:]
