"""Seeds as people type and paste them."""

import re

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.common.text import normalised, quoted
from montecarlo_core.rules.shuffle import FIRST_TWISTER_SEED, MAX_SEED, not_a_seed

_SEED_DIGITS = len(str(MAX_SEED))
_TWO_LONG_GROUPS = "[0-9]{4,20}[- ][0-9]{4,20}"


def parse_seed(text: str) -> int:
    """Read a seed, also as PySolFC shows it or with thousands separators.

    >>> parse_seed("#12345-67890"), parse_seed("1,000,000"), parse_seed("#ms42")
    (1234567890, 1000000, 42)
    """
    spelling = _tidied(text).removeprefix("#").strip()
    if microsoft := re.fullmatch("ms ?([0-9]{1,20})", spelling):
        if int(microsoft[1]) >= FIRST_TWISTER_SEED:
            raise ParseError(
                Phrase(
                    "{text} is a deal that no seed gives: ms numbers are the same as seeds only "
                    "below {limit}",
                    text=quoted(text),
                    limit=FIRST_TWISTER_SEED,
                )
            )
        return int(microsoft[1])
    if _is_range(spelling):
        raise ParseError(
            Phrase("{text} reads as a range, but a seed is one whole number", text=quoted(text))
        )
    # A point or comma must be followed by three digits: 1.5 is a mistake, not 15.
    is_a_number = re.fullmatch(r"[0-9]+(?:[-_ ][0-9]+|[.,][0-9]{3}(?![0-9]))*", spelling)
    digits = re.sub("[^0-9]", "", spelling).lstrip("0") or "0"
    if not is_a_number or len(digits) > _SEED_DIGITS:
        raise ParseError(not_a_seed(quoted(text)))
    return int(digits)


def seed_note(text: str) -> str | None:
    """How a seed was read, if it may have been meant as a range.

    >>> seed_note("1234-5678")
    "'1234-5678' is read as one seed, 12345678"
    """
    if re.fullmatch(_TWO_LONG_GROUPS, spelling := _tidied(text)):
        return Phrase(
            "{text} is read as one seed, {seed}", text=quoted(spelling), seed=parse_seed(text)
        )
    return None


def _tidied(text: str) -> str:
    return " ".join(normalised(text).lower().split())


def _is_range(spelling: str) -> bool:
    """Whether this is the two ends of a range, rather than one number written in groups."""
    number = "([0-9]{1,20}(?:[,_][0-9]{3}){0,6})"
    match = re.fullmatch(rf"{number}( ?(?:-|\.\.\.?|:|to) ?| )#?{number}", spelling)
    if not match or re.fullmatch(_TWO_LONG_GROUPS, spelling):
        return False
    first, between, last = match.groups()
    if between == " " and len(first) <= len(last) == 3:
        return False  # thousands: 12 345
    if between not in ("-", " "):
        return True
    # PySolFC pads its numbers with zeros to twenty digits.
    is_padded = any(len(part) > 1 and part.startswith("0") for part in (first, last))
    return not (is_padded or len(first + last) == _SEED_DIGITS)
