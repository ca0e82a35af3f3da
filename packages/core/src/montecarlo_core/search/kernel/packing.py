"""Write `RuleTables` and `Shape` into the kernel's record of the rules."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from montecarlo_core.common.bits import members
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.shuffle import FIRST_TWISTER_SEED, unshuffled
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.search.kernel.bits import CLOSE_UP_BYTES, Words
from montecarlo_core.search.kernel.records import MAX_SLOTS, RULES
from montecarlo_core.search.shape import Shape, shape_of


def as_words(masks: Iterable[int]) -> Words:
    """The kernel's words are signed, so a mask with bit 63 is negative there."""
    return np.array(list(masks), dtype=np.uint64).view(np.int64)


def card_numbers(tables: RuleTables) -> dict[Card, int]:
    return {card: number for number, card in enumerate(tables.kinds, 1)}


@lru_cache(maxsize=32)
def packed_rules(tables: RuleTables) -> NDArray[Any]:
    """An array of one `KernelRules`, which threads may share."""
    packed, shape = np.zeros(1, dtype=RULES), shape_of(tables)
    rules, size = packed[0], len(tables.neighbours)
    near = _near_slots(tables)
    # A field holds the fact of the tables or the shape that has its name, or else one of these.
    facts: dict[str, Any] = {
        **vars(tables),
        **shape._asdict(),
        "size": size,
        "places": (1 << size) - 1,
        "kind_count": len(tables.partners),
        "has_covers": any(tables.covers),
        "avoids_ranks": bool(tables.avoid_rank_of),
        "near": near,
        "later": [mask >> slot << slot for slot, mask in enumerate(near)],
        "pairs_simply": max(map(int.bit_count, tables.partners)) < 2 and not tables.passes,
        "partner": [next(members(mask), 0) for mask in tables.partners],
        "pair_family_count": len(shape.pair_families),
        "subgame_count": len(shape.subgames),
        "large_subgame_count": len(shape.large_subgames),
        "subgames": shape.subgames + shape.large_subgames,
        "queue_distances": [distance for distance, _ in shape.queue],
        "queue_starts": [starts for _, starts in shape.queue],
    }
    for name in facts.keys() & set(RULES.names or ()):
        if isinstance(fact := facts[name], int):
            rules[name] = as_words([fact])[0]
        else:
            _put(rules[name], fact)
    _pack_deck(rules, tables)
    _pack_steps(rules, tables)
    _pack_groups(rules, shape)
    return packed


def _near_slots(tables: RuleTables) -> list[int]:
    """The neighbours of each slot. Those beyond the layout are neighbours of every other."""
    size, every = len(tables.neighbours), (1 << MAX_SLOTS) - 1
    beyond = every >> size << size
    piles = [every ^ 1 << slot for slot in range(size, MAX_SLOTS)]
    return [near | beyond for near in tables.neighbours] + piles


def _pack_deck(rules: np.void, tables: RuleTables) -> None:
    numbers = card_numbers(tables)
    rules["deck_size"] = len(tables.deck)
    for row, seed in zip(rules["unshuffled"], (0, FIRST_TWISTER_SEED), strict=True):
        _put(row, [numbers[card] for card in unshuffled(tables.deck, seed)])
    _put(rules["kind_of"][1:], tables.kinds.values())
    _put(rules["rank_of"][1:], [card.rank for card in numbers])


def _pack_steps(rules: np.void, tables: RuleTables) -> None:
    rules["step_count"] = len(tables.steps)
    for index, (fills, cells) in enumerate(tables.steps):
        rules["step_fills"][index], rules["step_sizes"][index] = fills, len(cells)
        rules["step_ascends"][index] = ascends = list(cells) == sorted(cells)
        is_whole = len(cells) == len(tables.neighbours) <= CLOSE_UP_BYTES
        rules["step_closes_up"][index] = ascends and is_whole
        _put(rules["step_cells"][index], cells)
        rules["step_order"][index, list(cells)] = range(len(cells))
        _put(rules["step_heads"][index], accumulate((1 << cell for cell in cells), initial=0))


def _pack_groups(rules: np.void, shape: Shape) -> None:
    rules["group_count"] = len(shape.groups)
    for index, (kinds, counts) in enumerate(shape.groups):
        cards = [(kind, needs) for kind, count in counts for needs in range(count, 0, -1)]
        rules["group_masks"][index] = kinds
        rules["group_sizes"][index] = len(cards)
        _put(rules["group_kinds"][index], [kind for kind, _ in cards])
        _put(rules["group_needs"][index], [needs for _, needs in cards])


def _put(array: NDArray[Any], values: Iterable[int]) -> None:
    words = as_words(values)
    array[: len(words)] = words
