"""Tell from the tables what part ranks and suits play, so that no pairing has to declare it."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from montecarlo_core.common.phrases import Phrase, series
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.tables import RuleTables

TEN = 10
_PLURALS = {
    0: Phrase.in_context("cards of one rank", "jokers"),
    1: Phrase.in_context("cards of one rank", "aces"),
    **{n: Phrase.in_context("cards of one rank", "{number}s", number=n) for n in range(2, TEN)},
    10: Phrase.in_context("cards of one rank", "tens"),
    11: Phrase.in_context("cards of one rank", "jacks"),
    12: Phrase.in_context("cards of one rank", "queens"),
    13: Phrase.in_context("cards of one rank", "kings"),
}


class Sums(NamedTuple):
    total: int
    ranks: frozenset[int]  # those that take part in the adding
    others: tuple[tuple[int, ...], ...]  # sets of ranks that leave without it, such as J-Q-K


@lru_cache(maxsize=32)
def sums_of(tables: RuleTables) -> Sums | None:
    """The total that cards must make, or None if they do not leave by adding up.

    They do if at least two different sets of ranks hold a card below ten, and all such sets have
    the same total. Sets of tens and pictures, such as J-Q-K, may have any total.
    """
    if tables.faces:
        return None
    kinds = tables.kinds
    pairs = combinations_with_replacement(sorted(kinds), 2)
    sets: set[tuple[int, ...]] = {(a.rank, b.rank) for a, b in pairs if tables.match(a, b)}
    ranks_of = {kind: {c.rank for c in kinds if kinds[c] == kind} for kind in kinds.values()}
    for group in tables.groups:
        if any(len(ranks_of[kind]) > 1 for kind in group):
            return None  # the groups go by something other than rank
        sets.add(tuple(sorted(rank for kind in group for rank in ranks_of[kind])))
    totals = [sum(ranks) for ranks in sets if ranks[0] < TEN]
    if len(totals) < 2 or len(set(totals)) > 1:
        return None
    adding = {ranks for ranks in sets if sum(ranks) == totals[0]}
    return Sums(totals[0], frozenset().union(*adding), tuple(sorted(sets - adding)))


def suit_matters(tables: RuleTables) -> bool:
    """False only if a card's rank says all there is to know about it."""
    if tables.faces or tables.has_functions:
        return True
    by_ranks: dict[tuple[int, ...], set[object]] = {}
    for a, b in combinations(sorted(tables.kinds), 2):
        by_ranks.setdefault((a.rank, b.rank), set()).add(tables.match(a, b))
    for card, kind in tables.kinds.items():
        as_grouped = kind if any(kind in group for group in tables.groups) else 0
        by_ranks.setdefault((card.rank,), set()).add((tables.leaves_alone(card), as_grouped))
    return any(len(answers) > 1 for answers in by_ranks.values())


def whole_ranks(tables: RuleTables, cards: Collection[Card]) -> str:
    """Such as "aces and 7s", if some different cards are all that the deck has of their ranks."""
    counts = Counter(card.rank for card in cards)
    in_deck = Counter(card.rank for card in tables.kinds)
    if tables.faces or not cards or any(counts[rank] != in_deck[rank] for rank in counts):
        return ""
    return series(_PLURALS[rank] for rank in sorted(counts))


def cards_in_words(tables: RuleTables, cards: Collection[Card]) -> str:
    """Some different cards, by their ranks if that is enough, or else by their faces."""
    return whole_ranks(tables, cards) or series(dict.fromkeys(tables.face(c).label for c in cards))
