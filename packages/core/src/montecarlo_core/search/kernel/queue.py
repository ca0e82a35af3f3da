"""The compiled twin of `SpaceSearch` on a `QueueSpace`.

A kind has four bits, and a position is four words, its *planes*: the first holds the lowest bit of
every card's kind, in the order of the queue, the second the next bit, and so on. A few shifts then
compare every card with the one some distance further on.
"""

from montecarlo_core.search.kernel.bits import (
    Words,
    at,
    below,
    bit_count,
    compiled,
    inlined,
    lowest_bit,
    roll,
    without_lowest,
)
from montecarlo_core.search.kernel.games import choose
from montecarlo_core.search.kernel.memo import STAMP_MASK, first_slot, mix, next_slot
from montecarlo_core.search.kernel.records import KINDS, Frame, KernelRules, Workspace
from montecarlo_core.search.kernel.twister import Lanes
from montecarlo_core.search.nodes import DEAD, STOPPED, WON
from montecarlo_core.search.shape import QUEUE_MAX_CELLS

Planes = tuple[int, int, int, int]

KEY_WORDS = 2


@inlined
def _equal(planes: Planes, distance: int) -> int:
    """The cards whose kind comes again `distance` further on."""
    a, b, c, d = planes
    return ~(a ^ a >> distance | b ^ b >> distance | c ^ c >> distance | d ^ d >> distance)


@inlined
def _without(planes: Planes, move: int) -> Planes:
    """Cards between the two that leave move up by one, and those after both by two."""
    second = without_lowest(move)
    before, after = move - second - 1, -(second >> 1)
    between = ~(before | after)
    a, b, c, d = planes
    return (
        a & before | a >> 1 & between | a >> 2 & after,
        b & before | b >> 1 & between | b >> 2 & after,
        c & before | c >> 1 & between | c >> 2 & after,
        d & before | d >> 1 & between | d >> 2 & after,
    )


@inlined
def _load(frame: Frame) -> Planes:
    return frame.words[0], frame.words[1], frame.words[2], frame.words[3]


@inlined
def _save(frame: Frame, planes: Planes) -> None:
    frame.words[0], frame.words[1], frame.words[2], frame.words[3] = planes


@inlined
def _find(work: Workspace, memo: Words, low: int, high: int) -> int:
    """`memo.find`, for a key of two words that are already in registers."""
    slot = first_slot(work, mix(mix(0, low), high))
    while not (memo[at(slot), 0] ^ low) & STAMP_MASK:
        if not (memo[at(slot), 0] ^ low | memo[at(slot), 1] ^ high):
            return slot
        slot = next_slot(work, slot)
    return ~slot


@compiled
def enter_queue(rules: KernelRules, work: Workspace, frame: Frame) -> None:
    a = b = c = d = 0
    for index in range(work.card_count):
        kind = work.cards[KINDS, at(index)]
        a |= (kind & 1) << index
        b |= (kind >> 1 & 1) << index
        c |= (kind >> 2 & 1) << index
        d |= (kind >> 3) << index
    _save(frame, (a, b, c, d))


@inlined
def step_queue(rules: KernelRules, work: Workspace, frame: Frame, child: Frame, move: int) -> None:
    _save(child, _without(_load(frame), move))


@compiled
def play_out_queue(
    rules: KernelRules, work: Workspace, frames: list[Frame], moves: Words, lanes: Lanes
) -> tuple[int, int, int]:
    """`games.play_out` for a queue, which has no groups, waste or deal to compile."""
    enter_queue(rules, work, frames[0])
    planes, left, played = _load(frames[0]), work.card_count, 0
    while left:
        shown, count = rules.places & (1 << left) - 1, 0
        starts = 0
        for index in range(len(rules.queue_starts)):
            starts |= _equal(planes, rules.queue_distances[index]) & rules.queue_starts[index]
        starts &= shown
        while starts:
            first = lowest_bit(starts)
            starts = without_lowest(starts)
            others = rules.later[at(first)] & shown
            for plane in planes:  # keep the cards that have the first one's bit in every plane
                others &= plane if plane >> first & 1 else ~plane
            while others:
                moves[at(count)] = 1 << first | 1 << lowest_bit(others)
                others = without_lowest(others)
                count += 1
        if not count:
            return DEAD, left, played
        planes = _without(planes, moves[at(choose(work, lanes, played, count))])
        left, played = left - 2, played + 1
        work.fuel -= count
    return WON, 0, played


