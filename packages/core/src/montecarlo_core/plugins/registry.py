"""Everything that the plugins provide, by name."""

import logging
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from montecarlo_core.common.arguments import described, wrong_type
from montecarlo_core.common.errors import InputError, InvalidRules, UnknownName
from montecarlo_core.common.text import printable, quoted
from montecarlo_core.plugins import builtin
from montecarlo_core.plugins.hooks import HOOKS, Part
from montecarlo_core.plugins.loading import Source, collect, file_source, installed_sources
from montecarlo_core.plugins.mixes import FIELDS, join_mix, phrase, split_mix
from montecarlo_core.plugins.names import NAME_RULE, folded, is_valid, suggestion
from montecarlo_core.rules.grid import Grid
from montecarlo_core.rules.layout import Layout
from montecarlo_core.rules.policies import Adjacency, Pairing, Refill, Variant
from montecarlo_core.rules.rules import Rules
from montecarlo_core.strategies.strategy import Strategy

P = TypeVar("P", bound=Part)

_BUILT_IN = "built-in"
_REDIRECTING = threading.RLock()
_log = logging.getLogger("montecarlo")


@dataclass(frozen=True)
class PluginReport:
    """What one plugin gave, as (kind, name), and what went wrong with it."""

    name: str
    provides: tuple[tuple[str, str], ...]
    problems: tuple[str, ...]


class _Entry(NamedTuple):
    part: Part
    plugin: int


