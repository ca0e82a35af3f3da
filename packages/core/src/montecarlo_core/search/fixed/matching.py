"""Whether the cards that are left could still be split into pairs, with nothing in their way.

Where a kind has several partners, as when neighbouring ranks pair, an early move can leave a card
without one. A plain search only finds that out at the end of every line. The two tests here miss
a few hopeless positions, but are much quicker than an exact matching.
"""

from montecarlo_core.common.bits import members
from montecarlo_core.search.fixed.cards import ONE_PASS, DealMasks


def could_pair_off(cards: DealMasks, left: int, time: int) -> bool:
    needy = left & cards.to_match
    options = [company & left for company in cards.company]
    if time // ONE_PASS + 1 == cards.tables.passes:
        # On the last pass, two cards of the waste can never show at the same time.
        waste = cards.waste(left, time)
        for card in members(waste):
            options[card] &= ~waste
    return _each_gets_a_partner(needy, options) and not _has_odd_island(needy, options)


def _each_gets_a_partner(needy: int, options: list[int]) -> bool:
    """Whether each needy card can claim a different partner: a bipartite matching."""
    claimed_by: dict[int, int] = {}
    claimed = visited = 0

    def claim(card: int) -> bool:
        """Take an unclaimed partner, or one whose holder can claim another in its place."""
        nonlocal claimed, visited
        if unclaimed := options[card] & ~claimed:
            claimed |= (partner := unclaimed & -unclaimed)
            claimed_by[partner] = card
            return True
        while untried := options[card] & ~visited:
            visited |= (partner := untried & -untried)
            if claim(claimed_by[partner]):
                claimed_by[partner] = card
                return True
        return False

    for card in members(needy):
        visited = 0
        if not claim(card):
            return False
    return True


def _has_odd_island(needy: int, options: list[int]) -> bool:
    """Whether an odd number of needy cards could only pair among themselves."""
    unvisited = needy
    while unvisited:
        island = frontier = unvisited & -unvisited
        while frontier:
            card = frontier.bit_length() - 1
            joined = options[card] & ~island
            island |= joined
            frontier ^= joined | 1 << card
        if not island & ~needy and island.bit_count() % 2:
            return True
        unvisited &= ~island
    return False
