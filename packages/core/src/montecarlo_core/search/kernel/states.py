"""A position as a byte for each card, and what a move does to it.

This is the compiled half of `GeneralSpace`. It also knows the waste, since `first` and `random`
play every game but a queue in this form.
"""

from montecarlo_core.search.fixed.cards import turn_stock as python_turn_stock
from montecarlo_core.search.kernel.bits import (
    at,
    bit_count,
    close_up,
    compiled,
    inlined,
    lowest_bit,
    without_lowest,
)
from montecarlo_core.search.kernel.records import (
    KINDS,
    MAX_SLOTS,
    STATE_WORDS,
    Frame,
    KernelRules,
    Workspace,
)
from montecarlo_core.search.nodes import DEAL

turn_stock = inlined(python_turn_stock)


@compiled
def lay_out(rules: KernelRules, work: Workspace, frame: Frame, row: int) -> None:
    """Write the task's position, with a row of `work.cards`: their kinds, or their numbers."""
    for word in range(STATE_WORDS):
        frame.words[at(word)] = 0
    frame.stamp, frame.turned, frame.redeals = work.stamp, work.turned, work.redeals
    frame.stock, frame.removed_since_deal = work.card_count - rules.size, work.removed_since_deal
    for index in range(work.card_count if rules.passes else rules.size):
        frame.cards[at(index)] = work.cards[at(row), at(index)]
    filled = staying = 0
    for place in range(rules.size):
        filled |= (frame.cards[at(place)] != 0) << place
    for index in range(work.card_count):
        staying += ~(rules.leaving | 1) >> work.cards[KINDS, at(index)] & 1
    frame.filled, work.staying = filled, staying


@inlined
def copy_state(work: Workspace, source: Frame, target: Frame) -> None:
    # Four words at a time, since most states take no more and a loop costs more than they do.
    word = 0
    while word < work.state_words:
        for offset in range(4):
            target.words[at(word + offset)] = source.words[at(word + offset)]
        word += 4
    target.filled = source.filled


@inlined
def is_won(rules: KernelRules, work: Workspace, frame: Frame) -> bool:
    # Counting the layout's cards rules nearly every position out, and is much quicker.
    return bit_count(frame.filled) <= work.staying and _none_must_leave(rules, work, frame)


@compiled
def _none_must_leave(rules: KernelRules, work: Workspace, frame: Frame) -> bool:
    kinds = 0
    counts_stock = not rules.layout_goal
    for index in range(rules.size + frame.stock if counts_stock and rules.passes else rules.size):
        kinds |= 1 << frame.cards[at(index)]
    if counts_stock and not rules.passes:
        for index in range(work.card_count - frame.stock, work.card_count):
            kinds |= 1 << work.cards[KINDS, at(index)]
    return not kinds & rules.leaving


@compiled
def play(rules: KernelRules, work: Workspace, frame: Frame, move: int, row: int) -> None:
    """Make a move in place. New cards come from a row of `work.cards`, as in `lay_out`."""
    taken = move & rules.places
    frame.filled &= ~taken
    while taken:
        frame.cards[at(lowest_bit(taken))] = 0
        taken = without_lowest(taken)

    frame.removed_since_deal = move != DEAL and not rules.auto_refill
    if not rules.passes:
        for step in range(0 if frame.removed_since_deal else rules.step_count):
            if rules.step_fills[at(step)]:
                _fill(rules, work, frame, step, row)
            elif rules.step_closes_up[at(step)]:
                _slide_all(frame)
            else:
                _slide(rules, frame, step)
    elif move == DEAL:
        turned, redeals = turn_stock(frame.stock, frame.turned, frame.redeals, rules.turn)
        frame.turned, frame.redeals = turned, redeals
    elif move & ~rules.places:
        _take_from_piles(rules, frame, move >> rules.size & 3)


@inlined
def _take_from_piles(rules: KernelRules, frame: Frame, tops: int) -> None:
    """Take the stock's top card (bit 0 of `tops`), the waste's (bit 1) or both."""
    count = bit_count(tops)
    frame.turned -= tops >> 1
    frame.stock -= count
    first, end = rules.size + frame.turned, rules.size + frame.stock
    for index in range(first, end + count):
        frame.cards[at(index)] = frame.cards[at(index + count)] if index < end else 0


@inlined
def _first_gap(rules: KernelRules, step: int, gaps: int) -> int:
    """Where in a step the first of these cells comes."""
    if rules.step_ascends[at(step)]:
        return int(rules.step_order[at(step), at(lowest_bit(gaps))])
    first = MAX_SLOTS
    while gaps:
        first = min(first, rules.step_order[at(step), at(lowest_bit(gaps))])
        gaps = without_lowest(gaps)
    return first


@inlined
def _fill(rules: KernelRules, work: Workspace, frame: Frame, step: int, row: int) -> None:
    gaps = rules.step_heads[at(step), at(rules.step_sizes[at(step)])] & ~frame.filled
    while gaps and frame.stock:
        cell = rules.step_cells[at(step), at(_first_gap(rules, step, gaps))]
        frame.cards[cell] = work.cards[at(row), at(work.card_count - frame.stock)]
        frame.stock -= 1
        frame.filled |= 1 << cell
        gaps ^= 1 << cell


@inlined
def _slide(rules: KernelRules, frame: Frame, step: int) -> None:
    cells, heads, filled = rules.step_cells[at(step)], rules.step_heads[at(step)], frame.filled
    own = heads[at(rules.step_sizes[at(step)])]
    count = bit_count(filled & own)
    packed = heads[at(count)]
    if not packed & ~filled:
        return
    # Gaps are copied like cards, and then overwritten by the next card. That avoids a branch.
    source = target = _first_gap(rules, step, packed & ~filled)
    while target < count:
        source += 1
        cell = cells[at(source)]
        frame.cards[cells[at(target)]] = frame.cards[cell]
        target += filled >> cell & 1
    vacated = filled & own & ~packed
    frame.filled = filled & ~own | packed
    while vacated:
        frame.cards[at(lowest_bit(vacated))] = 0
        vacated = without_lowest(vacated)


@inlined
def _slide_all(frame: Frame) -> None:
    """The commonest slide, of a whole small layout in its own order, only closes up bytes."""
    filled = frame.filled
    frame.filled = (1 << bit_count(filled)) - 1
    while filled != frame.filled:
        gap = lowest_bit(~filled)
        close_up(frame.cards, gap)
        filled = filled >> gap + 1 << gap | (1 << gap) - 1


@compiled
def can_deal(rules: KernelRules, work: Workspace, frame: Frame, trial: Frame, row: int) -> bool:
    """Without a waste, a deal is only legal if it changes the layout, so it is tried in `trial`."""
    if rules.passes:
        has_a_pass = frame.turned > 0 and frame.redeals + 1 < rules.passes
        return frame.turned < frame.stock or has_a_pass
    if not frame.removed_since_deal:
        return False
    copy_state(work, frame, trial)
    play(rules, work, trial, DEAL, row)
    changed = 0
    for place in range(rules.size):
        changed |= frame.cards[at(place)] ^ trial.cards[at(place)]
    return changed != 0
