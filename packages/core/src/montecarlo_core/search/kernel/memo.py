"""The hash table of the positions that a search has decided. It keeps whole keys, one in a row.

The lowest byte of a key is the *stamp* of the search that stored it, and a row with any other stamp
counts as free. So the next search empties the memo just by taking a new stamp. Those bits of the
first word that lie outside `work.key_mask` are no part of the key, and can hold a value.

The table is a stretch of the rows of an array. Each search begins in the first few, which fit the
processor's cache, and moves to a longer stretch just after them when they fill up.
"""

from montecarlo_core.search.kernel.bits import Words, at, compiled, inlined
from montecarlo_core.search.kernel.records import Workspace

FIRST_MEMO_SLOTS = 2**12
MEMO_GROWTH = 4
STAMP_MASK = 0xFF
_MIXER = -0x61C8864680B583EB  # 2**64 over the golden ratio


@inlined
def mix(digest: int, word: int) -> int:
    return (digest ^ digest >> 29 ^ word) * _MIXER


@inlined
def first_slot(work: Workspace, digest: int) -> int:
    return work.memo_start + ((digest >> 32 & 0xFFFFFFFF) * work.memo_slots >> 32)


@inlined
def next_slot(work: Workspace, slot: int) -> int:
    return slot + 1 if slot + 1 < work.memo_start + work.memo_slots else work.memo_start


@inlined
def find(work: Workspace, memo: Words, key: Words) -> int:
    """The slot that holds a key, or the complement of the free slot where it belongs."""
    digest = mix(0, key[0] & work.key_mask)
    for word in range(1, memo.shape[1]):
        digest = mix(digest, key[at(word)])
    slot = first_slot(work, digest)
    while not (memo[at(slot), 0] ^ key[0]) & STAMP_MASK:
        differs = (memo[at(slot), 0] ^ key[0]) & work.key_mask
        for word in range(1, memo.shape[1]):
            differs |= memo[at(slot), at(word)] ^ key[at(word)]
        if not differs:
            return slot
        slot = next_slot(work, slot)
    return ~slot


@inlined
def store(work: Workspace, memo: Words, slot: int, key: Words) -> None:
    """Put a new key into the free slot that `find` gave for it."""
    work.stored += 1
    for word in range(memo.shape[1]):
        memo[at(slot), at(word)] = key[at(word)]


@inlined
def clear(work: Workspace, memo: Words) -> None:
    work.stored, work.memo_start, work.memo_slots = 0, 0, FIRST_MEMO_SLOTS
    work.stamp = work.stamp + 1 if work.stamp < STAMP_MASK else 1
    if work.stamp == 1:  # the stamps are used again, so the rows must really be emptied
        for slot in range(FIRST_MEMO_SLOTS):
            memo[slot, 0] = 0


@compiled
def make_room(work: Workspace, memo: Words, more: int) -> bool:
    """Be ready to store so many more keys. False if that takes a longer array."""
    # The last stretch may get more than half full, since the search stops before it is full.
    while (
        2 * (work.stored + more) > work.memo_slots and work.memo_slots < work.most_remembered + more
    ):
        start, end = work.memo_start, work.memo_start + work.memo_slots
        if end + MEMO_GROWTH * work.memo_slots > len(memo):
            return False
        work.stored, work.memo_start, work.memo_slots = 0, end, MEMO_GROWTH * work.memo_slots
        for slot in range(end, end + work.memo_slots):
            memo[at(slot), 0] = 0
        for slot in range(start, end):
            if memo[at(slot), 0] & STAMP_MASK == work.stamp:
                store(work, memo, ~find(work, memo, memo[at(slot)]), memo[at(slot)])
    return True
