"""The compiled twin of `GeneralSpace`. A state is a row of `Scratch.states`, one for each depth."""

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
from montecarlo_core.search.kernel.memo import STAMP_SHIFT, find, store
from montecarlo_core.search.kernel.records import (
    CARDS,
    DEPTH,
    MAX_DEPTH,
    NEXT_CARD,
    NODES,
    REMOVED,
    RNG,
    STAMP,
    STORED,
    TO_GO,
    KernelRules,
    Scratch,
)
from montecarlo_core.search.nodes import DEAD, DEAL_CODE, STOPPED, WON

_BEGIN, _END, _CURSOR, _UNTRIED = range(4)
_KEY_ROW = MAX_DEPTH


@hot
def enter_general(rules: KernelRules, scratch: Scratch, removed_since_deal: bool) -> None:
    """Lay `scratch.cards` out as the state at depth 0."""
    to_go = 0
    for index in range(scratch.counters[CARDS]):
        to_go += rules.leaving >> scratch.cards[index] & 1
    for cell in range(rules.size):
        scratch.states[0, cell] = scratch.cards[cell]
    scratch.states[0, rules.size + NEXT_CARD] = rules.size
    scratch.states[0, rules.size + REMOVED] = removed_since_deal
    scratch.states[0, rules.size + TO_GO] = to_go


@hot
def count_spares(rules: KernelRules, scratch: Scratch) -> None:
    """For each place in the stock, how many cards of each family lie from there on."""
    for family in range(len(rules.families)):
        count = scratch.spare[scratch.counters[CARDS], family] = 0
        for index in range(scratch.counters[CARDS] - 1, rules.size - 1, -1):
            count += rules.families[family] >> scratch.cards[index] & 1
            scratch.spare[index, family] = count


@inlined
def _refill(rules: KernelRules, scratch: Scratch, depth: int) -> None:
    states, steps, row = scratch.states, rules.steps, at(depth)
    dealt, total = int(states[row, at(rules.size + NEXT_CARD)]), scratch.counters[CARDS]
    for step in range(len(steps)):
        end = steps[step, 1] + 2
        if steps[step, 0]:
            for place in range(2, end if dealt < total else 0):
                cell = at(steps[step, at(place)])
                if not states[row, cell] and dealt < total:
                    states[row, cell] = scratch.cards[at(dealt)]
                    dealt += 1
        else:
            packed = 2
            for place in range(2, end):
                cell = at(steps[step, at(place)])
                kind = states[row, cell]
                states[row, cell] = 0
                states[row, at(steps[step, at(packed)])] = kind
                packed += kind != 0
    states[row, at(rules.size + NEXT_CARD)] = dealt
    states[row, at(rules.size + REMOVED)] = 0


@inlined
def advance(rules: KernelRules, scratch: Scratch, depth: int, move: int) -> None:
    """Write the state after a move at `depth + 1`."""
    states, row = scratch.states, at(depth + 1)
    for word in range(scratch.words.shape[1]):
        scratch.words[row, word] = scratch.words[at(depth), word]
    if move != DEAL_CODE:
        states[row, at(move >> 6)] = states[row, at(move & 63)] = 0
        states[row, at(rules.size + TO_GO)] -= 1 + (move >> 6 != move & 63)
        states[row, at(rules.size + REMOVED)] = 1
    if move == DEAL_CODE or rules.auto_refill:
        _refill(rules, scratch, depth + 1)


@inlined
def locate_kinds(rules: KernelRules, scratch: Scratch, depth: int) -> None:
    for kind in range(len(scratch.places)):
        scratch.places[kind] = 0
    for cell in range(rules.size):
        scratch.places[scratch.states[at(depth), cell]] |= 1 << cell


@inlined
def _places_of(scratch: Scratch, kinds: int) -> int:
    cells = 0
    while kinds:
        cells |= scratch.places[at(lowest_bit(kinds))]
        kinds = without_lowest(kinds)
    return cells


