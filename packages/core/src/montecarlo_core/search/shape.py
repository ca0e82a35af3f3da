"""What the shape of some rules lets a search assume. No name is ever consulted."""

from collections import Counter
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from montecarlo_core.common.bits import mask_of, members, transitive_closure
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import RefillStep, Tables
from montecarlo_core.search.nodes import Node

# The compiled queue search keeps a kind in four bits, and each of those bits of all the cards
# in one word. Its key packs two such words for the grid alone into 56 bits.
QUEUE_MAX_CELLS, QUEUE_MAX_CARDS, QUEUE_MAX_KINDS, QUEUE_MAX_DISTANCES = 28, 62, 15, 4

MAX_SLOTS = 64
_MOST_FAMILIES_TO_COMBINE = 8


class Shape(NamedTuple):
    """Shortcuts that are sound for one set of tables.

    A *family* is a set of kinds whose cards only ever leave with one another.

    `queue`: the game is one queue of cards whose head is the grid, and equal kinds pair.
    Each entry is a distance along the queue, and the cells that touch the cell that far on.

    `meets`: for each cell, the cells whose cards could ever come to touch its card.

    `pair_families`: the families whose cards always leave in twos. Empty if any two cards could
    meet, since counting them then proves nothing, and in games with covers or a waste.

    `placeless`: only which cards are on the grid matters, not where they lie.

    `at_once`: the kinds that may leave as soon as they are free, with no other move tried.

    `subgames`: sets of kinds, in a game in which no card moves. Taking cards away can only help
    in such a game, so a position is lost if it would be with only a subgame's cards left. With a
    waste, it is also lost if it would be with the stock spread out, every card at hand. These
    are the position's *easier games*.

    `groups`: each group as its kinds and their counts, in the order in which to try them.
    """

    queue: tuple[tuple[int, int], ...]
    meets: tuple[int, ...]
    pair_families: tuple[int, ...]
    placeless: bool
    at_once: int
    subgames: tuple[int, ...]
    groups: tuple[tuple[tuple[int, int], ...], ...]

    def is_queue(self, node: Node) -> bool:
        """Whether the queue search applies; a position built by hand may have stray gaps."""
        queue = (node.cells + node.stock).rstrip(b"\0")
        return bool(self.queue) and 0 not in queue and len(queue) <= QUEUE_MAX_CARDS

    def subgames_with(self, kind: int) -> int:
        """A bit for each of the subgames that hold a kind."""
        return mask_of(index for index, kinds in enumerate(self.subgames) if kinds >> kind & 1)


def has_queue_path(rules: Rules) -> bool:
    """Whether deals of these rules get the quickest search."""
    return bool(shape_of(tables_of(rules)).queue)


@lru_cache(maxsize=32)
def shape_of(tables: Tables) -> Shape:
    size = len(tables.neighbours)
    all_touch = all(near.bit_count() == size - 1 for near in tables.neighbours)
    fills_all = any(step.fills and len(step.cells) == size for step in tables.steps)
    meets = _meets(tables)
    all_meet = all((mask | 1 << cell).bit_count() == size for cell, mask in enumerate(meets))
    families = families_of(tables)
    buries = any(tables.covers) or tables.passes  # some cards in play are not free
    not_in_twos = tables.alone | mask_of(kind for group in tables.groups for kind in group)
    pair_families = tuple(family for family in families if not family & not_in_twos)
    # A bare grid with no refill would qualify too, but new shortcuts there would change the
    # solver's lines in result files that users hold.
    stays_put = buries and not tables.steps and tables.turn == 1
    return Shape(
        queue=_queue(tables),
        meets=meets,
        pair_families=() if all_meet or buries else pair_families,
        placeless=all_touch and fills_all and tables.auto_refill and not buries,
        at_once=tables.alone & ~sum(families) if stays_put else 0,
        subgames=_subgames(tables, families) if stays_put else (),
        groups=tuple(tuple(Counter(group).items()) for group in sorted(tables.groups, key=len)),
    )


def _queue(tables: Tables) -> tuple[tuple[int, int], ...]:
    cells = tuple(range(len(tables.neighbours)))
    starts: dict[int, int] = {}
    for cell, near in enumerate(tables.neighbours):
        for distance in members(near >> cell):
            starts[distance] = starts.get(distance, 0) | 1 << cell
    fits = (
        tables.auto_refill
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


def _subgames(tables: Tables, families: tuple[int, ...]) -> tuple[int, ...]:
    if tables.passes:
        # A spread-out stock takes a slot for each kind, and a slot offers one card to a move.
        can_spread = len(tables.neighbours) + len(tables.partners) <= MAX_SLOTS
        return families if can_spread and not tables.groups else ()
    # Two families together show far more dead ends than one, if they are few enough to try.
    if 2 < len(families) <= _MOST_FAMILIES_TO_COMBINE:
        return tuple(first | second for first, second in combinations(families, 2))
    return families if len(families) > 1 else ()


def _reachable(links: list[int]) -> list[int]:
    """For each item, every item that a chain of links leads to, and itself."""
    return transitive_closure([mask | 1 << item for item, mask in enumerate(links)])


def _meets(tables: Tables) -> tuple[int, ...]:
    slides_to = [0] * len(tables.neighbours)
    for step in tables.steps:
        if not step.fills:
            for nearer, farther in zip(step.cells, step.cells[1:], strict=False):
                slides_to[farther] |= 1 << nearer
    reach = _reachable(slides_to)
    touched = [reduce(or_, (tables.neighbours[cell] for cell in members(mask))) for mask in reach]
    return tuple(
        mask_of(other for other, places in enumerate(reach) if places & near) for near in touched
    )


def families_of(tables: Tables) -> tuple[int, ...]:
    """Kinds that never leave with another card belong to none."""
    links = list(tables.partners)
    for group in tables.groups:
        for kind in group:
            links[kind] |= mask_of(group)
    reach = _reachable(links)
    return tuple(sorted({family for family, linked in zip(reach, links, strict=True) if linked}))
