"""The compiled twin of `QueueSpace`. A position is four bit planes: bit i of each is card i."""

from montecarlo_core.search.kernel.bits import (
    Words,
    at,
    below,
    hot,
    inlined,
    lowest_bit,
    roll,
    without_lowest,
)
from montecarlo_core.search.kernel.memo import STAMP_SHIFT, home, mix
from montecarlo_core.search.kernel.records import (
    CARDS,
    DEPTH,
    NODES,
    RNG,
    STAMP,
    STORED,
    KernelRules,
    Scratch,
)
from montecarlo_core.search.nodes import DEAD, STOPPED, WON
from montecarlo_core.search.shape import QUEUE_MAX_CELLS

Planes = tuple[int, int, int, int]

# A frame holds the four planes, then these.
_BEGIN, _END, _CURSOR, _UNTRIED, _LOW_KEY, _HIGH_KEY = range(4, 10)


@inlined
def _equal(planes: Planes, distance: int) -> int:
    """The cards whose kind comes again `distance` further on."""
    a, b, c, d = planes
    return ~(a ^ a >> distance | b ^ b >> distance | c ^ c >> distance | d ^ d >> distance)


@inlined
def _without(planes: Planes, move: int) -> Planes:
    before = (1 << (move >> 6)) - 1
    after = -1 << (move & 63) - 1
    between = ~(before | after)
    a, b, c, d = planes
    return (
        a & before | a >> 1 & between | a >> 2 & after,
        b & before | b >> 1 & between | b >> 2 & after,
        c & before | c >> 1 & between | c >> 2 & after,
        d & before | d >> 1 & between | d >> 2 & after,
    )


@inlined
def _load(frames: Words, depth: int) -> Planes:
    row = at(depth)
    return frames[row, 0], frames[row, 1], frames[row, 2], frames[row, 3]


@inlined
def _find(memo: Words, low: int, high: int) -> int:
    """`dead_ends.find`, for two words in registers."""
    slot = home(memo, mix(mix(0, low), high))
    while not (memo[at(slot), 1] ^ high) >> STAMP_SHIFT:
        if not (memo[at(slot), 0] ^ low | memo[at(slot), 1] ^ high):
            return slot
        slot = (slot + 1) & (len(memo) - 1)
    return ~slot


@hot
def enter_queue(scratch: Scratch) -> tuple[Planes, int]:
    a = b = c = d = count = 0
    for index in range(scratch.counters[CARDS]):
        kind = int(scratch.cards[index])
        a |= (kind & 1) << index
        b |= (kind >> 1 & 1) << index
        c |= (kind >> 2 & 1) << index
        d |= (kind >> 3) << index
        count += kind != 0
    return (a, b, c, d), count


@hot
def queue_after(start: tuple[Planes, int], move: int) -> tuple[Planes, int]:
    return _without(start[0], move), start[1] - 2


@hot
def attempt_queue(
    rules: KernelRules,
    scratch: Scratch,
    memo: Words,
    start: tuple[Planes, int],
    limit: int,
    reorder: bool,
) -> int:
    """One depth-first attempt, until the node count reaches `limit`."""
    frames, moves, counters, line = scratch.frames, scratch.moves, scratch.counters, rules.line
    far0, far1, far2, far3 = line[0, 0] & 31, line[1, 0] & 31, line[2, 0] & 31, line[3, 0] & 31
    can0, can1, can2, can3 = line[0, 1], line[1, 1], line[2, 1], line[3, 1]
    nodes, rng, stamp = counters[NODES], counters[RNG], counters[STAMP] << STAMP_SHIFT
    grid = (1 << rules.size) - 1
    planes, cards = start
    depth = top = stored = 0
    while True:
        count = cards - 2 * depth
        if count == 0:
            outcome = WON
            break
        if nodes == limit:
            outcome = STOPPED
            break
        nodes += 1
        held = (1 << count) - 1
        near = _equal(planes, far0) & can0 & held | (_equal(planes, far1) & can1 & held) << 32
        far = _equal(planes, far2) & can2 & held | (_equal(planes, far3) & can3 & held) << 32
        if near | far:
            a, b, c, d = planes
            low = a & grid | (b & grid) << QUEUE_MAX_CELLS | count << 2 * QUEUE_MAX_CELLS
            high = c & grid | (d & grid) << QUEUE_MAX_CELLS | stamp
            if _find(memo, low, high) < 0:
                begin = top
                for pairs, first_gap, second_gap in ((near, far0, far1), (far, far2, far3)):
                    while pairs:
                        bit = lowest_bit(pairs)
                        pairs = without_lowest(pairs)
                        moves[at(top)] = (bit & 31) * 65 + (first_gap if bit < 32 else second_gap)
                        top += 1
                cursor = begin
                if reorder:
                    rng = roll(rng)
                    cursor += below(rng, top - begin)
                row = at(depth)
                frames[row, 0], frames[row, 1], frames[row, 2], frames[row, 3] = planes
                frames[row, _BEGIN], frames[row, _END] = begin, top
                frames[row, _CURSOR], frames[row, _UNTRIED] = cursor, top - begin - 1
                frames[row, _LOW_KEY], frames[row, _HIGH_KEY] = low, high
                planes = _without(planes, moves[at(cursor)])
                depth += 1
                continue

        while depth and not frames[at(depth - 1), _UNTRIED]:
            depth -= 1
            low, high = frames[at(depth), _LOW_KEY], frames[at(depth), _HIGH_KEY]
            slot = at(~_find(memo, low, high))
            memo[slot, 0], memo[slot, 1] = low, high
            stored += 1
        if not depth:
            outcome = DEAD
            break
        row = at(depth - 1)
        top, cursor = frames[row, _END], frames[row, _CURSOR] + 1
        cursor = frames[row, _BEGIN] if cursor == top else cursor
        frames[row, _CURSOR] = cursor
        frames[row, _UNTRIED] -= 1
        planes = _without(_load(frames, depth - 1), moves[at(cursor)])

    if outcome == WON:
        for step in range(depth):
            scratch.path[step] = moves[at(frames[step, _CURSOR])]
    counters[NODES], counters[RNG], counters[DEPTH] = nodes, rng, depth
    counters[STORED] += stored
    return outcome
