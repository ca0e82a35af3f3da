"""The removals worth trying in a position, each with the deals that must come before it.

A removal is an entry of `moves`, which is the mask of its slots, and the same entry of `details`.
That packs its time, the stock's top card at that time, its deals and its cost into one word.
"""

from montecarlo_core.search.fixed.cards import ONE_PASS
from montecarlo_core.search.fixed.search import COST_NOISE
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
from montecarlo_core.search.kernel.fixed.cards import (
    BOUNDARY,
    has,
    intersect,
    list_cards,
    take,
    time_with,
)
from montecarlo_core.search.kernel.records import KINDS, Frame, KernelRules, Workspace
from montecarlo_core.search.kernel.removals import list_groups
from montecarlo_core.search.kernel.states import turn_stock

_TIME_MASK, _STOCK_SHIFT, _DEALS_SHIFT, _COST_SHIFT = 0xFFFF, 16, 24, 40
_TRIED = 1 << 62  # the details of a removal that has been tried: it costs more than any other
_NO_CARD = 0  # on a pile; the cards there have higher numbers, since the layout comes first


@compiled
def list_moves(
    rules: KernelRules, work: Workspace, frame: Frame, scratch: Frame, moves: Words, details: Words
) -> None:
    """Push the frame's removals with their costs."""
    free = _push_layout_moves(rules, work, frame, moves)
    is_safe = _close_batch(rules, work, frame, scratch, moves, details, frame.begin, frame.time)
    if rules.passes and not is_safe:
        _push_pile_moves(rules, work, frame, scratch, moves, details, free)
    frame.untried = frame.end - frame.begin
    for index in range(frame.begin, frame.end if frame.untried > 1 else 0):
        cost = (details[at(index)] >> _DEALS_SHIFT) * rules.deal_cost
        cost += bit_count(moves[at(index)] & rules.places) * rules.layout_card_cost
        if work.reorder:
            work.rng = roll(work.rng)
            cost += below(work.rng, COST_NOISE)
        details[at(index)] |= cost << _COST_SHIFT


@inlined
def play_cheapest(
    rules: KernelRules, frame: Frame, child: Frame, moves: Words, details: Words
) -> None:
    """Write the position after the first of the cheapest untried removals."""
    best = at(frame.begin)
    for index in range(frame.begin + 1, frame.end):
        if details[at(index)] >> _COST_SHIFT < details[best] >> _COST_SHIFT:
            best = at(index)
    detail, details[best] = details[best], _TRIED
    frame.untried -= 1
    frame.move, frame.deals = moves[best], detail >> _DEALS_SHIFT & 0xFFFF
    take(rules, frame, child, frame.move, detail & _TIME_MASK, detail >> _STOCK_SHIFT & 0xFF)
    child.time = time_with(rules, child.left, detail & _TIME_MASK)


@inlined
def _push(frame: Frame, moves: Words, move: int) -> None:
    moves[at(frame.end)] = move
    frame.end += 1


@inlined
def _push_moves_of(
    rules: KernelRules, work: Workspace, frame: Frame, moves: Words, card: int, bit: int, free: int
) -> None:
    """Push a card alone if it may leave so, and with each of its partners among `free`."""
    if rules.alone >> work.cards[KINDS, at(card)] & 1:
        _push(frame, moves, bit)
    others = work.partners_on_layout[at(card)] & free
    while others:
        _push(frame, moves, bit | 1 << lowest_bit(others))
        others = without_lowest(others)


@inlined
def _push_layout_moves(rules: KernelRules, work: Workspace, frame: Frame, moves: Words) -> int:
    """Push the moves that take no card from a pile, and give the layout's free cards."""
    filled = rest = frame.left[0] & rules.places
    free = 0
    while rest:
        card = lowest_bit(rest)
        rest = without_lowest(rest)
        over = rules.covers[at(card)] & filled
        free |= (over == 0) << card
        if rules.overlap and over & work.partners_on_layout[at(card)] and bit_count(over) == 1:
            _push(frame, moves, 1 << card | over)
    later = free
    while later:
        card = lowest_bit(later)
        later = without_lowest(later)
        _push_moves_of(rules, work, frame, moves, card, 1 << card, later)
    if rules.group_count:
        _locate(rules, work, free)
        frame.end = list_groups(rules, work, moves, frame.end, True)
    return free