class Registry:
    """The variants, policies and strategies of the loaded plugins. Get one from `load`.

    >>> Registry.load().rules("Simple Pairs").grid
    Grid(rows=3, cols=3)
    """

    def __init__(self, sources: Iterable[Source]) -> None:
        self._entries: dict[type, dict[str, _Entry]] = {kind: {} for kind in HOOKS.values()}
        self._refused: dict[str, str] = {}
        self._plugin_names: list[str] = []
        self._problems: list[list[str]] = []
        for plugin, (name, load) in enumerate(sources):
            self._plugin_names.append(printable(name))
            self._problems.append([])
            for part in collect(load, self._problems[plugin]):
                self._add(part, plugin)
        self._drop_unsound_variants()

    @classmethod
    def load(
        cls, plugins: Iterable[str | os.PathLike[str] | object] = (), *, installed: bool = True
    ) -> "Registry":
        """Load the built-ins, the installed plugins, then `plugins`: file paths or modules.

        A faulty plugin gets one warning on the logger `montecarlo`, and the rest still work.
        """
        sources: list[Source] = [(_BUILT_IN, lambda: builtin)]
        sources += installed_sources() if installed else []
        sources += map(_source_of, [plugins] if isinstance(plugins, str | os.PathLike) else plugins)
        with _prints_to_stderr():
            registry = cls(sources)
        for report in registry.plugins:
            if report.problems:
                _log.warning("plugin '%s': %s", report.name, "; ".join(report.problems))
        return registry

    @property
    def plugins(self) -> tuple[PluginReport, ...]:
        """One report for each plugin, the built-in one first."""
        return tuple(
            PluginReport(name, self._provided_by(plugin), tuple(self._problems[plugin]))
            for plugin, name in enumerate(self._plugin_names)
        )

    @property
    def variants(self) -> tuple[Variant, ...]:
        """Every variant, the default first."""
        return tuple(cast(Variant, entry.part) for entry in self._entries[Variant].values())

    def strategy(self, name: str) -> Strategy:
        """A strategy by its name."""
        return self._find(Strategy, name)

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

        A mix is named after its changes, such as `classic+grid=4x5`. That name works here too.
        """
        name = builtin.DEFAULT_VARIANT if variant is None else _checked_name(Variant, variant)
        base_name, changes = split_mix(name)
        if folded(base_name) in self._refused:
            raise InvalidRules(self._refused[folded(base_name)])
        base = self._find(Variant, base_name)
        policies = (
            self._find(Adjacency, adjacency or changes.get("adjacency", base.adjacency)),
            self._find(Pairing, pairing or changes.get("pairing", base.pairing)),
            self._find(Refill, refill or changes.get("refill", base.refill)),
        )
        differences: dict[str, Any] = {
            _kind(policy): policy.name
            for policy in policies
            if folded(policy.name) != folded(getattr(base, _kind(policy)))
        }
        layout = None
        if (grid := grid or changes.get("grid")) is not None:
            grid = _as_grid(grid)
            if grid != base.grid or base.layout is not None:
                differences["grid"] = grid
        elif (layout_name := changes.get("layout", base.layout)) is not None:
            layout = self._find(Layout, layout_name)
            if folded(layout.name) != folded(base.layout or ""):
                differences["layout"] = layout.name
        for field in FIELDS[5:]:
            if changes.get(field, getattr(base, field)) != getattr(base, field):
                differences[field] = changes[field]
        mix = replace(base, **differences | {"layout": layout.name if layout else None})
        if differences:
            notes = ", ".join(phrase(*change) for change in differences.items())
            name, title = join_mix(base.name, differences), f"{base.title} ({notes})"
            mix = replace(mix, name=name, title=title, summary="")
        with _prints_to_stderr():
            return Rules(mix, *policies, layout)

    def _find(self, kind: type[P], name: str) -> P:
        entries = self._entries[kind]
        if entry := entries.get(folded(_checked_name(kind, name))):
            return cast(P, entry.part)
        advice = suggestion(name, (entry.part.name for entry in entries.values()))
        raise UnknownName(f"there is no {kind.__name__.lower()} {quoted(name)}; {advice}")

    def _add(self, part: Part, plugin: int) -> None:
        entries = next(entries for kind, entries in self._entries.items() if isinstance(part, kind))
        what = f"the {_kind(part)} name {quoted(part.name)}"
        if not is_valid(part.name):
            self._problems[plugin].append(f"{what} is not allowed: a name has {NAME_RULE}")
        elif taken := entries.get(folded(part.name)):
            owner = self._plugin_names[taken.plugin]
            self._problems[plugin].append(f"{what} is already in use, by '{owner}'")
        else:
            entries[folded(part.name)] = _Entry(part, plugin)

    def _drop_unsound_variants(self) -> None:
        variants = self._entries[Variant]
        for key, entry in list(variants.items()):
            if entry.plugin == 0:
                continue  # the built-ins are tested, and tabulating them all would slow start-up
            try:
                variants[key] = entry._replace(part=self._checked(cast(Variant, entry.part)))
            except InputError as error:
                del variants[key]
                self._refused[key] = f"the variant '{entry.part.name}' is refused: {error}"
                self._problems[entry.plugin].append(self._refused[key])

    def _checked(self, variant: Variant) -> Variant:
        for part in (variant.adjacency, variant.pairing, variant.refill, variant.layout or ""):
            if not isinstance(part, str):
                raise InvalidRules(f"it must give its parts by name, not as {described(part)}")
        return self.rules(variant.name).variant

    def _provided_by(self, plugin: int) -> tuple[tuple[str, str], ...]:
        return tuple(
            (_kind(entry.part), entry.part.name)
            for entries in self._entries.values()
            for entry in entries.values()
            if entry.plugin == plugin
        )


@contextmanager
def _prints_to_stderr() -> Iterator[None]:
    """A plugin's print() must not end up among results.

    The lock keeps two threads from restoring each other's streams.
    """
    with _REDIRECTING, redirect_stdout(sys.stderr):
        yield


def _kind(part: Part) -> str:
    return next(kind for kind in HOOKS.values() if isinstance(part, kind)).__name__.lower()


def _checked_name(kind: type, name: object) -> str:
    if not isinstance(name, str):
        raise wrong_type(kind.__name__.lower(), "a name", name)
    return name


def _as_grid(grid: object) -> Grid:
    if not isinstance(grid, Grid | str):
        raise wrong_type("grid", "a Grid, or text such as '4x5'", grid)
    return Grid.parse(grid) if isinstance(grid, str) else grid


def _source_of(plugin: object) -> Source:
    if isinstance(plugin, str | os.PathLike):
        return file_source(Path(plugin))
    return getattr(plugin, "__name__", type(plugin).__name__), lambda: plugin
