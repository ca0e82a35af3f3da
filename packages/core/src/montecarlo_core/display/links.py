"""A deal or a puzzle as the end of a web address, such as `seed=42&game=pyramid`."""

from typing import NamedTuple
from urllib.parse import parse_qsl, quote

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.common.text import quoted
from montecarlo_core.notation.seeds import parse_seed
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.rules import Rules
from montecarlo_core.store.statistics import LEVELS

_LONGEST = 1000
_KEYS = ("seed", "game", "puzzle", "level")


class Link(NamedTuple):
    """With a `puzzle_level`, the `number` is a puzzle's, and else a seed. None is for any deal."""

    rules: Rules
    number: int | None
    puzzle_level: str | None = None


def link_to(rules: Rules, number: int | None, puzzle_level: str | None = None) -> str | None:
    """None for cards that have no number, such as a deck of the player's own."""
    cards = f"puzzle={number}&level={puzzle_level}" if puzzle_level else f"seed={number}"
    return None if number is None else f"{cards}&game={quote(rules.name, safe='+=')}"


def read_link(text: str, registry: Registry, default_game: str | None) -> Link:
    if len(text) > _LONGEST:
        raise InputError(Phrase("it has more than {limit} characters", limit=_LONGEST))
    # A plus joins the parts of a mix, and never stands for a space.
    pairs = parse_qsl(text.removeprefix("#").replace("+", "%2B"), keep_blank_values=True)
    parts = {key.lower(): value for key, value in pairs}
    if unknown := [key for key in parts if key not in _KEYS]:
        raise InputError(
            Phrase(
                "{part} names no deal; a link ends like {example}",
                part=quoted(unknown[0]),
                example="#seed=42",
            )
        )
    if len(parts) < len(pairs):
        raise InputError(Phrase("it gives one of its parts twice"))
    rules = registry.rules(parts.get("game", default_game))
    if "puzzle" not in parts:
        if "level" in parts:
            raise InputError(Phrase("it gives a level, but no puzzle"))
        return Link(rules, parse_seed(parts["seed"]) if "seed" in parts else None)
    if "seed" in parts:
        raise InputError(Phrase("it names both a seed and a puzzle"))
    if (level := parts.get("level", "medium")) not in LEVELS:
        raise InputError(Phrase("there is no level {level}", level=quoted(level)))
    return Link(rules, parse_seed(parts["puzzle"]), level)