@inlined
def list_moves(rules: KernelRules, scratch: Scratch, depth: int, top: int) -> int:
    """Push the legal moves at `top`, after `locate_kinds`, and return the new top."""
    states, row = scratch.states, at(depth)
    for cell in range(rules.size):
        kind = states[row, cell]
        others = _places_of(scratch, rules.partners[kind]) & rules.later[cell]
        others |= (rules.alone >> kind & 1) << cell
        while others:
            scratch.moves[at(top)] = cell << 6 | lowest_bit(others)
            others = without_lowest(others)
            top += 1
    if states[row, at(rules.size + REMOVED)]:
        advance(rules, scratch, depth, DEAL_CODE)
        changed = 0
        for cell in range(rules.size):
            changed |= states[row, cell] ^ states[at(depth + 1), cell]
        scratch.moves[at(top)] = DEAL_CODE
        top += changed != 0
    return top


@inlined
def _strands_a_card(rules: KernelRules, scratch: Scratch, depth: int) -> bool:
    dealt = scratch.states[at(depth), at(rules.size + NEXT_CARD)]
    for family in range(len(rules.families)):
        cells, spare = (
            _places_of(scratch, rules.families[family]),
            int(scratch.spare[dealt, family]),
        )
        while bit_count(cells) > spare:
            group = frontier = cells ^ without_lowest(cells)
            while frontier:
                joined = rules.meets[at(lowest_bit(frontier))] & cells & ~group
                group |= joined
                frontier = without_lowest(frontier) | joined
            cells ^= group
            spare -= bit_count(group) & 1
            if spare < 0:
                return True
    return False


@inlined
def _write_key(rules: KernelRules, scratch: Scratch, depth: int) -> None:
    words, states = scratch.words, scratch.states
    for word in range(words.shape[1]):
        words[_KEY_ROW, word] = words[at(depth), word]
    if rules.placeless:
        for cell in range(1, rules.size):
            kind, place = states[_KEY_ROW, cell], cell
            while place and states[_KEY_ROW, at(place - 1)] > kind:
                states[_KEY_ROW, at(place)] = states[_KEY_ROW, at(place - 1)]
                place -= 1
            states[_KEY_ROW, at(place)] = kind
    words[_KEY_ROW, at(words.shape[1] - 1)] |= scratch.counters[STAMP] << STAMP_SHIFT


@hot
def attempt_general(
    rules: KernelRules, scratch: Scratch, memo: Words, root: int, limit: int, reorder: bool
) -> int:
    """One depth-first attempt from the state at depth `root`, up to `limit` nodes."""
    frames, counters = scratch.frames, scratch.counters
    depth, top = root, 0
    while scratch.states[at(depth), at(rules.size + TO_GO)]:
        if counters[NODES] == limit:
            return STOPPED
        counters[NODES] += 1
        begin = top
        _write_key(rules, scratch, depth)
        if find(memo, scratch.words, _KEY_ROW) < 0:
            locate_kinds(rules, scratch, depth)
            if not _strands_a_card(rules, scratch, depth):
                top = list_moves(rules, scratch, depth, top)
        if top > begin:
            cursor = begin
            if reorder:
                counters[RNG] = roll(counters[RNG])
                cursor += below(counters[RNG], top - begin)
            frames[at(depth), _BEGIN], frames[at(depth), _END] = begin, top
            frames[at(depth), _UNTRIED] = top - begin
        else:
            depth -= 1
            while depth >= root and not frames[at(depth), _UNTRIED]:
                _write_key(rules, scratch, depth)
                store(memo, scratch.words, _KEY_ROW)
                counters[STORED] += 1
                depth -= 1
            if depth < root:
                return DEAD
            top, cursor = frames[at(depth), _END], frames[at(depth), _CURSOR] + 1
            cursor = frames[at(depth), _BEGIN] if cursor == top else cursor
        frames[at(depth), _CURSOR] = cursor
        frames[at(depth), _UNTRIED] -= 1
        move = scratch.path[at(depth)] = scratch.moves[at(cursor)]
        advance(rules, scratch, depth, move)
        depth += 1
    counters[DEPTH] = depth
    return WON
