# tomb.py
from montecarlo_core import JOKER, STANDARD_DECK, Pairing, Variant, hookimpl


@hookimpl
def montecarlo_pairings():
    yield Pairing(
        "wild", "the same rank, or a joker", lambda a, b: a.rank == b.rank or JOKER in (a, b)
    )


@hookimpl
def montecarlo_variants():
    parts = {"layout": "pyramid", "adjacency": "anywhere", "pairing": "wild", "refill": "none"}
    parts |= {"covered": "face-down", "passes": 3, "goal": "layout"}
    deck = [*STANDARD_DECK, *[JOKER] * 4]
    yield Variant("tomb", "Joker's Tomb", deck=deck, summary="Dig blind, with wild jokers", **parts)
