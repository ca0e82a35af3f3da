"""The rules that a player may change in a game, and the choices that make sense for each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase, capitalised
from montecarlo_core.plugins.catalogue import NAMED_PARTS, Catalogue, Recipe, part_label
from montecarlo_core.plugins.collecting import Provided
from montecarlo_core.plugins.mixes import label_of, split_mix
from montecarlo_core.plugins.registry import Registry, catalogue_of
from montecarlo_core.rules.fingerprint import table_facts
from montecarlo_core.rules.goal import why_never_won
from montecarlo_core.rules.grid import Grid
from montecarlo_core.rules.policies import Variant
from montecarlo_core.rules.rules import Rules, summaries_of, tables_of
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.words.explain import rule_in_words

_FEWEST_PLACES_TO_TOUCH = 16
_TITLES = {
    "grid": Phrase.in_context("heading of a house rule", "Grid"),
    "adjacency": Phrase.in_context("heading of a house rule", "What touches"),
    "pairing": Phrase.in_context("heading of a house rule", "What pairs"),
    "refill": Phrase.in_context("heading of a house rule", "Refill"),
    "auto_refill": Phrase.in_context("heading of a house rule", "Who deals"),
    "passes": Phrase.in_context("heading of a house rule", "Passes"),
    "goal": Phrase.in_context("heading of a house rule", "Goal"),
    "stock": Phrase.in_context("heading of a house rule", "Stock"),
    "turn": Phrase.in_context("heading of a house rule", "Cards turned"),
    "overlap": Phrase.in_context("heading of a house rule", "Overlap"),
    "covered": Phrase.in_context("heading of a house rule", "Covered cards"),
}
_USUAL_VALUES: dict[str, tuple[Any, ...]] = {
    "grid": tuple(map(Grid.parse, ["3x3", "3x4", "4x4", "4x5", "5x4", "5x5", "5x6", "6x6"])),
    "auto_refill": (True, False),
    "passes": (1, 2, 3, 5),
    "goal": ("all", "layout"),
    "stock": ("face-up", "face-down"),
    "turn": (1, 2, 3),
    "overlap": (False, True),
    "covered": ("face-up", "face-down"),
}


@dataclass(frozen=True)
class Choice:
    label: str
    detail: str
    mix: str  # the name of the rules in hand with this choice made, for `Registry.rules`
    is_current: bool


@dataclass(frozen=True)
class HouseRule:
    key: str
    title: str
    value: str  # the label of the current choice
    choices: tuple[Choice, ...]


def house_rules(registry: Registry, rules: Rules) -> tuple[HouseRule, ...]:
    """The rules of this game for which there is a choice.

    There are none for a saved game whose name now means other rules: its mixes have no names.

    >>> registry = Registry.load()
    >>> *_, turn, overlap, covered = house_rules(registry, registry.rules("pyramid"))
    >>> turn.title, turn.value, turn.choices[-1].mix
    ('Cards turned', 'Turn 1', 'pyramid+turn=3')
    """
    try:
        if registry.rules(rules.name) != rules:
            return ()
    except InputError:
        return ()
    found = []
    for field in _fields(tables_of(rules)):
        choices = tuple(_choices(catalogue_of(registry), rules, field))
        if len(choices) > 1:
            value = next(choice.label for choice in choices if choice.is_current)
            found.append(HouseRule(field, _TITLES[field], value, choices))
    return tuple(found)


def _fields(tables: RuleTables) -> Iterator[str]:
    has_covers = any(tables.covers)
    if tables.passes:
        yield from ("passes", "goal", "stock", "turn")
    else:
        if not has_covers:
            yield from ("grid", "adjacency")
        if not (tables.faces or tables.finds):  # any other pairing would make nonsense of those
            yield "pairing"
        if tables.stock_size or not has_covers:
            yield "refill"
        if tables.steps:
            yield "auto_refill"
    if has_covers:
        yield from ("overlap", "covered")


def _choices(catalogue: Catalogue, rules: Rules, field: str) -> Iterator[Choice]:
    name, changes = split_mix(rules.name)
    fields = ("grid", "layout") if field == "grid" else (field,)  # a game has one or the other
    others = {key: value for key, value in changes.items() if key not in fields}
    as_in_base, as_now = catalogue.recipe(name, others), catalogue.recipe(name, changes)
    recipes = [
        catalogue.recipe(name, others | {key: value})
        for key in fields
        for value in _values(catalogue, key, (as_now.base.part, rules.variant))
    ]
    for recipe in (as_in_base, as_now):  # these may have a part whose name a plugin hides
        if recipe not in recipes:
            recipes.append(recipe)
    offered = {_identity(rules)}  # with a short deck, two pairings may come to the same thing
    for recipe in recipes:
        if recipe == as_now:
            yield _choice(recipe, rules, field, is_current=True)
            continue
        with suppress(InputError):  # such as more cells than the deck has cards
            mix = recipe.build()
            if _identity(mix) not in offered and (not recipe.changes or _is_sensible(mix, rules)):
                offered.add(_identity(mix))
                yield _choice(recipe, mix, field, is_current=False)


def _identity(rules: Rules) -> tuple[str, ...]:
    """Like a fingerprint, but functions go by their names, which saves playing several games."""
    tables = tables_of(rules)
    functions = filter(None, (tables.joins, tables.finds, *tables.orders.values()))
    return *table_facts(tables), *(function.policy for function in functions)


def _values(catalogue: Catalogue, field: str, variants: tuple[Variant, ...]) -> list[Any]:
    """The values to try for a field. Those that `variants` have are among them."""
    if field in NAMED_PARTS:
        return [
            each.part.name for each in catalogue.visible(field) if _suits_others(catalogue, each)
        ]
    values = [*dict.fromkeys([*_USUAL_VALUES[field], *(getattr(v, field) for v in variants)])]
    if field == "grid":
        return sorted(values, key=lambda grid: len(grid.cells))
    return sorted(values) if field in ("passes", "turn") else values


def _suits_others(catalogue: Catalogue, provided: Provided) -> bool:
    """Whether a part can be lent to games that it was not written for."""
    kind, part = provided.kind, provided.part
    if kind == "layout":  # one that no variant uses has not been checked, and may hold anything
        return not any(getattr(place, "covered_by", True) for place in part.places)
    games = [each.part for each in catalogue.every("variant") if each.plugin is provided.plugin]
    is_for_own_faces = any(game.faces and getattr(game, kind) == part.name for game in games)
    return not (is_for_own_faces or (kind == "pairing" and part.finds))


def _choice(recipe: Recipe, mix: Rules, field: str, *, is_current: bool) -> Choice:
    part = recipe.parts.get("layout" if field == "grid" else field)
    value = getattr(mix.variant, field)
    label = part_label(part) if part else str(value) if field == "grid" else label_of(field, value)
    detail = rule_in_words(tables_of(mix), summaries_of(mix), field)
    return Choice(capitalised(label), detail, mix.name, is_current)


def _is_sensible(mix: Rules, current: Rules) -> bool:
    """Whether a mix is worth playing. It may share an oddity with the rules in hand."""
    tables = tables_of(mix)
    return _oddities(tables) <= _oddities(tables_of(current)) and not why_never_won(tables)


def _oddities(tables: RuleTables) -> set[str]:
    staying = {card.rank for card, kind in tables.kinds.items() if not tables.can_leave(kind)}
    has_covers, is_small = any(tables.covers), len(tables.covers) < _FEWEST_PLACES_TO_TOUCH
    oddities = {
        "several ranks never leave": len(staying) > 1,
        # Under these two, hardly a deal can be won.
        "sets of cards that are hard to reach": tables.groups
        and (has_covers or not tables.all_touch),
        "few cards, which must also touch": is_small and not tables.all_touch,
    }
    return {oddity for oddity, applies in oddities.items() if applies}