@inlined
def _push_pile_moves(
    rules: KernelRules,
    work: Workspace,
    frame: Frame,
    scratch: Frame,
    moves: Words,
    details: Words,
    free: int,
) -> None:
    """Turn through the stock until the piles repeat, and push the moves at each stop."""
    pile, kinds, turn = work.listed, work.cards[KINDS], 1 if frame.is_easier else rules.turn
    length = list_cards(frame.left, ~rules.places, pile)
    on_waste, first_pass = 0, frame.time // ONE_PASS
    for index in range(length):
        on_waste += pile[at(index)] < frame.time & BOUNDARY
    stock_bit, waste_bit = 1 << rules.size, 2 << rules.size
    deals, turned, redeals = 0, on_waste, first_pass
    while True:
        stock = pile[at(turned)] if turned < length and not rules.face_down else _NO_CARD
        waste = pile[at(turned - 1)] if turned else _NO_CARD
        is_waste_new = waste != _NO_CARD and (not deals or rules.face_down != 0 or turn > 1)
        first = frame.end
        if stock:
            _push_moves_of(rules, work, frame, moves, stock, stock_bit, free)
            if waste and rules.partners[kinds[at(stock)]] >> kinds[at(waste)] & 1:
                _push(frame, moves, stock_bit | waste_bit)
        if is_waste_new:
            _push_moves_of(rules, work, frame, moves, waste, waste_bit, free)
        if rules.group_count and (stock or is_waste_new):
            _push_pile_groups(rules, work, frame, moves, free, stock, waste, is_waste_new)
        if frame.end > first:
            time = redeals * ONE_PASS + (waste + 1 if waste else 0)
            detail = time | stock << _STOCK_SHIFT | deals << _DEALS_SHIFT
            if _close_batch(rules, work, frame, scratch, moves, details, first, detail):
                return

        turned, redeals = turn_stock(length, turned, redeals, turn)
        deals += 1
        if redeals > first_pass and (redeals == rules.passes or turned in (on_waste, length)):
            return


@compiled
def _locate(rules: KernelRules, work: Workspace, free: int) -> None:
    """Fill `work.slots` with the layout's free cards."""
    for kind in range(rules.kind_count):
        work.slots[at(kind)] = 0
    while free:
        work.slots[work.cards[KINDS, at(lowest_bit(free))]] |= 1 << lowest_bit(free)
        free = without_lowest(free)


@compiled
def _push_pile_groups(
    rules: KernelRules,
    work: Workspace,
    frame: Frame,
    moves: Words,
    free: int,
    stock: int,
    waste: int,
    is_waste_new: bool,
) -> None:
    """Push the groups that take a top card that is new at this stop."""
    _locate(rules, work, free)
    # Python lists groups by card number, where the waste comes before the stock. To give the same
    # order, the two piles swap slots until the groups are listed.
    work.slots[work.cards[KINDS, at(waste)]] |= (waste != _NO_CARD) << rules.size
    work.slots[work.cards[KINDS, at(stock)]] |= (stock != _NO_CARD) << rules.size + 1
    for index in range(frame.end, list_groups(rules, work, moves, frame.end, True)):
        move = moves[at(index)]
        from_waste, from_stock = move >> rules.size & 1, move >> rules.size + 1 & 1
        if from_stock or (from_waste and is_waste_new):
            _push(frame, moves, move & rules.places | (from_stock + 2 * from_waste) << rules.size)


@compiled
def _close_batch(
    rules: KernelRules,
    work: Workspace,
    frame: Frame,
    scratch: Frame,
    moves: Words,
    details: Words,
    first: int,
    detail: int,
) -> bool:
    """Give the moves from `first` on their details. If one is safe, keep only it, and say so."""
    keeps_order = frame.is_easier or rules.turn == 1  # taking from a pile skips no other card
    for index in range(first, frame.end):
        move, details[at(index)] = moves[at(index)], detail
        if keeps_order or not move & ~rules.places:
            take(rules, frame, scratch, move, detail & _TIME_MASK, detail >> _STOCK_SHIFT & 0xFF)
            if _is_safe(rules, work, scratch.left, move, detail):
                moves[at(first)], frame.end = move, first + 1
                return True
    return False


@inlined
def _is_safe(rules: KernelRules, work: Workspace, rest: Words, move: int, detail: int) -> bool:
    any_has_other = False
    while move:
        card = lowest_bit(move)
        move = without_lowest(move)
        if card >= rules.size:
            card = detail >> _STOCK_SHIFT & 0xFF if card == rules.size else (detail & BOUNDARY) - 1
        if intersect(work.company[at(card)], rest):
            any_has_other = True
        elif has(work.must_pair, card):
            return True
    return not any_has_other
