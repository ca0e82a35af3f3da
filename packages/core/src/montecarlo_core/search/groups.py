"""The moves that take three or more cards."""

from collections.abc import Iterator
from itertools import chain, combinations, product

from montecarlo_core.common.bits import mask_of, members
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.search.shape import Shape


def group_moves(
    tables: RuleTables, shape: Shape, free: list[int], wanted: int = -1
) -> Iterator[int]:
    """The groups that take any of the `wanted` cards, as masks.

    `free` has a mask for each kind. Bits beyond the layout stand for the top cards of the piles.
    """
    absent = mask_of(kind for kind, mask in enumerate(free) if not mask)
    wanted_kinds = mask_of(kind for kind, mask in enumerate(free) if mask & wanted)
    lists = [list(members(mask)) for mask in free]
    for kinds, counts in shape.groups:
        if kinds & absent or not kinds & wanted_kinds:
            continue
        if any(len(lists[kind]) < count for kind, count in counts):
            continue
        if shape.placeless:  # every way to pick the cards leads to the same position
            yield sum(1 << slot for kind, count in counts for slot in lists[kind][:count])
            continue
        for parts in product(*(combinations(lists[kind], count) for kind, count in counts)):
            pairs = combinations(chain(*parts), 2)
            is_together = tables.all_touch or all(tables.touch(*pair) for pair in pairs)
            if is_together and (move := mask_of(chain(*parts))) & wanted:
                yield move
