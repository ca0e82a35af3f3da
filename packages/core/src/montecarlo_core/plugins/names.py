"""Which names are allowed, and which spellings count as the same name."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.common.text import normalised, quoted

NAME_RULE = (
    "up to 40 letters, digits, hyphens, underscores or spaces, and starts with a letter or digit"
)


def is_valid(name: object) -> bool:
    """Names go into records and result files, so none can be a formula or need quoting."""
    return isinstance(name, str) and bool(re.fullmatch(r"[^\W_](?:[\w -]{0,38}\w)?", name))


def folded(name: str) -> str:
    """The same for names that differ in case, separators, or British and US spelling."""
    return (
        re.sub(r"[\s_-]", "", normalised(name).casefold())
        .replace("bour", "bor")
        .replace("lour", "lor")
    )


def suggestion(name: str, known: Iterable[str]) -> str:
    """The nearest known name as a question, or else all of them."""
    by_key = {folded(option): option for option in known}
    if close := get_close_matches(folded(name[:80]), by_key, n=1):
        return Phrase("did you mean {name}?", name=quoted(by_key[close[0]]))
    return Phrase("choose from {names}", names=", ".join(by_key.values()))
