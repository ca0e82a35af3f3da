"""The compiled twin of `Search._attempt` on a `GeneralSpace`."""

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
from montecarlo_core.search.kernel.memo import TIME_MASK, TIME_SHIFT, find, store
from montecarlo_core.search.kernel.records import KINDS, Frame, KernelRules, Workspace
from montecarlo_core.search.kernel.removals import list_removals, locate_free_cards, slots_of
from montecarlo_core.search.kernel.states import (
    can_deal,
    copy_state,
    is_won,
    lay_out,
    play,
    write_easier_game,
)
from montecarlo_core.search.nodes import DEAD, DEAL, NEVER_LOST, REAL, STOPPED, WON

NEEDS_MOVES = 3  # the stack of moves must grow
_UNDECIDED = -1
_NOT_LISTED = -1  # a frame's `untried`, while it is still looking at its easier games


@compiled
def enter_general(rules: KernelRules, work: Workspace, frame: Frame) -> None:
    lay_out(rules, work, frame, KINDS)
    for family in range(rules.pair_family_count):
        for stock in range(frame.stock):
            kind = work.cards[KINDS, at(work.card_count - 1 - stock)]
            belongs = rules.pair_families[at(family)] >> kind & 1
            work.spare[at(stock + 1), at(family)] = work.spare[at(stock), at(family)] + belongs


@inlined
def _strands_a_card(rules: KernelRules, work: Workspace, frame: Frame) -> bool:
    for family in range(rules.pair_family_count):
        cells = slots_of(work, rules.pair_families[at(family)])
        spare = int(work.spare[frame.stock, at(family)])
        while bit_count(cells) > spare:
            cluster = frontier = cells ^ without_lowest(cells)
            while frontier:
                joined = rules.meets[at(lowest_bit(frontier))] & cells & ~cluster
                cluster |= joined
                frontier = without_lowest(frontier) | joined
            cells ^= cluster
            spare -= bit_count(cluster) & 1
            if spare < 0:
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
def _recall(work: Workspace, memo: Words, key: Frame) -> int:
    slot = find(work, memo, key.words)
    if slot < 0:
        return _UNDECIDED
    lost_from = memo[at(slot), 0] >> TIME_SHIFT & TIME_MASK
    if lost_from == NEVER_LOST:
        return WON
    return DEAD if lost_from <= key.words[0] >> TIME_SHIFT & TIME_MASK else _UNDECIDED


@inlined
def _list_moves(
    rules: KernelRules, work: Workspace, frame: Frame, child: Frame, moves: Words
) -> None:
    """Push the moves worth trying, and put the cursor just before the first."""
    starts = locate_free_cards(rules, work, frame)
    frame.end, frame.deals_last = frame.begin, False
    at_once = slots_of(work, rules.at_once)
    if at_once:
        moves[at(frame.end)] = at_once ^ without_lowest(at_once)
        frame.end += 1
    elif not _strands_a_card(rules, work, frame):
        frame.end = list_removals(rules, work, frame, starts, moves, frame.begin, False)
        if (rules.passes or frame.removed_since_deal) and can_deal(
            rules, work, frame, child, KINDS
        ):
            moves[at(frame.end)] = DEAL
            frame.deals_last = rules.passes > 0
            frame.end += not rules.passes
    frame.untried = frame.end - frame.begin + frame.deals_last
    frame.cursor = frame.begin - 1
    if work.reorder and frame.untried:
        work.rng = roll(work.rng)
        frame.cursor += below(work.rng, frame.end - frame.begin)


@inlined
def _next_move(frame: Frame, moves: Words) -> int:
    frame.untried -= 1
    if frame.untried < frame.deals_last:
        return DEAL
    frame.cursor = frame.begin if frame.cursor + 1 == frame.end else frame.cursor + 1
    move: int = moves[at(frame.cursor)]
    return move


@compiled
def attempt_general(
    rules: KernelRules, work: Workspace, frames: list[Frame], moves: Words, memo: Words, limit: int
) -> int:
    """Search on from the frame at `work.depth`, until `work.nodes` reaches the limit.

    A frame's children are first its easier games, which must all be won, and then the positions
    after its moves, of which one must be.
    """
    depth, scratch = work.depth, frames[len(frames) - 1]
    while True:
        frame = frames[at(depth)]
        if is_won(rules, work, frame):
            outcome = WON
        elif work.nodes == limit or frame.begin + rules.most_moves > len(moves):
            work.depth = depth
            return STOPPED if work.nodes == limit else NEEDS_MOVES
        else:
            work.nodes += 1
            frame.pending, frame.untried = frame.unchecked, _NOT_LISTED
            outcome = _recall(work, memo, _key(rules, work, frame, scratch))

        # Go back up until some frame has another child to visit.
        while True:
            child = frames[at(depth + 1)]
            if outcome == _UNDECIDED:
                if frame.untried != _NOT_LISTED or frame.pending:
                    break
                _list_moves(rules, work, frame, child, moves)
                if frame.untried:
                    break
                outcome = DEAD
            if depth == work.root or (outcome == WON and frame.level == REAL):
                work.depth = depth
                return outcome
            depth -= 1
            frame = frames[at(depth)]
            if frame.untried == _NOT_LISTED if outcome == WON else frame.untried > 0:
                outcome = _UNDECIDED
            else:
                never = NEVER_LOST << TIME_SHIFT if outcome == WON else 0
                key = _key(rules, work, frame, scratch).words
                store(work, memo, key, key[0] | never)

        if frame.untried == _NOT_LISTED:
            write_easier_game(rules, work, frame, child)
            child.begin = frame.begin
        else:
            frame.move = _next_move(frame, moves)
            copy_state(work, frame, child)
            play(rules, work, child, frame.move, KINDS)
            child.begin = frame.end
        depth += 1
