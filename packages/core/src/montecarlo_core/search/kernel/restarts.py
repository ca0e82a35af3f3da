"""The compiled twins of `depth_first.search` and `PlainEngine.sample`."""

from montecarlo_core.search.engine import SAMPLES_PER_ROUND
from montecarlo_core.search.kernel.bits import Words, at, below, compiled, hot, roll
from montecarlo_core.search.kernel.dead_ends import clear, grown
from montecarlo_core.search.kernel.grid import advance, attempt_grid, count_spares, enter_grid
from montecarlo_core.search.kernel.layout import CARDS, DICE, NODES, STAMP, STORED, Law, Work
from montecarlo_core.search.kernel.line import Planes, attempt_line, enter_line, line_after
from montecarlo_core.search.nodes import ATTEMPT_GROWTH_SHIFT, DEAD, FIRST_ATTEMPT, STOPPED, WON

NO_MOVE = -1
NEEDS_ROOM = 3
_ATTEMPT = 8  # a slot of `Work.counters`: the length of the attempt that comes next


@hot
def enter(law: Law, work: Work, table: Words, line: bool, removed: bool) -> tuple[Planes, int]:
    """Prepare to search the position in `work.cards`, with no dead ends known."""
    clear(table, work.counters)
    if line:
        return enter_line(work)
    enter_grid(law, work, removed)
    count_spares(law, work)
    return (0, 0, 0, 0), 0


@hot
def begin(work: Work) -> None:
    work.counters[NODES], work.counters[DICE], work.counters[_ATTEMPT] = 0, 1, FIRST_ATTEMPT


@hot
def proceed(
    law: Law,
    work: Work,
    table: Words,
    line: bool,
    start: tuple[Planes, int],
    move: int,
    budget: int,
) -> int:
    """Search on from `start`, after `move` if there is one, while the table has room."""
    counters = work.counters
    if move != NO_MOVE and line:
        start = line_after(start, move)
    elif move != NO_MOVE:
        advance(law, work, 0, move)
    while True:
        attempt = counters[_ATTEMPT]
        if 2 * (counters[STORED] + attempt) > len(table):
            return NEEDS_ROOM
        limit, reorder = min(counters[NODES] + attempt, budget), attempt > FIRST_ATTEMPT
        if line:
            outcome = attempt_line(law, work, table, start, limit, reorder)
        else:
            outcome = attempt_grid(law, work, table, int(move != NO_MOVE), limit, reorder)
        if outcome != STOPPED or counters[NODES] >= budget:
            return outcome
        counters[_ATTEMPT] += attempt >> ATTEMPT_GROWTH_SHIFT


@compiled
def with_room(table: Words, counters: Words) -> Words:
    return grown(table, counters[STAMP], 2 * (counters[STORED] + counters[_ATTEMPT]))


@compiled
def search(law: Law, work: Work, table: Words, line: bool, removed: bool, budget: int) -> int:
    start = enter(law, work, table, line, removed)
    begin(work)
    while True:
        outcome = proceed(law, work, table, line, start, NO_MOVE, budget)
        if outcome != NEEDS_ROOM:
            return outcome
        table = with_room(table, work.counters)


@compiled
def sample(
    law: Law,
    work: Work,
    small_table: Words,
    line: bool,
    removed: bool,
    moves: Words,
    marks: Words,
    budget: int,
    dice: int,
) -> int:
    cards, counters, nodes = work.cards, work.counters, 0
    for _ in range(SAMPLES_PER_ROUND):
        for last in range(counters[CARDS] - law.size - 1, 0, -1):
            dice = roll(dice)
            here, there = at(law.size + last), at(law.size + below(dice, last + 1))
            cards[here], cards[there] = cards[there], cards[here]
        table = small_table
        start = enter(law, work, table, line, removed)
        for index, move in enumerate(moves):
            begin(work)
            while True:
                outcome = proceed(law, work, table, line, start, move, budget)
                if outcome != NEEDS_ROOM:
                    break
                table = with_room(table, counters)
            marks[index] = marks[index] << 2 | (outcome == WON) << 1 | (outcome != DEAD)
            nodes += counters[NODES]
    return nodes
