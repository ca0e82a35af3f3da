"""Seeds, and the shuffle that turns one into a deal. A seed's deal never changes."""

import random
import re
from collections import deque
from collections.abc import Sequence

from montecarlo_core.common.arguments import as_int, described
from montecarlo_core.common.bits import members
from montecarlo_core.common.errors import InputError, ParseError
from montecarlo_core.common.text import normalised, quoted
from montecarlo_core.rules.cards import STANDARD_DECK, Card, Suit

MAX_SEED = 10**20 - 1
FIRST_TWISTER_SEED = 32000
_SEED_DIGITS = len(str(MAX_SEED))
SEED_RANGE = "a seed is a whole number from 0 to 10^20 - 1"

_RANK_BY_RANK = tuple(Card(rank, Suit(suit)) for rank in range(1, 14) for suit in "CDHS")


def check_seed(seed: int) -> int:
    """The seed as an int, whatever type of whole number it came as."""
    number = as_int(seed)
    if number is None or not 0 <= number <= MAX_SEED:
        raise InputError(f"{SEED_RANGE}, not {described(seed)}")
    return number


def parse_seed(text: str) -> int:
    """Read a seed, also as PySolFC shows it or with thousands separators.

    >>> parse_seed("#12345-67890"), parse_seed("1,000,000"), parse_seed("#ms42")
    (1234567890, 1000000, 42)
    """
    whole = " ".join(normalised(text).lower().split())
    spelling = whole.removeprefix("#").strip()
    if microsoft := re.fullmatch("ms ?([0-9]{1,20})", spelling):
        if int(microsoft[1]) >= FIRST_TWISTER_SEED:
            raise ParseError(
                f"{quoted(text)} is a deal that no seed gives: ms numbers are the same as "
                f"seeds only below {FIRST_TWISTER_SEED}"
            )
        return int(microsoft[1])
    if _reads_as_two(spelling, pasted=whole.startswith("#")):
        raise ParseError(f"{quoted(text)} reads as a range, but a seed is one whole number")
    # A point or comma must be followed by three digits: 1.5 is a mistake, not 15.
    if not re.fullmatch(r"[0-9]+(?:[-_ ][0-9]+|[.,][0-9]{3}(?![0-9]))*", spelling):
        raise ParseError(f"{SEED_RANGE}, not {quoted(text)}")
    digits = re.sub("[^0-9]", "", spelling).lstrip("0") or "0"
    if len(digits) > _SEED_DIGITS:
        raise ParseError(f"{SEED_RANGE}, not {quoted(text)}")
    return int(digits)


def _reads_as_two(spelling: str, pasted: bool) -> bool:
    """Whether this is the two ends of a range, rather than one number written in groups."""
    number = "([0-9]{1,20}(?:[,_][0-9]{3}){0,6})"
    match = re.fullmatch(rf"{number}( ?(?:-|\.\.\.?|:|to) ?| )#?{number}", spelling)
    if not match:
        return False
    first, between, last = match.groups()
    if between == " " and len(first) <= len(last) == 3:
        return False  # thousands: 12 345
    if between not in ("-", " "):
        return True
    # PySolFC pads its numbers with zeros to twenty digits, and shows them after a #.
    padded = any(len(part) > 1 and part.startswith("0") for part in (first, last))
    # Even groups that fall, as in 67890-12345, make no range either.
    in_even_groups = len(first) == len(last) > 3 and (pasted or first > last)
    return not (padded or in_even_groups or len(first + last) == _SEED_DIGITS)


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
