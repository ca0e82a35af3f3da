"""The compiled twin of `GridSpace`. A state is a row of `Work.states`, one for each depth."""

from montecarlo_core.search.kernel.bits import (
    Words,
    at,
    below,
    bit_count,
    hot,
    inlined,
    lowest_bit,
    roll,
    without_lowest,
)
from montecarlo_core.search.kernel.dead_ends import STAMP_SHIFT, find, store
from montecarlo_core.search.kernel.layout import (
    CARDS,
    DEPTH,
    DICE,
    MAX_DEPTH,
    NEXT_CARD,
    NODES,
    REMOVED,
    STAMP,
    STORED,
    TO_GO,
    Law,
    Work,
)
from montecarlo_core.search.nodes import DEAD, DEAL_CODE, STOPPED, WON

_BEGIN, _END, _CURSOR, _UNTRIED = range(4)
_KEY_ROW = MAX_DEPTH


@hot
def enter_grid(law: Law, work: Work, removed_since_deal: bool) -> None:
    """Lay `work.cards` out as the state at depth 0."""
    to_go = 0
    for index in range(work.counters[CARDS]):
        to_go += law.leaving >> work.cards[index] & 1
    for cell in range(law.size):
        work.states[0, cell] = work.cards[cell]
    work.states[0, law.size + NEXT_CARD] = law.size
    work.states[0, law.size + REMOVED] = removed_since_deal
    work.states[0, law.size + TO_GO] = to_go


@hot
def count_spares(law: Law, work: Work) -> None:
    """For each place in the stock, how many cards of each family lie from there on."""
    for family in range(len(law.families)):
        count = work.spare[work.counters[CARDS], family] = 0
        for index in range(work.counters[CARDS] - 1, law.size - 1, -1):
            count += law.families[family] >> work.cards[index] & 1
            work.spare[index, family] = count


@inlined
def _refill(law: Law, work: Work, depth: int) -> None:
    states, steps, row = work.states, law.steps, at(depth)
    dealt, total = int(states[row, at(law.size + NEXT_CARD)]), work.counters[CARDS]
    for step in range(len(steps)):
        end = steps[step, 1] + 2
        if steps[step, 0]:
            for place in range(2, end if dealt < total else 0):
                cell = at(steps[step, at(place)])
                if not states[row, cell] and dealt < total:
                    states[row, cell] = work.cards[at(dealt)]
                    dealt += 1
        else:
            packed = 2
            for place in range(2, end):
                cell = at(steps[step, at(place)])
                kind = states[row, cell]
                states[row, cell] = 0
                states[row, at(steps[step, at(packed)])] = kind
                packed += kind != 0
    states[row, at(law.size + NEXT_CARD)] = dealt
    states[row, at(law.size + REMOVED)] = 0


@inlined
def advance(law: Law, work: Work, depth: int, move: int) -> None:
    """Write the state after a move at `depth + 1`."""
    states, row = work.states, at(depth + 1)
    for word in range(work.words.shape[1]):
        work.words[row, word] = work.words[at(depth), word]
    if move != DEAL_CODE:
        states[row, at(move >> 6)] = states[row, at(move & 63)] = 0
        states[row, at(law.size + TO_GO)] -= 1 + (move >> 6 != move & 63)
        states[row, at(law.size + REMOVED)] = 1
    if move == DEAL_CODE or law.auto_refill:
        _refill(law, work, depth + 1)


@inlined
def locate_kinds(law: Law, work: Work, depth: int) -> None:
    for kind in range(len(work.places)):
        work.places[kind] = 0
    for cell in range(law.size):
        work.places[work.states[at(depth), cell]] |= 1 << cell


@inlined
def _places_of(work: Work, kinds: int) -> int:
    cells = 0
    while kinds:
        cells |= work.places[at(lowest_bit(kinds))]
        kinds = without_lowest(kinds)
    return cells


@inlined
def list_moves(law: Law, work: Work, depth: int, top: int) -> int:
    """Push the legal moves at `top`, after `locate_kinds`, and return the new top."""
    states, row = work.states, at(depth)
    for cell in range(law.size):
        kind = states[row, cell]
        others = _places_of(work, law.partners[kind]) & law.later[cell]
        others |= (law.alone >> kind & 1) << cell
        while others:
            work.moves[at(top)] = cell << 6 | lowest_bit(others)
            others = without_lowest(others)
            top += 1
    if states[row, at(law.size + REMOVED)]:
        advance(law, work, depth, DEAL_CODE)
        changed = 0
        for cell in range(law.size):
            changed |= states[row, cell] ^ states[at(depth + 1), cell]
        work.moves[at(top)] = DEAL_CODE
        top += changed != 0
    return top


@inlined
def _strands_a_card(law: Law, work: Work, depth: int) -> bool:
    dealt = work.states[at(depth), at(law.size + NEXT_CARD)]
    for family in range(len(law.families)):
        cells, spare = _places_of(work, law.families[family]), int(work.spare[dealt, family])
        while bit_count(cells) > spare:
            group = frontier = cells ^ without_lowest(cells)
            while frontier:
                joined = law.meets[at(lowest_bit(frontier))] & cells & ~group
                group |= joined
                frontier = without_lowest(frontier) | joined
            cells ^= group
            spare -= bit_count(group) & 1
            if spare < 0:
                return True
    return False


@inlined
def _write_key(law: Law, work: Work, depth: int) -> None:
    words, states = work.words, work.states
    for word in range(words.shape[1]):
        words[_KEY_ROW, word] = words[at(depth), word]
    if law.placeless:
        for cell in range(1, law.size):
            kind, place = states[_KEY_ROW, cell], cell
            while place and states[_KEY_ROW, at(place - 1)] > kind:
                states[_KEY_ROW, at(place)] = states[_KEY_ROW, at(place - 1)]
                place -= 1
            states[_KEY_ROW, at(place)] = kind
    words[_KEY_ROW, at(words.shape[1] - 1)] |= work.counters[STAMP] << STAMP_SHIFT


@hot
def attempt_grid(law: Law, work: Work, table: Words, root: int, limit: int, reorder: bool) -> int:
    """One depth-first attempt from the state at depth `root`, up to `limit` nodes."""
    frames, counters = work.frames, work.counters
    depth, top = root, 0
    while work.states[at(depth), at(law.size + TO_GO)]:
        if counters[NODES] == limit:
            return STOPPED
        counters[NODES] += 1
        begin = top
        _write_key(law, work, depth)
        if find(table, work.words, _KEY_ROW) < 0:
            locate_kinds(law, work, depth)
            if not _strands_a_card(law, work, depth):
                top = list_moves(law, work, depth, top)
        if top > begin:
            cursor = begin
            if reorder:
                counters[DICE] = roll(counters[DICE])
                cursor += below(counters[DICE], top - begin)
            frames[at(depth), _BEGIN], frames[at(depth), _END] = begin, top
            frames[at(depth), _UNTRIED] = top - begin
        else:
            depth -= 1
            while depth >= root and not frames[at(depth), _UNTRIED]:
                _write_key(law, work, depth)
                store(table, work.words, _KEY_ROW)
                counters[STORED] += 1
                depth -= 1
            if depth < root:
                return DEAD
            top, cursor = frames[at(depth), _END], frames[at(depth), _CURSOR] + 1
            cursor = frames[at(depth), _BEGIN] if cursor == top else cursor
        frames[at(depth), _CURSOR] = cursor
        frames[at(depth), _UNTRIED] -= 1
        move = work.path[at(depth)] = work.moves[at(cursor)]
        advance(law, work, depth, move)
        depth += 1
    counters[DEPTH] = depth
    return WON
