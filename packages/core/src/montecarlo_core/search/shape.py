"""What the shape of some rules lets a search assume. No name is ever consulted."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import Step, Tables, mask_of, members
from montecarlo_core.search.nodes import Node

# The compiled line search keeps four bit planes, and a grid's worth of two in one word.
QUEUE_MAX_CELLS, QUEUE_MAX_CARDS, QUEUE_MAX_KINDS, QUEUE_MAX_GAPS = 28, 62, 15, 4


class Shape(NamedTuple):
    """Shortcuts that are sound for one set of tables.

    `line`: the game is one queue of cards whose head is the grid, and equal kinds pair.
    Each entry is a distance along the queue, and the cells that touch the cell that far on.

    `meets`: for each cell, the cells whose cards could ever come to touch its card. Empty
    if all could.

    `families`: sets of kinds that pair only among themselves, and never leave alone.

    `placeless`: only which cards are on the grid matters, not where they lie.
    """

    line: tuple[tuple[int, int], ...]
    meets: tuple[int, ...]
    families: tuple[int, ...]
    placeless: bool

    def is_queue(self, node: Node) -> bool:
        """Whether the line search applies; a position built by hand may have stray gaps."""
        queue = (node.cells + node.stock).rstrip(b"\0")
        return bool(self.line) and 0 not in queue and len(queue) <= QUEUE_MAX_CARDS


def has_queue_path(rules: Rules) -> bool:
    """Whether deals of these rules get the quickest search."""
    return bool(shape_of(tables_of(rules)).line)


@lru_cache(maxsize=32)
def shape_of(tables: Tables) -> Shape:
    size = len(tables.neighbours)
    all_touch = all(near.bit_count() == size - 1 for near in tables.neighbours)
    fills_all = any(step.fills and len(step.cells) == size for step in tables.steps)
    meets = _meets(tables)
    all_meet = all((mask | 1 << cell).bit_count() == size for cell, mask in enumerate(meets))
    return Shape(
        line=_line(tables),
        meets=() if all_meet else meets,
        families=_families(tables),
        placeless=all_touch and fills_all and tables.auto_refill,
    )


def _line(tables: Tables) -> tuple[tuple[int, int], ...]:
    cells = tuple(range(len(tables.neighbours)))
    starts: dict[int, int] = {}
    for cell, near in enumerate(tables.neighbours):
        for distance in members(near >> cell):
            starts[distance] = starts.get(distance, 0) | 1 << cell
    fits = (
        tables.auto_refill
        and tables.steps == (Step(False, cells), Step(True, cells))
        and not tables.alone
        and all(mask == 1 << kind for kind, mask in enumerate(tables.partners) if kind)
        and len(cells) <= QUEUE_MAX_CELLS
        and len(tables.deck) <= QUEUE_MAX_CARDS
        and len(tables.partners) - 1 <= QUEUE_MAX_KINDS
        and len(starts) <= QUEUE_MAX_GAPS
    )
    # Next-door pairs come last: they stay together when other cards leave, so they can wait.
    return tuple(sorted(starts.items(), key=lambda item: (item[0] == 1, item))) if fits else ()


def _closure(links: list[int]) -> list[int]:
    """For each item, every item that a chain of links leads to, and itself."""
    reach = [mask | 1 << item for item, mask in enumerate(links)]
    for via in range(len(reach)):
        reach = [mask | reach[via] if mask >> via & 1 else mask for mask in reach]
    return reach


def _meets(tables: Tables) -> tuple[int, ...]:
    slides_to = [0] * len(tables.neighbours)
    for step in tables.steps:
        if not step.fills:
            for nearer, farther in zip(step.cells, step.cells[1:], strict=False):
                slides_to[farther] |= 1 << nearer
    reach = _closure(slides_to)
    touched = [reduce(or_, (tables.neighbours[cell] for cell in members(mask))) for mask in reach]
    return tuple(
        mask_of(other for other, places in enumerate(reach) if places & near) for near in touched
    )


def _families(tables: Tables) -> tuple[int, ...]:
    groups = _closure(list(tables.partners))
    pairing = {group for group, partners in zip(groups, tables.partners, strict=True) if partners}
    return tuple(sorted(group for group in pairing if not group & tables.alone))
