"""Comma lists in the options for rules, which make `autoplay` compare every combination."""

from itertools import product
from math import prod

from montecarlo_cli.options import comma_list
from montecarlo_cli.request import Request
from montecarlo_core import Grid, InputError, Registry, Rules, UnknownName

_PARTS = ("adjacency", "pairing", "refill", "grid")
_MOST_MIXES = 1000


def is_sweep(request: Request) -> bool:
    return any("," in (getattr(request, option) or "") for option in ("variant", *_PARTS))


def swept_rules(request: Request) -> list[Rules]:
    """The rules for every combination of the comma lists, all checked before any is played."""
    registry = request.registry
    parts = {part: comma_list(text) for part in _PARTS if (text := getattr(request, part))}
    games = _games_listed(registry, request.variant) if request.variant else []
    names = sum(prod(map(len, game)) for game in games) or 1
    if names * prod(map(len, parts.values())) > _MOST_MIXES:
        raise InputError(f"the comma lists make more than {_MOST_MIXES} combinations")
    variants = ["+".join(pieces) for game in games for pieces in product(*game)]
    mixes = []
    for variant in variants or (None,):
        for values in product(*parts.values()):
            chosen = dict(zip(parts, values, strict=True))
            grid = Grid.parse(chosen.pop("grid")) if "grid" in chosen else None
            mixes.append(registry.rules(variant, **chosen, grid=grid))
    return list(dict.fromkeys(mixes))


def _games_listed(registry: Registry, text: str) -> list[list[list[str]]]:
    """For each game in --variant, the alternatives for each piece of its name.

    A word after a comma begins the next game if it names a variant. If not, it is another value
    for the key before it. So `pyramid+turn=1,3,giza` gives these two games:
    `[["pyramid"], ["turn=1", "turn=3"]]` and `[["giza"]]`.
    """
    games: list[list[list[str]]] = []
    for item in comma_list(text):
        word, *changes = item.split("+")
        if games and len(games[-1]) > 1 and not _is_variant(registry, word):
            values = games[-1][-1]
            key = values[0].partition("=")[0]
            values.append(word if "=" in word else f"{key}={word}")
        else:
            games.append([[word]])
        games[-1] += [[change] for change in changes]
    return games


def _is_variant(registry: Registry, name: str) -> bool:
    try:
        registry.rules(name)
    except UnknownName:
        return False
    return True
