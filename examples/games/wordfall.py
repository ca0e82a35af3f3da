# wordfall.py
from itertools import permutations

from montecarlo_core import STANDARD_DECK, Face, Grid, Pairing, Variant, hookimpl

WORDS = """APE APT ASP ATE EAT OAT OPT PAT PEA PEP PET POP POT
SAP SAT SEA SEE SET SOP SPA TAP TEA TEE TOE TOO TOP TOT"""
LETTERS = dict(zip(STANDARD_DECK, "AAAAAAEEEEEEOOOPPPPPPPSSSSSTTTTTTTTT", strict=False))
FACES = {card: Face(x, colour="red" if x in "AEO" else "blue") for card, x in LETTERS.items()}


def words(board):
    letters = {cell: LETTERS[card] for cell, card in board.cards.items()}
    for b in letters:
        beside = [c for c in letters if abs(c.row - b.row) + abs(c.col - b.col) == 1]
        for a, c in permutations(beside, 2):
            if letters[a] + letters[b] + letters[c] in WORDS:
                yield a, b, c


@hookimpl
def montecarlo_pairings():
    yield Pairing("words", "a word of three letters, each beside the next", finds=words)


@hookimpl
def montecarlo_variants():
    parts = {"adjacency": "anywhere", "pairing": "words", "refill": "columns", "leftover": 3}
    tips = [f"These words count: {WORDS}."]
    yield Variant("wordfall", "Wordfall", Grid(4, 4), [*FACES], faces=FACES, tips=tips, **parts)
