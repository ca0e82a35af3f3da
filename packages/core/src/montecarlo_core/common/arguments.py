"""Check the arguments that callers pass, and name the one that is of the wrong type."""

import operator
from typing import Any

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import printable


def wrong_type(argument: str, wanted: str, value: object) -> InputError:
    """The error for a value that is not what an argument takes.

    >>> print(wrong_type("position", "a Position", 42))
    position must be a Position, not the int 42
    """
    return InputError(f"{argument} must be {wanted}, not {described(value)}")


def described(value: object) -> str:
    """A value with its type, since '10' and 10 would look alike in a message."""
    if value is None:
        return "None"
    if isinstance(value, int) and value.bit_length() > 128:  # too long for repr()
        return "a huge int"
    text = printable(repr(value)[:200])
    name = type(value).__name__
    return f"the {name} {text}" if len(text) <= 40 else f"a value of type {name}"


def as_int(value: Any) -> int | None:
    """An int for any whole number, such as NumPy's, or else None. A bool gives None."""
    if isinstance(value, bool):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None
