"""Python's `random.Random(seed)`, for many seeds side by side.

Seeding a Mersenne Twister is a chain of 1,247 multiplications, each waiting for the last, and
costs far more than the shuffle itself. So 32 generators are seeded together, one in each
*lane* of an array, and the compiler turns each step of the chain into vector instructions.
"""

import numpy as np
from numpy.typing import NDArray

from montecarlo_core.search.kernel.bits import Words, at, compiled, inlined

LANES = 32
STATE_WORDS = 624
KEY_PERIOD = 12  # a multiple of every key length
_WORD = 0xFFFFFFFF

Lanes = NDArray[np.uint32]


def _initial_state() -> Lanes:
    state = [19650218]
    for index in range(1, STATE_WORDS):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + index) & _WORD)
    return np.array(state, dtype=np.uint32)


_INITIAL = _initial_state()


def new_lanes() -> Lanes:
    """Flat rows of LANES words: the state, then the keys."""
    return np.zeros((STATE_WORDS + KEY_PERIOD) * LANES, dtype=np.uint32)


@inlined
def _stirred(lanes: Lanes, row: int, lane: int, factor: int) -> int:
    previous = lanes[at(row * LANES + lane)]
    return int(np.uint32(previous ^ previous >> 30)) * factor


@compiled
def seed_lanes(lanes: Lanes, seeds: Words, first: int, top: int) -> None:
    """Seed the lanes from the seeds that begin at `first`, each with top * 2**96 added.

    A seed is a column of `seeds`: its low 32 bits, then the rest.
    """
    for lane in range(LANES):
        column = min(first + lane, seeds.shape[1] - 1)
        key = (seeds[0, column], seeds[1, column] & _WORD, seeds[1, column] >> 32, top)
        length = 4 if top else 3 if key[2] else 2 if key[1] else 1
        for step in range(KEY_PERIOD):
            lanes[(STATE_WORDS + step) * LANES + lane] = key[step % length] + step % length
        lanes[lane] = _INITIAL[0]

    last, keys = STATE_WORDS - 1, STATE_WORDS
    # Given a constant, the compiler unrolls the inner loops and no longer vectorises them.
    width = len(lanes) // (STATE_WORDS + KEY_PERIOD)
    for row in range(1, STATE_WORDS):
        key_row = keys + (row - 1) % KEY_PERIOD
        for lane in range(width):
            mixed = _INITIAL[row] ^ _stirred(lanes, row - 1, lane, 1664525)
            lanes[at(row * LANES + lane)] = mixed + lanes[at(key_row * LANES + lane)]
    for lane in range(LANES):
        mixed = lanes[LANES + lane] ^ _stirred(lanes, last, lane, 1664525)
        lanes[LANES + lane] = mixed + lanes[(keys + last % KEY_PERIOD) * LANES + lane]
    for row in range(2, STATE_WORDS):
        for lane in range(width):
            here = at(row * LANES + lane)
            lanes[here] = (lanes[here] ^ _stirred(lanes, row - 1, lane, 1566083941)) - row
    for lane in range(LANES):
        lanes[LANES + lane] = (lanes[LANES + lane] ^ _stirred(lanes, last, lane, 1566083941)) - 1
        lanes[lane] = 0x80000000


@inlined
def _word(lanes: Lanes, lane: int, draw: int) -> int:
    """The next output. The state is twisted a word at a time, as each word is needed."""
    row = draw if draw < STATE_WORDS else draw % STATE_WORDS
    following = row + 1 if row + 1 < STATE_WORDS else 0
    distant = row + 397 if row + 397 < STATE_WORDS else row + 397 - STATE_WORDS
    here = at(row * LANES + lane)
    joined = int(lanes[here] & 0x80000000 | lanes[at(following * LANES + lane)] & 0x7FFFFFFF)
    word: int = lanes[at(distant * LANES + lane)] ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF
    lanes[here] = word
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18


@inlined
def pick(lanes: Lanes, lane: int, picks: int, count: int) -> int:
    """`int(rng.random() * count)`. `picks` counts the earlier calls for this lane."""
    high, low = _word(lanes, lane, 2 * picks) >> 5, _word(lanes, lane, 2 * picks + 1) >> 6
    return int((high << 26 | low) * 2.0**-53 * count)
