"""Tell from the tables whether ranks add up, so that no pairing has to declare it."""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from montecarlo_core.rules.tables import RuleTables

_TEN = 10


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
    kinds = tables.kinds
    pairs = combinations_with_replacement(sorted(kinds), 2)
    sets: set[tuple[int, ...]] = {(a.rank, b.rank) for a, b in pairs if tables.match(a, b)}
    ranks_of = {kind: {c.rank for c in kinds if kinds[c] == kind} for kind in kinds.values()}
    for group in tables.groups:
        if any(len(ranks_of[kind]) > 1 for kind in group):
            return None  # the groups go by something other than rank
        sets.add(tuple(sorted(rank for kind in group for rank in ranks_of[kind])))
    totals = [sum(ranks) for ranks in sets if ranks[0] < _TEN]
    if len(totals) < 2 or len(set(totals)) > 1:
        return None
    adding = {ranks for ranks in sets if sum(ranks) == totals[0]}
    return Sums(totals[0], frozenset().union(*adding), tuple(sorted(sets - adding)))
