"""Everything that the plugins provide, by name."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass

from montecarlo_core.common.arguments import described, wrong_type
from montecarlo_core.common.errors import InputError, InvalidRules
from montecarlo_core.common.text import printable
from montecarlo_core.plugins import builtin
from montecarlo_core.plugins.catalogue import Catalogue, Recipe
from montecarlo_core.plugins.collecting import Provided, collect
from montecarlo_core.plugins.hooks import KINDS
from montecarlo_core.plugins.loading import BUILT_IN, Plugin, find_plugins, prints_to_stderr
from montecarlo_core.plugins.mixes import label_of, mix_title, split_mix
from montecarlo_core.plugins.names import folded
from montecarlo_core.rules.goal import why_never_won
from montecarlo_core.rules.grid import Grid
from montecarlo_core.rules.policies import Variant
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.strategies.strategy import Strategy

_log = logging.getLogger("montecarlo")


@dataclass(frozen=True)
class PluginReport:
    """What one plugin gave, as (kind, name), and what went wrong with it.

    `warnings` are about things that still work, such as a name that hides another plugin's.
    """

    name: str
    provides: tuple[tuple[str, str], ...]
    problems: tuple[str, ...]
    warnings: tuple[str, ...] = ()


class Registry:
    """The variants, policies and strategies of the loaded plugins. Get one from `load`.

    >>> Registry.load().rules("Simple Pairs").grid
    Grid(rows=3, cols=3)
    """

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        self._plugins = plugins
        self._catalogue = Catalogue()
        self._default = builtin.DEFAULT_VARIANT
        self._with_functions: dict[str, Rules] = {}
        for provided in collect(plugins):
            self._catalogue.add(provided)
        for provided in self._catalogue.every("variant"):
            # The built-ins are tested, and tabulating them all would slow start-up.
            if provided.plugin.distance != BUILT_IN:
                self._check(provided)

    @classmethod
    def load(
        cls, plugins: Iterable[str | os.PathLike[str] | object] = (), *, installed: bool = True
    ) -> "Registry":
        """Load the built-ins, the installed plugins, and `plugins`: file paths or modules.

        The nearest name wins: one in `plugins`, then an installed one, then a built-in one.
        A plugin that is faulty or hides a name gets one warning on the logger `montecarlo`,
        and the rest still work.
        """
        given = [plugins] if isinstance(plugins, str | os.PathLike) else plugins
        with prints_to_stderr():
            registry = cls(find_plugins(given, installed=installed))
        for plugin in registry._plugins:
            if remarks := plugin.problems + plugin.warnings:
                _log.warning("plugin '%s': %s", plugin.name, "; ".join(remarks))
        return registry

    @property
    def plugins(self) -> tuple[PluginReport, ...]:
        """One report for each plugin: the built-in one, the installed ones, then those given."""
        usable = [each for kind in KINDS for each in self._usable(kind)]
        return tuple(
            PluginReport(
                plugin.name,
                tuple((each.kind, each.part.name) for each in usable if each.plugin is plugin),
                tuple(plugin.problems),
                tuple(plugin.warnings),
            )
            for plugin in self._plugins
        )

    @property
    def variants(self) -> tuple[Variant, ...]:
        """Every variant, the default first."""
        default = folded(self._default)
        variants = [provided.part for provided in self._usable("variant")]
        return tuple(sorted(variants, key=lambda variant: folded(variant.name) != default))

    def only(self, variant: str) -> "Registry":
        """A registry with one variant, which is its default. A mix stands for its variant."""
        narrowed = copy(self)
        narrowed._default = split_mix(variant)[0]
        narrowed._catalogue = self._catalogue.with_one_variant(narrowed._default)
        return narrowed

    def strategy(self, name: str) -> Strategy:
        """A strategy by its name."""
        strategy: Strategy = self._catalogue.named("strategy", name)[0].part
        return strategy

    def rules(
        self,
        variant: str | None = None,
        *,
        adjacency: str | None = None,
        pairing: str | None = None,
        refill: str | None = None,
        grid: Grid | str | None = None,
    ) -> Rules:
        """The rules of a variant (by default the first), with any of its parts replaced.

        A mix is named after its changes, such as `classic+grid=4x5` or `pyramid+turn=3`. Such a
        name works here too.
        """
        if not isinstance(variant, str | None):
            raise wrong_type("variant", "a name", variant)
        name, changes = split_mix(self._default if variant is None else variant)
        replaced = {"adjacency": adjacency, "pairing": pairing, "refill": refill}
        changes |= {kind: part for kind, part in replaced.items() if part}
        if grid:
            changes["grid"] = _as_grid(grid)
        rules = self._catalogue.recipe(name, changes).build()
        rules._registry = self
        if tables_of(rules).has_functions:  # their fingerprint is slow, so they are shared
            return self._with_functions.setdefault(rules.name, rules)
        return rules

    def _usable(self, kind: str) -> list[Provided]:
        return [provided for provided in self._catalogue.visible(kind) if not provided.refusal]

    def _check(self, provided: Provided) -> None:
        """Build a plugin's variant once, to refuse it if it is unsound and to warn if it is odd."""
        variant, plugin = provided.part, provided.plugin
        try:
            _check_part_names(variant)
            rules = next(self._catalogue.recipes(provided, {})).build()
            if tables_of(rules).has_functions:  # one that can never work fails at once
                with prints_to_stderr():
                    rules.moves(rules.deal(1))
        except InputError as error:
            provided.refusal = f"the variant '{variant.name}' is refused: {error}"
            plugin.problems.append(provided.refusal)
            if folded(variant.name) == folded(builtin.DEFAULT_VARIANT):
                self._catalogue.give_way(provided)  # there must always be a default game
            return
        provided.part = rules.variant
        if variant.layout is not None and variant.grid is not Variant.grid:
            plugin.warnings.append(
                f"the variant '{variant.name}' has a layout, so its grid is not used"
            )
        if warning := never_won_warning(rules):
            plugin.warnings.append(warning)


