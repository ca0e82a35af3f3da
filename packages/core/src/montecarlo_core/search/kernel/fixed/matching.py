"""Whether the cards that are left could still be split into pairs, with nothing in their way."""

from montecarlo_core.search.fixed.cards import ONE_PASS
from montecarlo_core.search.kernel.bits import at, compiled, inlined, lowest_bit, without_lowest
from montecarlo_core.search.kernel.fixed.cards import BOUNDARY, flip, has, list_cards
from montecarlo_core.search.kernel.records import CARD_WORDS, Frame, KernelRules, Workspace


@compiled
def could_pair_off(rules: KernelRules, work: Workspace, frame: Frame) -> bool:
    count = list_cards(frame.left, -1, work.listed)
    is_last_pass = frame.time // ONE_PASS + 1 == rules.passes
    buried = work.visited  # the waste, if its cards can no longer pair with one another
    for word in range(CARD_WORDS):
        buried[word] = work.claimed[word] = 0
    for card in range(rules.size, frame.time & BOUNDARY if is_last_pass else 0):
        flip(buried, card)
    for index in range(count):
        card = work.listed[at(index)]
        for word in range(CARD_WORDS):
            within_reach = frame.left[word] & ~(buried[word] * has(buried, card))
            work.options[at(card), word] = work.company[at(card), word] & within_reach

    for index in range(count):
        card = work.listed[at(index)]
        if has(work.to_match, card) and not _claim(work, card):
            return False
    for word in range(CARD_WORDS):
        work.visited[word] = 0
    for index in range(count):
        card = work.listed[at(index)]
        if has(work.to_match, card) and not has(work.visited, card) and _is_odd_island(work, card):
            return False
    return True


@inlined
def _claim(work: Workspace, needy: int) -> bool:
    """Find a card a partner, by a breadth-first search for a chain of cards that swap theirs."""
    for word in range(CARD_WORDS):
        work.visited[word] = 0
    work.waiting[0], head, tail = needy, 0, 1
    while head < tail:
        card = work.waiting[at(head)]
        head += 1
        for word in range(CARD_WORDS):
            fresh = work.options[at(card), word] & ~work.visited[word]
            if fresh & ~work.claimed[word]:
                _swap_back(work, needy, card, 64 * word + lowest_bit(fresh & ~work.claimed[word]))
                return True
            work.visited[word] |= fresh
            while fresh:
                holder = work.claimed_by[at(64 * word + lowest_bit(fresh))]
                work.waiting[at(tail)], work.asked_by[holder] = holder, card
                fresh = without_lowest(fresh)
                tail += 1
    return False


@inlined
def _swap_back(work: Workspace, needy: int, card: int, partner: int) -> None:
    """The chain's last card takes an unclaimed partner, and each hands its old one on."""
    flip(work.claimed, partner)
    while True:
        old = work.claim_of[at(card)]
        work.claim_of[at(card)], work.claimed_by[at(partner)] = partner, card
        if card == needy:
            return
        card, partner = work.asked_by[at(card)], old


@inlined
def _is_odd_island(work: Workspace, needy: int) -> bool:
    """Visit all the cards that chains of options join to this one."""
    flip(work.visited, needy)
    work.waiting[0], head, tail, all_needy = needy, 0, 1, 1
    while head < tail:
        card = work.waiting[at(head)]
        head += 1
        all_needy &= has(work.to_match, card)
        for word in range(CARD_WORDS):
            joined = work.options[at(card), word] & ~work.visited[word]
            work.visited[word] |= joined
            while joined:
                work.waiting[at(tail)] = 64 * word + lowest_bit(joined)
                joined = without_lowest(joined)
                tail += 1
    return all_needy & tail == 1
