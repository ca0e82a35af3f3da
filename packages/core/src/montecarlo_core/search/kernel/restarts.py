"""The compiled twins of `depth_first.search` and `PlainEngine.sample`."""

from montecarlo_core.search.engine import SAMPLES_PER_ROUND
from montecarlo_core.search.kernel.bits import Words, at, below, compiled, hot, roll
from montecarlo_core.search.kernel.general import (
    advance,
    attempt_general,
    count_spares,
    enter_general,
)
from montecarlo_core.search.kernel.memo import clear, grown
from montecarlo_core.search.kernel.queue import Planes, attempt_queue, enter_queue, queue_after
from montecarlo_core.search.kernel.records import (
    CARDS,
    NODES,
    RNG,
    STAMP,
    STORED,
    KernelRules,
    Scratch,
)
from montecarlo_core.search.nodes import ATTEMPT_GROWTH_SHIFT, FIRST_ATTEMPT, STOPPED, WON

NO_MOVE = -1
NEEDS_ROOM = 3
_ATTEMPT = 8  # a slot of `Scratch.counters`: the length of the attempt that comes next


@hot
def enter(
    rules: KernelRules, scratch: Scratch, memo: Words, line: bool, removed: bool
) -> tuple[Planes, int]:
    """Prepare to search the position in `scratch.cards`, with no dead ends known."""
    clear(memo, scratch.counters)
    if line:
        return enter_queue(scratch)
    enter_general(rules, scratch, removed)
    count_spares(rules, scratch)
    return (0, 0, 0, 0), 0


@hot
def begin(scratch: Scratch) -> None:
    scratch.counters[NODES], scratch.counters[RNG], scratch.counters[_ATTEMPT] = 0, 1, FIRST_ATTEMPT


@hot
def proceed(
    rules: KernelRules,
    scratch: Scratch,
    memo: Words,
    line: bool,
    start: tuple[Planes, int],
    move: int,
    budget: int,
) -> int:
    """Search on from `start`, after `move` if there is one, while the memo has room."""
    counters = scratch.counters
    if move != NO_MOVE and line:
        start = queue_after(start, move)
    elif move != NO_MOVE:
        advance(rules, scratch, 0, move)
    while True:
        attempt = counters[_ATTEMPT]
        if 2 * (counters[STORED] + attempt) > len(memo):
            return NEEDS_ROOM
        limit, reorder = min(counters[NODES] + attempt, budget), attempt > FIRST_ATTEMPT
        if line:
            outcome = attempt_queue(rules, scratch, memo, start, limit, reorder)
        else:
            outcome = attempt_general(rules, scratch, memo, int(move != NO_MOVE), limit, reorder)
        if outcome != STOPPED or counters[NODES] >= budget:
            return outcome
        counters[_ATTEMPT] += attempt >> ATTEMPT_GROWTH_SHIFT


@compiled
def with_room(memo: Words, counters: Words) -> Words:
    return grown(memo, counters[STAMP], 2 * (counters[STORED] + counters[_ATTEMPT]))


@compiled
def search(
    rules: KernelRules, scratch: Scratch, memo: Words, line: bool, removed: bool, budget: int
) -> int:
    start = enter(rules, scratch, memo, line, removed)
    begin(scratch)
    while True:
        outcome = proceed(rules, scratch, memo, line, start, NO_MOVE, budget)
        if outcome != NEEDS_ROOM:
            return outcome
        memo = with_room(memo, scratch.counters)


@compiled
def sample(
    rules: KernelRules,
    scratch: Scratch,
    small_memo: Words,
    line: bool,
    removed: bool,
    moves: Words,
    marks: Words,
    budget: int,
    rng: int,
) -> int:
    cards, counters, nodes = scratch.cards, scratch.counters, 0
    for order in range(SAMPLES_PER_ROUND):
        for last in range(counters[CARDS] - rules.size - 1, 0, -1):
            rng = roll(rng)
            here, there = at(rules.size + last), at(rules.size + below(rng, last + 1))
            cards[here], cards[there] = cards[there], cards[here]
        memo = small_memo
        start = enter(rules, scratch, memo, line, removed)
        for index, move in enumerate(moves):
            begin(scratch)
            while True:
                outcome = proceed(rules, scratch, memo, line, start, move, budget)
                if outcome != NEEDS_ROOM:
                    break
                memo = with_room(memo, counters)
            marks[0, index] |= (outcome == WON) << order
            marks[1, index] |= (outcome == STOPPED) << order
            nodes += counters[NODES]
    return nodes
