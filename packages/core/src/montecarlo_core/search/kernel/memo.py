"""The positions that a search has decided: whole keys, open addressing, and nothing forgotten.

A key's lowest byte is a stamp, and a slot with any other stamp counts as free. A new stamp thus
empties the memo without touching it. In the general search the next two bytes are no part of the
key: they hold the time from which the position is lost.
"""

from montecarlo_core.search.kernel.bits import Words, at, compiled, entry_point, inlined
from montecarlo_core.search.kernel.records import Job

SMALL_MEMO_SLOTS = 2**14
STAMP_MASK = 0xFF
TIME_SHIFT, TIME_MASK = 8, 0xFFFF
_MIXER = -0x61C8864680B583EB  # 2**64 over the golden ratio


@inlined
def mix(digest: int, word: int) -> int:
    return (digest ^ digest >> 29 ^ word) * _MIXER


@inlined
def first_slot(digest: int, slots: int) -> int:
    return (digest >> 32 & 0xFFFFFFFF) * slots >> 32


@inlined
def find(job: Job, memo: Words, key: Words) -> int:
    """The slot that holds a key, or the complement of the free slot where it belongs."""
    digest = mix(0, key[0] & job.key_mask)
    for word in range(1, memo.shape[1]):
        digest = mix(digest, key[at(word)])
    slot = first_slot(digest, job.memo_slots)
    while not (memo[at(slot), 0] ^ key[0]) & STAMP_MASK:
        differs = (memo[at(slot), 0] ^ key[0]) & job.key_mask
        for word in range(1, memo.shape[1]):
            differs |= memo[at(slot), at(word)] ^ key[at(word)]
        if not differs:
            return slot
        slot = (slot + 1) & (job.memo_slots - 1)
    return ~slot


@inlined
def store(job: Job, memo: Words, key: Words, first_word: int) -> None:
    slot = find(job, memo, key)
    if slot < 0:
        slot = ~slot
        job.stored += 1
        for word in range(1, memo.shape[1]):
            memo[at(slot), at(word)] = key[at(word)]
    memo[at(slot), 0] = first_word


@compiled
def clear(job: Job, memo: Words) -> None:
    """Begin again in the first slots alone, which fit the processor's cache."""
    job.stored, job.memo_slots, job.memo_room = 0, SMALL_MEMO_SLOTS, SMALL_MEMO_SLOTS // 2
    job.stamp = job.stamp % STAMP_MASK + 1
    if job.stamp == 1:
        for slot in range(SMALL_MEMO_SLOTS):
            memo[slot, 0] = 0


@entry_point
def move_memo(jobs: list[Job], old: Words, new: Words) -> None:
    job = jobs[0]
    old_slots, job.memo_slots, job.stored = job.memo_slots, len(new), 0
    for slot in range(old_slots):
        if old[slot, 0] & STAMP_MASK == job.stamp:
            store(job, new, old[slot], old[slot, 0])
