"""The few words that describe each part of some rules. Help and refusals are built from them."""

from typing import NamedTuple


class Summaries(NamedTuple):
    adjacency: str  # completes "the cards must be ..."
    pairing: str  # completes "a pair needs ..."
    refill: str  # completes "after every move, ..."
    board: str  # such as "5x5 grid"
