"""The moves that take cards, in the order in which `GeneralSpace.moves` gives them."""

from montecarlo_core.search.kernel.bits import (
    Words,
    at,
    bit_count,
    compiled,
    inlined,
    lowest_bit,
    without_lowest,
)
from montecarlo_core.search.kernel.records import Frame, KernelRules, Workspace


@inlined
def locate_free_cards(rules: KernelRules, work: Workspace, frame: Frame) -> int:
    """Fill `work.slots`, and give a mask that holds at least the first card of every pair.

    Most cards begin no pair. Picking out those that do takes no branch here, while a test of each
    card later would be a branch that the processor often predicts wrongly.
    """
    slots, cards, free = work.slots, frame.cards, frame.filled
    for kind in range(rules.kind_count):
        slots[at(kind)] = 0
    if rules.has_covers:
        rest = free
        while rest:
            place = lowest_bit(rest)
            rest = without_lowest(rest)
            free ^= ((rules.covers[at(place)] & frame.filled) != 0) << place
    rest, starts = free, 0
    while rest:
        place = lowest_bit(rest)
        card = cards[at(place)]
        starts |= slots[rules.partner[card]] & rules.near[at(place)]
        slots[card] |= rest ^ without_lowest(rest)
        rest = without_lowest(rest)

    if rules.passes:
        if frame.turned < frame.stock and not rules.face_down:
            slots[_kind_at(rules, frame, rules.size)] |= 1 << rules.size
            free |= 1 << rules.size
        if frame.turned:
            slots[_kind_at(rules, frame, rules.size + 1)] |= 2 << rules.size
            free |= 2 << rules.size
    return starts if rules.pairs_simply else free


@inlined
def _kind_at(rules: KernelRules, frame: Frame, slot: int) -> int:
    """The kind of a place, or of the top card of the stock or the waste."""
    index = slot if slot < rules.size else 2 * rules.size + frame.turned - slot
    kind: int = frame.cards[at(index)]
    return kind


@inlined
def slots_of(work: Workspace, kinds: int) -> int:
    slots = 0
    while kinds:
        slots |= work.slots[at(lowest_bit(kinds))]
        kinds = without_lowest(kinds)
    return slots


@inlined
def list_removals(
    rules: KernelRules,
    work: Workspace,
    frame: Frame,
    starts: int,
    moves: Words,
    top: int,
    every: bool,
) -> int:
    """Push the moves at `top`, after `locate_free_cards`, and give the new top.

    Unless `every` is true, one choice of cards may stand for all that make the same group.
    """
    alone = slots_of(work, rules.alone)
    starts |= alone
    while starts:
        slot = lowest_bit(starts)
        starts = without_lowest(starts)
        moves[at(top)] = 1 << slot  # always written, but only kept if the card leaves alone
        top += alone >> slot & 1
        others = (
            slots_of(work, rules.partners[_kind_at(rules, frame, slot)]) & rules.later[at(slot)]
        )
        while others:
            moves[at(top)] = 1 << slot | 1 << lowest_bit(others)
            others = without_lowest(others)
            top += 1
    if rules.group_count:
        top = list_groups(rules, work, moves, top, every or not rules.placeless)
    if rules.overlap:
        top = _list_overlapping_pairs(rules, frame, moves, top)
    return top


@compiled
def _list_overlapping_pairs(rules: KernelRules, frame: Frame, moves: Words, top: int) -> int:
    """Push each card that matches the only card over it, together with that card."""
    rest = frame.filled
    while rest:
        under = lowest_bit(rest)
        rest = without_lowest(rest)
        over = rules.covers[at(under)] & frame.filled
        if bit_count(over) == 1 and over & rules.near[at(under)]:
            moves[at(top)] = 1 << under | over
            top += rules.partners[frame.cards[at(under)]] >> frame.cards[at(lowest_bit(over))] & 1
    return top


@compiled
def list_groups(rules: KernelRules, work: Workspace, moves: Words, top: int, every: bool) -> int:
    """Push the groups among `work.slots`, with every choice of cards or only with the first."""
    absent = 0
    for kind in range(rules.kind_count):
        absent |= (work.slots[at(kind)] == 0) << kind
    options, near, taken = work.group_options, work.group_near, work.group_taken
    for group in range(rules.group_count):
        if rules.group_masks[at(group)] & absent:
            continue
        size, kinds, needs = (
            rules.group_sizes[at(group)],
            rules.group_kinds[at(group)],
            rules.group_needs[at(group)],
        )
        lacks_a_card = False
        for card in range(size):
            lacks_a_card |= bit_count(work.slots[kinds[at(card)]]) < needs[at(card)]

        # Choose a slot for each card in turn, backtracking. For each card, `options` holds the
        # slots not yet tried, `taken` those of the cards before it, and `near` the slots that
        # touch all of those.
        card = -1 if lacks_a_card else 0
        options[0], near[0], taken[0] = work.slots[kinds[0]], -1, 0
        while card >= 0:
            here, following = at(card), at(card + 1)
            if bit_count(options[here]) < needs[here]:
                card -= 1
                continue
            slot = lowest_bit(options[here])
            options[here] = without_lowest(options[here])
            if card + 1 == size:
                moves[at(top)] = taken[here] | 1 << slot
                top += 1
                card = card if every else -1
            else:
                near[following] = near[here] & rules.near[at(slot)]
                taken[following] = taken[here] | 1 << slot
                same_kind = needs[here] > 1
                choices = options[here] if same_kind else work.slots[kinds[following]]
                options[following] = choices & near[following]
                card += 1
    return top