def rules_named(registry: Registry, name: str) -> Iterator[Rules]:
    """All the rules that a stored name may have meant, beginning with those it means today.

    A plugin may have hidden the variant or one of its parts since the name was stored.
    """
    catalogue = registry._catalogue
    base_name, changes = split_mix(name)
    for base in catalogue.named("variant", base_name):
        with suppress(InputError):
            for recipe in catalogue.recipes(base, changes):
                with suppress(InputError):
                    yield recipe.build()


def recipe_of(registry: Registry, name: str) -> Recipe:
    """What the name of a variant or a mix means today."""
    return registry._catalogue.recipe(*split_mix(name))


def title_of(registry: Registry, name: str) -> str:
    """What players call the variant or mix of a stored name, even if its plugin is gone."""
    base = name.partition("+")[0]
    changes: dict[str, object] = {}
    with suppress(InputError):
        base, changes = split_mix(name)
        return recipe_of(registry, name).title
    title = printable(base.replace("-", " ").title())
    return mix_title(title, [printable(label_of(*change)) for change in changes.items()])


def namesakes(rules: Rules) -> Iterator[Rules]:
    """The other rules that have the same name in the registry that gave these."""
    named = rules_named(rules._registry, rules.name) if rules._registry else ()
    return (other for other in named if other.name == rules.name and other != rules)


def find_rules(registry: Registry, name: str, fingerprint: str) -> Rules | None:
    """The rules that were stored under a name and a fingerprint, if they are loaded."""
    with suppress(InputError):
        for rules in rules_named(registry, name):
            if rules.fingerprint == fingerprint:
                return rules
    return None


def catalogue_of(registry: Registry) -> Catalogue:
    """The parts behind a registry, for the core. Not part of the public API."""
    return registry._catalogue


def never_won_warning(rules: Rules) -> str | None:
    why = why_never_won(tables_of(rules))
    return why and f"the variant '{rules.name}' can never be won: {why}"


def _check_part_names(variant: Variant) -> None:
    for part in (variant.adjacency, variant.pairing, variant.refill, variant.layout or ""):
        if not isinstance(part, str):
            raise InvalidRules(f"it must give its parts by name, not as {described(part)}")


def _as_grid(grid: object) -> Grid:
    if not isinstance(grid, Grid | str):
        raise wrong_type("grid", "a Grid, or text such as '4x5'", grid)
    return Grid.parse(grid) if isinstance(grid, str) else grid
