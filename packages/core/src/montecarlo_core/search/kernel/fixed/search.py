"""Depth-first search that first asks whether easier games can be won.

A frame's `words` are its key in the memo: a first word, and then the cards that are left. In the
memo, the high bits of that first word hold the two bounds on the time.
"""

from montecarlo_core.search.fixed.search import LONG_SEARCH, NEVER
from montecarlo_core.search.kernel.bits import (
    Words,
    at,
    compiled,
    inlined,
    lowest_bit,
    without_lowest,
)
from montecarlo_core.search.kernel.fixed.cards import BOUNDARY, intersect, time_with
from montecarlo_core.search.kernel.fixed.matching import could_pair_off
from montecarlo_core.search.kernel.fixed.moves import list_moves, play_cheapest
from montecarlo_core.search.kernel.memo import find, store
from montecarlo_core.search.kernel.records import (
    CARD_WORDS,
    KINDS,
    NEEDS_MOVES,
    Frame,
    KernelRules,
    Workspace,
)
from montecarlo_core.search.nodes import DEAD, STOPPED, WON

FIXED_KEY_MASK = 0xFFFF  # the memo's stamp, and the boundary where several cards are turned
_WON_BEFORE_SHIFT, _LOST_FROM_SHIFT = 16, 32
_UNDECIDED = -1
_NOT_LISTED = -1  # a frame's `untried` until its moves are listed
_EVERY_KIND = -1


@compiled
def attempt_fixed(
    rules: KernelRules,
    work: Workspace,
    frames: list[Frame],
    moves: Words,
    details: Words,
    memo: Words,
    limit: int,
) -> int:
    """Search on from the frame at `work.depth`, until `work.nodes` reaches the limit.

    A real frame has two sorts of children: its easier games, which must all be won, and the
    positions after its moves, of which one must be.
    """
    depth = work.depth
    while True:
        frame = frames[at(depth)]
        if not intersect(frame.left, work.must_leave):
            outcome = WON
        elif work.nodes == limit or frame.begin + work.most_moves > len(moves):
            work.depth = depth
            return STOPPED if work.nodes == limit else NEEDS_MOVES
        else:
            if depth == work.root:  # an attempt begins
                frame.unchecked, work.has_failed = _EVERY_KIND, False
                work.large_subgame_count = rules.large_subgame_count * (work.nodes >= LONG_SEARCH)
            outcome = _visit(rules, work, memo, frame)

        # Go back up until some frame has another child to visit.
        while True:
            if outcome == _UNDECIDED:
                if _write_child(rules, work, frame, frames[at(depth + 1)], moves, details, memo):
                    break
                _remember(work, memo, frame, _LOST_FROM_SHIFT, frame.time)
                outcome = DEAD
            if depth == work.root or (outcome == WON and not frame.is_easier):
                work.depth = depth
                return outcome
            was_easier = frame.is_easier
            depth -= 1
            frame = frames[at(depth)]
            if frame.is_easier and outcome == WON:
                _remember(work, memo, frame, _WON_BEFORE_SHIFT, frame.time + 1)
                continue
            if not was_easier:
                work.has_failed = True
            elif outcome == DEAD and not frame.is_easier:
                frame.untried = 0
            outcome = _UNDECIDED
        depth += 1


@inlined
def _visit(rules: KernelRules, work: Workspace, memo: Words, frame: Frame) -> int:
    work.nodes += 1
    frame.words[0] = work.stamp
    if rules.turn > 1 and not frame.is_easier:
        frame.words[0] |= (frame.time & BOUNDARY) + 1 << 8
    outcome = _recall(work, memo, frame)
    if outcome == DEAD or (outcome == WON and frame.is_easier):
        return outcome
    frame.end, frame.untried, frame.next_subgame = frame.begin, _NOT_LISTED, 0
    if intersect(frame.left, work.to_match) and not could_pair_off(rules, work, frame):
        frame.untried = 0
    return _UNDECIDED


@inlined
def _write_child(
    rules: KernelRules,
    work: Workspace,
    frame: Frame,
    child: Frame,
    moves: Words,
    details: Words,
    memo: Words,
) -> bool:
    """Write the next position to visit from a frame. False if there is none, and so it is lost."""
    if (work.has_failed or work.large_subgame_count) and frame.unchecked and frame.untried:
        outcome = _write_easier_game(rules, work, frame, child, memo)
        if outcome != WON:
            return outcome == _UNDECIDED
        frame.unchecked = work.large_subgame_count = 0
    if frame.untried == _NOT_LISTED:
        list_moves(rules, work, frame, child, moves, details)
    if not frame.untried:
        return False
    play_cheapest(rules, frame, child, moves, details)
    child.begin, child.is_easier, child.unchecked = frame.end, frame.is_easier, 0
    if not frame.is_easier:
        is_all_new = frame.deals or frame.unchecked
        child.unchecked = _EVERY_KIND if is_all_new else _kinds_taken(work, frame, child)
    return True


@inlined
def _write_easier_game(
    rules: KernelRules, work: Workspace, frame: Frame, child: Frame, memo: Words
) -> int:
    """Write the next one that the memo does not decide. WON if all are won, DEAD if one is lost."""
    child.words[0], child.begin, child.is_easier, child.unchecked = work.stamp, frame.end, True, 0
    for index in range(frame.next_subgame, rules.subgame_count + work.large_subgame_count):
        if rules.subgames[at(index)] & frame.unchecked:
            for word in range(CARD_WORDS):
                child.left[word] = frame.left[word] & work.subgames[at(index), word]
            child.time = time_with(rules, child.left, frame.time)
            outcome = _recall(work, memo, child)
            if outcome != WON:
                frame.next_subgame = index + 1
                return outcome
    return WON


@inlined
def _kinds_taken(work: Workspace, frame: Frame, child: Frame) -> int:
    kinds = 0
    for word in range(CARD_WORDS):
        taken = frame.left[word] ^ child.left[word]
        while taken:
            kinds |= 1 << work.cards[KINDS, at(64 * word + lowest_bit(taken))]
            taken = without_lowest(taken)
    return kinds


@inlined
def _recall(work: Workspace, memo: Words, frame: Frame) -> int:
    slot = find(work, memo, frame.words)
    if slot < 0:
        return _UNDECIDED
    bounds = memo[at(slot), 0]
    if frame.time >= bounds >> _LOST_FROM_SHIFT:
        return DEAD
    return WON if frame.time < bounds >> _WON_BEFORE_SHIFT & 0xFFFF else _UNDECIDED


@compiled
def _remember(work: Workspace, memo: Words, frame: Frame, shift: int, time: int) -> None:
    """Set one of the two bounds of a frame's cards."""
    slot = find(work, memo, frame.words)
    if slot < 0:
        slot = ~slot
        store(work, memo, slot, frame.words)
        memo[at(slot), 0] |= NEVER << _LOST_FROM_SHIFT
    memo[at(slot), 0] = memo[at(slot), 0] & ~(0xFFFF << shift) | time << shift
