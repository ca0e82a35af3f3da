"""The memo of proven dead ends: whole keys, open addressing, and nothing forgotten.

The top byte of a key's last word is a stamp. Changing the stamp empties the memo.
"""

import numpy as np

from montecarlo_core.search.kernel.bits import Words, at, compiled, hot, inlined
from montecarlo_core.search.kernel.records import STAMP, STORED

STAMP_SHIFT = 56
_LAST_STAMP = 127
_MIXER = -0x61C8864680B583EB  # 2**64 over the golden ratio


@inlined
def mix(digest: int, word: int) -> int:
    return (digest ^ digest >> 29 ^ word) * _MIXER


@inlined
def home(memo: Words, digest: int) -> int:
    return (digest >> 32 & 0xFFFFFFFF) * len(memo) >> 32


@inlined
def find(memo: Words, keys: Words, row: int) -> int:
    """The slot that holds a key, or the complement of the free slot where it belongs."""
    last = memo.shape[1] - 1
    digest = 0
    for word in range(last + 1):
        digest = mix(digest, keys[at(row), word])
    slot = home(memo, digest)
    while not (memo[at(slot), at(last)] ^ keys[at(row), at(last)]) >> STAMP_SHIFT:
        differs = 0
        for word in range(last + 1):
            differs |= memo[at(slot), word] ^ keys[at(row), word]
        if not differs:
            return slot
        slot = (slot + 1) & (len(memo) - 1)
    return ~slot


@inlined
def store(memo: Words, keys: Words, row: int) -> None:
    slot = find(memo, keys, row)
    if slot < 0:
        for word in range(memo.shape[1]):
            memo[at(~slot), word] = keys[at(row), word]


@hot
def clear(memo: Words, counters: Words) -> None:
    counters[STORED] = 0
    counters[STAMP] += 1
    if counters[STAMP] > _LAST_STAMP:
        counters[STAMP] = 1
        for slot in range(len(memo)):
            memo[slot, memo.shape[1] - 1] = 0


@compiled
def grown(memo: Words, stamp: int, slots: int) -> Words:
    size = len(memo)
    while size < slots:
        size *= 2
    larger = np.zeros((size * 2, memo.shape[1]), dtype=np.int64)
    for slot in range(len(memo)):
        if memo[slot, -1] >> STAMP_SHIFT == stamp:
            store(larger, memo, slot)
    return larger
