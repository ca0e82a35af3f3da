# gambit.py
from montecarlo_core import Adjacency, Card, Face, Variant, hookimpl

PIECES = Face("♞", "knight", "green"), Face("♝", "bishop", "blue"), Face("♜", "rook", "red")
FACES = {Card(rank, "S"): face for rank, face in enumerate(PIECES, 1)}


def attacks(board, a, b):
    rows, cols = abs(a.row - b.row), abs(a.col - b.col)
    return [rows * cols == 2, rows == cols, rows * cols == 0][board.cards[a].rank - 1]


@hookimpl
def montecarlo_adjacencies():
    yield Adjacency("chess", "able to capture each other", lambda *_: True, joins=attacks)


@hookimpl
def montecarlo_variants():
    yield Variant("gambit", "Gambit", deck=[*FACES] * 12, adjacency="chess", faces=FACES)
