"""The few words that describe each part of some rules. Help and refusals are built from them."""

from itertools import combinations
from typing import NamedTuple

from montecarlo_core.common.bits import members
from montecarlo_core.common.phrases import Phrase, joined
from montecarlo_core.common.text import printable
from montecarlo_core.rules.policies import Adjacency, Pairing, Refill
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.words.ranks import TEN, suit_matters, sums_of

GO_TOGETHER = Phrase.in_context("a pair needs…", "cards that go together")


class Summaries(NamedTuple):
    adjacency: str  # completes "the cards must be ..."
    pairing: str  # completes "a pair needs ..."
    refill: str  # completes "after every move, ..."


def summarise(
    tables: RuleTables, adjacency: Adjacency, pairing: Pairing, refill: Refill
) -> Summaries:
    is_built_in = isinstance(pairing.summary, Phrase)
    needs = _for_this_deck(tables) if is_built_in else None
    return Summaries(*map(printable, (adjacency.summary, needs or pairing.summary, refill.summary)))


def ranks_that_make(total: int) -> Phrase:
    return Phrase.in_context("a pair needs…", "ranks that add up to {total}", total=total)


def what_a_move_needs(tables: RuleTables, summaries: Summaries) -> Phrase:
    if tables.finds:
        # Translators: a summary may be a plugin's English, so set it off with a colon.
        return Phrase("a move needs {summary}", summary=summaries.pairing)
    if tables.groups:
        # Translators: a summary may be a plugin's English, so set it off with a colon.
        return Phrase("a set needs {summary}", summary=summaries.pairing)
    # Translators: a summary may be a plugin's English, so set it off with a colon.
    return Phrase("a pair needs {summary}", summary=summaries.pairing)


def sets_by_faces(tables: RuleTables) -> list[Phrase]:
    """Each pair or group that can leave. `a/b + c` is a card labelled a or b, with a c."""
    labels: dict[int, dict[str, None]] = {}
    for card, kind in tables.kinds.items():
        labels.setdefault(kind, {})[tables.face(card).label] = None
    pairs = [(a, b) for a, mask in enumerate(tables.partners) for b in members(mask) if a <= b]
    sets = (
        joined(" + ", [joined("/", labels[kind]) for kind in kinds])
        for kinds in (*pairs, *tables.groups)
    )
    return list(dict.fromkeys(sets))


def _for_this_deck(tables: RuleTables) -> Phrase | None:
    """Better words than a built-in pairing's own, which assume the usual cards."""
    if tables.faces and not tables.groups and _only_twins_match(tables):
        return Phrase.in_context("a pair needs…", "two cards that look the same")
    if 2 * len(tables.faces) > len(tables.kinds):  # most cards show no rank
        return GO_TOGETHER
    has_pictures = any(card.rank > TEN for card in tables.kinds)
    sums = None if has_pictures else sums_of(tables)
    is_plain_sum = sums and not sums.others and not suit_matters(tables)
    return ranks_that_make(sums.total) if sums and is_plain_sum else None


def _only_twins_match(tables: RuleTables) -> bool:
    return all(
        tables.match(a, b) == (tables.face(a).label == tables.face(b).label)
        for a, b in combinations(tables.kinds, 2)
    )
