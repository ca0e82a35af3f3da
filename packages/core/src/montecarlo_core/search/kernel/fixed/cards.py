"""One deal as sets of cards, and what a move does to the cards that are left."""

from montecarlo_core.search.fixed.cards import ONE_PASS
from montecarlo_core.search.kernel.bits import (
    Words,
    at,
    bit_length,
    compiled,
    inlined,
    lowest_bit,
    without_lowest,
)
from montecarlo_core.search.kernel.records import CARD_WORDS, KINDS, Frame, KernelRules, Workspace
from montecarlo_core.search.kernel.states import turn_stock
from montecarlo_core.search.nodes import DEAL

BOUNDARY = ONE_PASS - 1  # the bits of a time that hold the boundary


@inlined
def has(cards: Words, card: int) -> int:
    bit: int = cards[at(card >> 6)] >> (card & 63) & 1
    return bit


@inlined
def flip(cards: Words, card: int) -> None:
    cards[at(card >> 6)] ^= 1 << (card & 63)


@inlined
def intersect(cards: Words, others: Words) -> bool:
    common = 0
    for word in range(CARD_WORDS):
        common |= cards[word] & others[word]
    return common != 0


@inlined
def list_cards(cards: Words, first_word_mask: int, target: Words) -> int:
    """Write out the cards' numbers, and give their count. The mask can leave the layout out."""
    count = 0
    for word in range(CARD_WORDS):
        rest = cards[word] if word else cards[word] & first_word_mask
        while rest:
            target[at(count)] = 64 * word + lowest_bit(rest)
            rest = without_lowest(rest)
            count += 1
    return count


@compiled
def _of_kinds(work: Workspace, kinds: int, target: Words) -> None:
    for word in range(CARD_WORDS):
        target[word] = 0
    while kinds:
        for word in range(CARD_WORDS):
            target[word] |= work.of_kind[at(lowest_bit(kinds)), word]
        kinds = without_lowest(kinds)


@compiled
def enter_fixed(rules: KernelRules, work: Workspace, frame: Frame) -> None:
    """Describe the task's cards, as `DealMasks` does, and write its position into a frame."""
    kinds = work.cards[KINDS]
    for kind in range(rules.kind_count):
        for word in range(CARD_WORDS):
            work.of_kind[at(kind), word] = 0
    for card in range(work.card_count):
        flip(work.of_kind[kinds[at(card)]], card)
    _of_kinds(work, (1 << rules.kind_count) - 2, frame.left)
    frame.time = work.redeals * ONE_PASS + (rules.size + work.turned if work.turned else 0)
    frame.is_easier = False

    _of_kinds(work, rules.leaving, work.must_leave)
    _of_kinds(work, rules.only_in_pairs, work.must_pair)
    _of_kinds(work, rules.only_in_pairs & rules.to_match, work.to_match)
    if rules.layout_goal:
        _keep_layout(rules, work.must_leave)
        _keep_layout(rules, work.must_pair)
        _keep_layout(rules, work.to_match)
    for index in range(rules.subgame_count + rules.large_subgame_count):
        _of_kinds(work, rules.subgames[at(index)], work.subgames[at(index)])

    for card in range(work.card_count):
        company = work.company[at(card)]
        reach = rules.free_with[at(card)] if card < rules.size else rules.places
        _of_kinds(work, rules.partners[kinds[at(card)]], company)
        work.partners_on_layout[at(card)] = company[0] & reach
        _of_kinds(work, rules.company[kinds[at(card)]], company)
        company[0] &= reach | ~rules.places
        if card >= rules.size and rules.face_down:
            _keep_layout(rules, company)
        elif has(company, card):
            flip(company, card)


@inlined
def _keep_layout(rules: KernelRules, cards: Words) -> None:
    for word in range(CARD_WORDS):
        cards[word] &= 0 if word else rules.places


@inlined
def time_with(rules: KernelRules, left: Words, time: int) -> int:
    """The same moment once only these cards are left, which may change the waste's top card."""
    boundary = time & BOUNDARY
    word = boundary >> 6
    earlier = left[at(word)] & ~(-1 << (boundary & 63))
    while word and not earlier:
        word -= 1
        earlier = left[at(word)]
    past_top = 64 * word + bit_length(earlier)
    return time - boundary + (past_top if past_top > rules.size else 0)


@inlined
def take(rules: KernelRules, frame: Frame, child: Frame, move: int, time: int, stock: int) -> None:
    """Write the cards left by a move of slots at this time, when `stock` is the stock's top."""
    for word in range(CARD_WORDS):
        child.left[word] = frame.left[word]
    child.left[0] ^= move & rules.places
    if move & ~rules.places:
        if move >> rules.size & 1:
            flip(child.left, stock)
        if move >> rules.size & 2:
            flip(child.left, (time & BOUNDARY) - 1)


@compiled
def step_fixed(rules: KernelRules, work: Workspace, frame: Frame, child: Frame, move: int) -> None:
    """Write the position after a move of slots, or a deal, from the task's own position."""
    turned, redeals = work.turned, work.redeals
    if move == DEAL:
        turned, redeals = turn_stock(work.card_count - rules.size, turned, redeals, rules.turn)
    time = redeals * ONE_PASS + rules.size + turned
    take(rules, frame, child, move, time, rules.size + turned)
    child.time, child.is_easier = time_with(rules, child.left, time), False
