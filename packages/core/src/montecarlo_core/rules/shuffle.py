"""Seeds, and the shuffle that turns one into a deal. A seed's deal never changes."""

import random
import re
from collections.abc import Callable, Sequence

from montecarlo_core.rules.cards import STANDARD_DECK, Card, Suit
from montecarlo_core.rules.errors import InputError, ParseError
from montecarlo_core.rules.text import plain, quoted

MAX_SEED = 10**20 - 1
FIRST_TWISTER_SEED = 32000
_SEED_RANGE = "a seed is a whole number from 0 to 10^20 - 1"

_RANK_BY_RANK = tuple(Card(rank, Suit(suit)) for rank in range(1, 14) for suit in "CDHS")


def check_seed(seed: int) -> int:
    if not isinstance(seed, int) or isinstance(seed, bool) or not 0 <= seed <= MAX_SEED:
        raise InputError(f"{_SEED_RANGE}, not {quoted(seed)}")
    return seed


def parse_seed(text: str) -> int:
    """Read a seed, also as PySolFC shows it or with thousands separators.

    >>> parse_seed("#12345-67890"), parse_seed("1,000,000")
    (1234567890, 1000000)
    """
    spelling = plain(text).strip().removeprefix("#").strip()
    # A point or comma must be followed by three digits: 1.5 is a mistake, not 15.
    if not re.fullmatch(r"[0-9]+(?:[-_ ][0-9]+|[.,][0-9]{3}(?![0-9]))*", spelling):
        raise ParseError(f"{_SEED_RANGE}, not {quoted(text)}")
    digits = re.sub("[^0-9]", "", spelling).lstrip("0") or "0"
    if len(digits) > len(str(MAX_SEED)):
        raise ParseError(f"{_SEED_RANGE}, not {quoted(text)}")
    return int(digits)


def unshuffled(deck: Sequence[Card], seed: int) -> Sequence[Card]:
    """The order that a deck has before this seed's shuffle."""
    return _RANK_BY_RANK if seed < FIRST_TWISTER_SEED and deck == STANDARD_DECK else deck


def shuffled(deck: Sequence[Card], seed: int) -> tuple[Card, ...]:
    """The deck in dealing order, as in PySolFC's game of that number."""
    cards = list(unshuffled(deck, check_seed(seed)))
    below = _picker(seed)
    for last in range(len(cards) - 1, 0, -1):
        other = below(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(reversed(cards))


def _picker(seed: int) -> Callable[[int], int]:
    if seed >= FIRST_TWISTER_SEED:
        twister = random.Random(seed)
        return lambda count: int(twister.random() * count)

    def congruential(count: int) -> int:
        nonlocal seed
        seed = (214013 * seed + 2531011) % 2**31
        return (seed >> 16) % count

    return congruential