@inlined
def _from_nth(pairs: int, skipped: int) -> int:
    """A mask without its lowest `skipped` set bits. Up to four are cleared without a branch."""
    for index in range(4):
        pairs &= pairs - (index < skipped)
    for _ in range(4, skipped):
        pairs = without_lowest(pairs)
    return pairs


@inlined
def _take_move(rules: KernelRules, frame: Frame) -> int:
    """The next untried pair, chosen without a branch.

    An attempt may begin in the middle of the list of pairs. The two `front` masks hold the pairs
    from there on, and when those are used up, the list wraps round to its start.
    """
    early, late = frame.early & frame.early_front, frame.late & frame.late_front
    wrapped = -int((early | late) == 0)  # all ones or all zeros
    early, late = early | frame.early & wrapped, late | frame.late & wrapped
    is_late = int(early == 0)
    bit = lowest_bit(early | late & -is_late)
    frame.early ^= 1 - is_late << bit
    frame.late ^= is_late << bit
    distance: int = rules.queue_distances[at(2 * is_late + (bit >> 5))]
    frame.move = (1 << distance | 1) << (bit & 31)
    return frame.move


@compiled
def attempt_queue(
    rules: KernelRules,
    work: Workspace,
    frames: list[Frame],
    moves: Words,
    details: Words,
    memo: Words,
    limit: int,
) -> int:
    """Search on from the frame at `work.depth`, until `work.nodes` reaches the limit.

    Moves are never written to a list: the processor would mispredict the end of that loop, which
    costs more than a move does. They stay in masks of the pairs' first cards, with 32 bits for
    each distance. `early` holds the first two distances to try, and `late` the other two.
    """
    distances, starts = rules.queue_distances, rules.queue_starts
    distance0, distance1 = distances[0] & 31, distances[1] & 31
    distance2, distance3 = distances[2] & 31, distances[3] & 31
    starts0, starts1, starts2, starts3 = starts[0], starts[1], starts[2], starts[3]
    nodes, depth, grid = work.nodes, work.depth, rules.places
    planes = _load(frames[at(depth)])
    while True:
        count = work.card_count - 2 * depth
        if count == 0 or nodes == limit:
            outcome = STOPPED if count else WON
            _save(frames[at(depth)], planes)
            break
        nodes += 1
        held = (1 << count) - 1  # the cards of the queue
        early = (
            _equal(planes, distance0) & starts0 & held
            | (_equal(planes, distance1) & starts1 & held) << 32
        )
        late = (
            _equal(planes, distance2) & starts2 & held
            | (_equal(planes, distance3) & starts3 & held) << 32
        )
        if early | late:
            # The grid and the count make a whole key, since the stock's order is fixed.
            a, b, c, d = planes
            low = (a & grid | (b & grid) << QUEUE_MAX_CELLS) << 8 | work.stamp
            high = (c & grid | (d & grid) << QUEUE_MAX_CELLS) << 8 | count
            if _find(work, memo, low, high) < 0:
                frame = frames[at(depth)]
                _save(frame, planes)
                frame.low_key, frame.high_key = low, high
                frame.early = frame.early_front = early
                frame.late = frame.late_front = late
                if work.reorder:
                    work.rng = roll(work.rng)
                    first = below(work.rng, bit_count(early) + bit_count(late))
                    frame.early_front = _from_nth(early, first)
                    frame.late_front = _from_nth(late, first - bit_count(early))
                planes = _without(planes, _take_move(rules, frame))
                depth += 1
                continue

        # Go back up until some frame has another pair to try.
        while depth > work.root and not frames[at(depth - 1)].early | frames[at(depth - 1)].late:
            depth -= 1
            low, high = frames[at(depth)].low_key, frames[at(depth)].high_key
            slot = at(~_find(work, memo, low, high))
            memo[slot, 0], memo[slot, 1] = low, high
            work.stored += 1
        if depth == work.root:
            outcome = DEAD
            break
        frame = frames[at(depth - 1)]
        planes = _without(_load(frame), _take_move(rules, frame))

    work.nodes, work.depth = nodes, depth
    return outcome
