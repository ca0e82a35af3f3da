"""What the shape of some rules lets a search assume. No name is ever consulted.

Sets of kinds and of places are bit masks. A *family* is a set of kinds whose cards only ever leave
with one another, such as the sixes and sevens of Pyramid.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial, reduce
from itertools import combinations
from math import comb
from operator import or_
from typing import NamedTuple

from montecarlo_core.common.bits import mask_of, members, transitive_closure
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import RefillStep, RuleTables
from montecarlo_core.search.nodes import Node

# The compiled queue search keeps a kind in four bits, and each of those bits of all the cards
# in one word. Its key packs two such words for the grid alone into 56 bits.
QUEUE_MAX_CELLS, QUEUE_MAX_CARDS, QUEUE_MAX_KINDS, QUEUE_MAX_DISTANCES = 28, 62, 15, 4

_MOST_FAMILIES_IN_TWOS = 13
_MOST_FAMILIES_IN_THREES, _MOST_CARDS_IN_THREES = 7, 52
MAX_SUBGAMES = _MOST_FAMILIES_IN_TWOS + comb(_MOST_FAMILIES_IN_TWOS, 2)


class Group(NamedTuple):
    kinds: int
    counts: tuple[tuple[int, int], ...]  # each of its kinds, and how many cards of it


class Shape(NamedTuple):
    """Facts about one set of tables, and the shortcuts that are sound for it."""

    leaving: int  # the kinds that can leave at all
    only_in_pairs: int  # those of them that leave neither alone nor in a group
    company: tuple[int, ...]  # for each kind, those that it can leave with
    groups: tuple[Group, ...]  # the smallest first

    # For games with a refill.

    # Not empty if the game is one queue of cards whose head is the grid, and equal kinds pair.
    # Each entry is a distance along the queue, and the cells that touch the cell that far on.
    queue: tuple[tuple[int, int], ...]
    meets: tuple[int, ...]  # for each cell, the cells whose cards could ever come to touch its card
    all_meet: bool  # that is every other cell, for each of them
    # The families whose cards always leave in twos. Empty if any two cards could meet, since
    # counting them then proves nothing, and in games with covers.
    pair_families: tuple[int, ...]
    placeless: bool  # only which cards are on the grid matters, not where they lie

    # For games with no refill, which `search.fixed` solves.

    free_with: tuple[int, ...]  # for each place, the places that could be in one move with it
    subgames: tuple[int, ...]  # the kinds that each easier game keeps
    large_subgames: tuple[int, ...]  # more of them, which only a long search can afford to try
    to_match: int  # the kinds for which it pays to check that the cards could still pair off
    # Moves are tried from the cheapest. Each deal before a move costs this much, and each card
    # that it takes from the layout that much.
    deal_cost: int
    layout_card_cost: int

    def is_queue(self, node: Node) -> bool:
        """Whether the queue search applies; a position built by hand may have stray gaps."""
        queue = (node.cells + node.stock).rstrip(b"\0")
        return bool(self.queue) and 0 not in queue and len(queue) <= QUEUE_MAX_CARDS


def has_queue_path(rules: Rules) -> bool:
    """Whether deals of these rules get the quickest search."""
    return bool(shape_of(tables_of(rules)).queue)


def search_of(rules: Rules) -> str:
    """Which of the three searches solves deals of these rules."""
    return "queue" if has_queue_path(rules) else "fixed" if has_fixed_cards(rules) else "general"


def has_fixed_cards(rules: Rules) -> bool:
    """Whether the rules have no refill, so that `search.fixed` solves their deals."""
    return tables_of(rules).fits_kernel and not tables_of(rules).steps


@lru_cache(maxsize=32)
def shape_of(tables: RuleTables) -> Shape:
    size, families, meets = len(tables.neighbours), families_of(tables), _meets(tables)
    all_meet = all((mask | 1 << cell).bit_count() == size for cell, mask in enumerate(meets))
    fills_all = any(step.fills and len(step.cells) == size for step in tables.steps)
    has_covers = any(tables.covers)
    leaving = mask_of(filter(tables.can_leave, range(len(tables.partners))))
    not_in_twos = tables.alone | mask_of(kind for group in tables.groups for kind in group)
    pair_families = tuple(family for family in families if not family & not_in_twos)
    # A card of the layout is the surest way to be rid of one in the stock. So where the stock
    # must be cleared, it is worth a few deals not to spend two of them on each other.
    clears_stock = tables.passes and not tables.layout_goal
    never_leaving = mask_of(range(1, len(tables.partners))) & ~leaving
    subgames = partial(_subgames, families, never_leaving)
    tries_twos = len(families) <= _MOST_FAMILIES_IN_TWOS
    tries_threes = (
        len(families) <= _MOST_FAMILIES_IN_THREES and len(tables.deck) <= _MOST_CARDS_IN_THREES
    )
    return Shape(
        leaving=leaving,
        only_in_pairs=leaving & ~not_in_twos,
        company=_company(tables),
        groups=tuple(
            Group(mask_of(group), tuple(Counter(group).items()))
            for group in sorted(tables.groups, key=len)
        ),
        queue=_queue(tables),
        meets=meets,
        all_meet=all_meet,
        pair_families=() if all_meet or has_covers else pair_families,
        placeless=tables.all_touch and fills_all and tables.auto_refill and not has_covers,
        free_with=_free_with(tables),
        # One family is the quickest to try, and two together show far more dead ends.
        subgames=subgames(1) + (subgames(2) if tries_twos else ()),
        large_subgames=subgames(3) if tries_threes else (),
        to_match=_to_match(tables, families),
        deal_cost=20 if clears_stock else 60,
        layout_card_cost=60 if clears_stock else 0,
    )


def families_of(tables: RuleTables) -> tuple[int, ...]:
    """Kinds that never leave with another card belong to none."""
    return tuple(sorted(set(transitive_closure(_company(tables))) - {0}))


def family_unions(families: Iterable[int], count: int) -> Iterator[int]:
    """The kinds of each `count` of the families together."""
    return (reduce(or_, some) for some in combinations(families, count))


def _company(tables: RuleTables) -> tuple[int, ...]:
    company = list(tables.partners)
    for group in tables.groups:
        for kind in group:
            company[kind] |= mask_of(group)
    return tuple(company)


def _queue(tables: RuleTables) -> tuple[tuple[int, int], ...]:
    cells = tuple(range(len(tables.neighbours)))
    starts: dict[int, int] = {}
    for cell, near in enumerate(tables.neighbours):
        for distance in members(near >> cell):
            starts[distance] = starts.get(distance, 0) | 1 << cell
    fits = (
        tables.fits_kernel
        and tables.auto_refill
        and tables.steps == (RefillStep(False, cells), RefillStep(True, cells))
        and not (tables.alone or tables.groups)
        and all(mask == 1 << kind for kind, mask in enumerate(tables.partners) if kind)
        and len(cells) <= QUEUE_MAX_CELLS
        and len(tables.deck) <= QUEUE_MAX_CARDS
        and len(tables.partners) - 1 <= QUEUE_MAX_KINDS
        and len(starts) <= QUEUE_MAX_DISTANCES
    )
    # Next-door pairs come last: they stay together when other cards leave, so they can wait.
    return tuple(sorted(starts.items(), key=lambda item: (item[0] == 1, item))) if fits else ()


def _meets(tables: RuleTables) -> tuple[int, ...]:
    moves_to = [1 << cell for cell in range(len(tables.neighbours))]  # a card may also stay
    for step in tables.steps:
        if not step.fills:
            for nearer, farther in zip(step.cells, step.cells[1:], strict=False):
                moves_to[farther] |= 1 << nearer
    reach = transitive_closure(moves_to)
    touched = [reduce(or_, (tables.neighbours[cell] for cell in members(mask))) for mask in reach]
    return tuple(
        mask_of(other for other, places in enumerate(reach) if places & near) for near in touched
    )


def _free_with(tables: RuleTables) -> tuple[int, ...]:
    """Two cards of which one covers the other can only leave together by the overlap rule."""
    if tables.overlap:
        return tables.neighbours
    covers = tables.covers
    return tuple(
        mask_of(other for other in members(near & ~covers[place]) if not covers[other] >> place & 1)
        for place, near in enumerate(tables.neighbours)
    )


def _subgames(families: tuple[int, ...], never_leaving: int, count: int) -> tuple[int, ...]:
    """There are none with all of the families, since such a game would be no easier."""
    chosen = family_unions(families, count) if count < len(families) else ()
    return tuple(kinds | never_leaving for kinds in chosen)


def _to_match(tables: RuleTables, families: tuple[int, ...]) -> int:
    """Where each kind has one partner, the easier games find all that the check would."""
    with_a_choice = mask_of(k for k, mask in enumerate(tables.partners) if mask.bit_count() > 1)
    return sum(family for family in families if family & with_a_choice or len(families) == 1)
