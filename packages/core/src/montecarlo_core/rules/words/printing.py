"""Words for cards and ranks, in English only."""

from collections.abc import Iterable

from montecarlo_core.common.phrases import capitalised, series
from montecarlo_core.rules.cards import Card

__all__ = ["capitalised", "listed", "rank_word", "series"]


def listed(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


def rank_word(rank: int) -> str:
    return {1: "ace", 10: "ten", 11: "jack", 12: "queen", 13: "king"}.get(rank, str(rank))
