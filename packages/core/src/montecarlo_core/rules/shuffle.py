"""Seeds, and the shuffle that turns one into a deal. A seed's deal never changes."""

import random
from collections import deque
from collections.abc import Sequence

from montecarlo_core.common.arguments import as_int, described
from montecarlo_core.common.bits import members
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.cards import STANDARD_DECK, Card, Suit

MAX_SEED = 10**20 - 1
FIRST_TWISTER_SEED = 32000

_RANK_BY_RANK = tuple(Card(rank, Suit(suit)) for rank in range(1, 14) for suit in "CDHS")


def check_seed(seed: int) -> int:
    """The seed as an int, whatever type of whole number it came as."""
    number = as_int(seed)
    if number is None or not 0 <= number <= MAX_SEED:
        raise InputError(not_a_seed(described(seed)))
    return number


def not_a_seed(given: str) -> Phrase:
    return Phrase("a seed is a whole number of at most 20 digits, not {given}", given=given)


def unshuffled(deck: Sequence[Card], seed: int) -> Sequence[Card]:
    """The order that a deck has before this seed's shuffle."""
    return _RANK_BY_RANK if seed < FIRST_TWISTER_SEED and deck == STANDARD_DECK else deck


def shuffled(deck: Sequence[Card], seed: int) -> tuple[Card, ...]:
    """The deck in dealing order, as in PySolFC's game of that number."""
    seed = check_seed(seed)
    cards = list(unshuffled(deck, seed))
    for last, other in zip(range(len(cards) - 1, 0, -1), _picks(seed, len(cards)), strict=True):
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(reversed(cards))


def dealt_apart(cards: Sequence[Card], avoid_rank_of: Sequence[int]) -> tuple[Card, ...]:
    """The order in which cards are dealt when each place avoids the ranks of some earlier ones.

    A card of such a rank goes to the bottom. If every card left would, the top one is dealt.
    """
    dealt: list[Card] = []
    waiting = deque(cards)
    for earlier in avoid_rank_of:
        taken = {dealt[place].rank for place in members(earlier)}
        waiting.rotate(-next((n for n, card in enumerate(waiting) if card.rank not in taken), 0))
        dealt.append(waiting.popleft())
    return (*dealt, *waiting)


def _picks(seed: int, size: int) -> list[int]:
    """A random number below `size`, then one below `size - 1`, and so on down to 2."""
    counts = range(size, 1, -1)
    if seed >= FIRST_TWISTER_SEED:
        fraction = random.Random(seed).random
        return [int(fraction() * count) for count in counts]
    return [((seed := (214013 * seed + 2531011) & 0x7FFFFFFF) >> 16) % count for count in counts]
