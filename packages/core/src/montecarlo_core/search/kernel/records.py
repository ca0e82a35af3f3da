"""The arrays that the kernel reads and writes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from montecarlo_core.rules.shuffle import unshuffled
from montecarlo_core.rules.tables import MAX_CARDS, Tables
from montecarlo_core.search.kernel.bits import Bytes, Words
from montecarlo_core.search.nodes import kinds_of
from montecarlo_core.search.shape import QUEUE_MAX_GAPS, shape_of

# After its cells, a state holds these bytes. The last byte of its last word stays zero.
NEXT_CARD, REMOVED, TO_GO, EXTRA_BYTES = 0, 1, 2, 4

# Slots of `Scratch.counters`, which carry a search from one attempt to the next.
NODES, RNG, DEPTH, STAMP, STORED, CARDS = range(6)

MAX_DEPTH = 2 * MAX_CARDS + 2
SMALL_MEMO_SLOTS = 16384


class KernelRules(NamedTuple):
    """`Tables` and `Shape`. `steps` is a row for each step: fills, length, then its cells."""

    size: int
    auto_refill: bool
    placeless: bool
    alone: int
    leaving: int
    later: Words
    partners: Words
    steps: Words
    meets: Words
    families: Words
    line: Words
    decks: Bytes


class Scratch(NamedTuple):
    """One thread's scratch space. `states` and `words` are two views of the same memory."""

    counters: Words
    cards: Bytes
    states: Bytes
    words: Words
    moves: Words
    frames: Words
    path: Words
    places: Words
    spare: Bytes


def _words(numbers: Iterable[int]) -> Words:
    return np.array(list(numbers), dtype=np.uint64).view(np.int64)


def kernel_rules(tables: Tables) -> KernelRules:
    shape, size = shape_of(tables), len(tables.neighbours)
    steps = np.zeros((len(tables.steps), size + 2), dtype=np.int64)
    for row, (fills, cells) in zip(steps, tables.steps, strict=True):
        row[: len(cells) + 2] = fills, len(cells), *cells
    line = np.zeros((QUEUE_MAX_GAPS, 2), dtype=np.int64)
    for row, entry in zip(line, shape.line, strict=False):
        row[:] = entry
    decks = [list(kinds_of(tables, deck)) for deck in (unshuffled(tables.deck, 0), tables.deck)]
    return KernelRules(
        size=size,
        auto_refill=tables.auto_refill,
        placeless=shape.placeless,
        alone=tables.alone,
        leaving=sum(tables.can_leave(kind) << kind for kind in range(len(tables.partners))),
        later=_words(near >> cell << cell for cell, near in enumerate(tables.neighbours)),
        partners=_words(tables.partners),
        steps=steps,
        meets=_words(shape.meets),
        families=_words(shape.families if shape.meets else ()),
        line=line,
        decks=np.array(decks, dtype=np.uint8),
    )


def new_scratch(tables: Tables) -> Scratch:
    size = len(tables.neighbours)
    words = np.zeros((MAX_DEPTH + 1, (size + EXTRA_BYTES + 7) // 8), dtype=np.int64)
    most_moves = sum(near.bit_count() for near in tables.neighbours) // 2 + size + 1
    return Scratch(
        counters=np.zeros(16, dtype=np.int64),
        cards=np.zeros(MAX_CARDS + size, dtype=np.uint8),
        states=words.view(np.uint8),
        words=words,
        moves=np.zeros(MAX_DEPTH * most_moves, dtype=np.int64),
        frames=np.zeros((MAX_DEPTH, 16), dtype=np.int64),
        path=np.zeros(MAX_DEPTH, dtype=np.int64),
        places=np.zeros(len(tables.partners), dtype=np.int64),
        spare=np.zeros((MAX_CARDS + size + 1, len(shape_of(tables).families) + 1), dtype=np.uint8),
    )


def small_memo(scratch: Scratch, line: bool) -> Words:
    return np.zeros((SMALL_MEMO_SLOTS, 2 if line else scratch.words.shape[1]), dtype=np.int64)
