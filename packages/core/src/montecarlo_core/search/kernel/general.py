"""The compiled twin of `SpaceSearch` on a `GeneralSpace`."""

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
from montecarlo_core.search.kernel.memo import find, store
from montecarlo_core.search.kernel.records import KINDS, NEEDS_MOVES, Frame, KernelRules, Workspace
from montecarlo_core.search.kernel.removals import list_removals, locate_free_cards, slots_of
from montecarlo_core.search.kernel.states import can_deal, copy_state, is_won, lay_out, play
from montecarlo_core.search.nodes import DEAD, DEAL, STOPPED, WON


@compiled
def enter_general(rules: KernelRules, work: Workspace, frame: Frame) -> None:
    """Write the task's position into a frame, and count each pair family's cards in the stock."""
    lay_out(rules, work, frame, KINDS)
    for family in range(rules.pair_family_count):
        for length in range(frame.stock):
            kind = work.cards[KINDS, at(work.card_count - 1 - length)]
            belongs = rules.pair_families[at(family)] >> kind & 1
            below_it = work.in_stock[at(length), at(family)]
            work.in_stock[at(length + 1), at(family)] = below_it + belongs


@inlined
def step_general(
    rules: KernelRules, work: Workspace, frame: Frame, child: Frame, move: int
) -> None:
    copy_state(work, frame, child)
    play(rules, work, child, move, KINDS)


@inlined
def _strands_a_card(rules: KernelRules, work: Workspace, frame: Frame) -> bool:
    for family in range(rules.pair_family_count):
        cells = slots_of(work, rules.pair_families[at(family)])
        in_stock = int(work.in_stock[frame.stock, at(family)])
        while bit_count(cells) > in_stock:
            cluster = frontier = cells ^ without_lowest(cells)
            while frontier:
                joined = rules.meets[at(lowest_bit(frontier))] & cells & ~cluster
                cluster |= joined
                frontier = without_lowest(frontier) | joined
            cells ^= cluster
            in_stock -= bit_count(cluster) & 1
            if in_stock < 0:
                return True
    return False


@inlined
def _key(rules: KernelRules, work: Workspace, frame: Frame, scratch: Frame) -> Frame:
    """The frame itself, or a sorted copy in `scratch` where the cards' places do not matter."""
    if not rules.placeless:
        return frame
    _write_sorted(rules, work, frame, scratch)
    return scratch


@compiled
def _write_sorted(rules: KernelRules, work: Workspace, frame: Frame, target: Frame) -> None:
    copy_state(work, frame, target)
    cards = target.cards
    for unsorted in range(1, rules.size):
        kind, place = cards[at(unsorted)], unsorted
        while place and cards[at(place - 1)] > kind:
            cards[at(place)] = cards[at(place - 1)]
            place -= 1
        cards[at(place)] = kind


@inlined
def _list_moves(
    rules: KernelRules, work: Workspace, frame: Frame, scratch: Frame, moves: Words
) -> None:
    """Push the moves worth trying, and put the cursor just before the first to try."""
    starts = locate_free_cards(rules, work, frame)
    frame.end = frame.begin
    if not _strands_a_card(rules, work, frame):
        frame.end = list_removals(rules, work, frame, starts, moves, frame.begin, False)
        if frame.removed_since_deal and can_deal(rules, work, frame, scratch, KINDS):
            moves[at(frame.end)] = DEAL
            frame.end += 1
    frame.untried, frame.cursor = frame.end - frame.begin, frame.begin - 1
    if work.reorder and frame.untried:
        work.rng = roll(work.rng)
        frame.cursor += below(work.rng, frame.untried)


@compiled
def attempt_general(
    rules: KernelRules,
    work: Workspace,
    frames: list[Frame],
    moves: Words,
    details: Words,
    memo: Words,
    limit: int,
) -> int:
    """Search on from the frame at `work.depth`, until `work.nodes` reaches the limit."""
    depth, scratch = work.depth, frames[len(frames) - 1]
    while True:
        frame, work.depth = frames[at(depth)], depth
        if is_won(rules, work, frame):
            return WON
        if work.nodes == limit:
            return STOPPED
        if frame.begin + work.most_moves > len(moves):
            return NEEDS_MOVES
        work.nodes += 1
        frame.untried = 0
        if find(work, memo, _key(rules, work, frame, scratch).words) < 0:
            _list_moves(rules, work, frame, frames[at(depth + 1)], moves)

        # Go back up until some frame has another move to try.
        while not frame.untried:
            if depth == work.root:
                return DEAD
            depth -= 1
            frame = frames[at(depth)]
            if not frame.untried:
                key = _key(rules, work, frame, scratch).words
                slot = find(work, memo, key)
                if slot < 0:
                    store(work, memo, ~slot, key)

        frame.untried -= 1
        frame.cursor = frame.begin if frame.cursor + 1 == frame.end else frame.cursor + 1
        frame.move = moves[at(frame.cursor)]
        depth += 1
        child = frames[at(depth)]
        step_general(rules, work, frame, child, frame.move)
        child.begin = frame.end
