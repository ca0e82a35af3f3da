"""A deal as the end of a web address, such as `seed=42&game=pyramid`."""

from typing import NamedTuple
from urllib.parse import parse_qsl, quote

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import quoted
from montecarlo_core.notation.seeds import parse_seed
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.rules import Rules

_LONGEST = 1000


class Link(NamedTuple):
    """Without a `seed`, it leads to any deal of the rules."""

    rules: Rules
    seed: int | None


def link_to(rules: Rules, seed: int | None) -> str | None:
    """None for a deck of the player's own, which has no seed."""
    return None if seed is None else f"seed={seed}&game={quote(rules.name, safe='+=')}"


def read_link(text: str, registry: Registry, default_game: str | None) -> Link:
    if len(text) > _LONGEST:
        raise InputError(f"it has more than {_LONGEST} characters")
    # A plus joins the parts of a mix, and never stands for a space.
    pairs = parse_qsl(text.removeprefix("#").replace("+", "%2B"), keep_blank_values=True)
    parts = {key.lower(): value for key, value in pairs}
    if unknown := [key for key in parts if key not in ("seed", "game")]:
        raise InputError(f"{quoted(unknown[0])} names no deal; a link ends like #seed=42")
    if len(parts) < len(pairs):
        raise InputError("it gives one of its parts twice")
    rules = registry.rules(parts.get("game", default_game))
    return Link(rules, parse_seed(parts["seed"]) if "seed" in parts else None)
