"""All that the plugins gave, by kind and name. Several parts may share a name."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.common.errors import InvalidRules, UnknownName
from montecarlo_core.common.text import quoted
from montecarlo_core.plugins import builtin
from montecarlo_core.plugins.hooks import HOOKS, Part
from montecarlo_core.plugins.loading import BUILT_IN, Plugin, prints_to_stderr
from montecarlo_core.plugins.mixes import FIELDS, join_mix, phrase
from montecarlo_core.plugins.names import NAME_RULE, folded, is_valid, suggestion
from montecarlo_core.rules.rules import Rules

KINDS = {part_type.__name__.lower(): part_type for part_type in HOOKS.values()}
NAMED_PARTS = ("adjacency", "pairing", "refill", "layout")  # a variant gives these by name


@dataclass(eq=False)
class Entry:
    """A part, such as a pairing or a variant, and the plugin that gave it."""

    kind: str
    part: Any
    plugin: Plugin
    refusal: str = ""  # why a variant cannot be played

    @property
    def label(self) -> str:
        """What players call it, such as "make 13"."""
        labels = builtin.LABELS.get(self.kind, {}) if self.plugin.distance == BUILT_IN else {}
        return labels.get(self.part.name) or phrase(self.kind, self.part.name.replace("-", " "))


class Recipe(NamedTuple):
    """One meaning of a variant's or a mix's name."""

    base: Entry
    parts: dict[str, Entry]  # by kind; with no layout, the game is played on its grid
    changes: dict[str, Any]  # the fields in which it differs from the base

    def build(self) -> Rules:
        parts = {kind: entry.part for kind, entry in self.parts.items()}
        variant = replace(self.base.part, **self.changes)
        if "layout" not in parts:
            variant = replace(variant, layout=None)
        if self.changes:
            notes = ", ".join(
                self.parts[field].label if field in parts else phrase(field, self.changes[field])
                for field in FIELDS
                if field in self.changes
            )
            name = join_mix(variant.name, self.changes)
            variant = replace(variant, name=name, title=f"{variant.title} ({notes})", summary="")
        with prints_to_stderr():
            return Rules(variant, **parts)


class Catalogue:
    def __init__(self) -> None:
        self._entries: dict[str, dict[str, list[Entry]]] = {kind: {} for kind in KINDS}

    def add(self, part: Part, plugin: Plugin) -> None:
        """Add a part behind those of its name that were added before."""
        kind = next(kind for kind, part_type in KINDS.items() if isinstance(part, part_type))
        what = f"the {kind} name {quoted(part.name)}"
        if not is_valid(part.name):
            plugin.problems.append(f"{what} is not allowed: a name has {NAME_RULE}")
            return
        namesakes = self._entries[kind].setdefault(folded(part.name), [])
        if any(entry.plugin is plugin for entry in namesakes):
            plugin.problems.append(f"{what} is already in use, by '{plugin.name}'")
            return
        if namesakes:
            whose = (
                "the built-in one" if plugin.distance == BUILT_IN else f"that of '{plugin.name}'"
            )
            nearest = namesakes[0]
            nearest.plugin.warnings.append(f"its {kind} '{nearest.part.name}' hides {whose}")
        namesakes.append(Entry(kind, part, plugin))

    def give_way(self, entry: Entry) -> None:
        """Drop an entry, if there is another of its name to take its place."""
        namesakes = self._entries[entry.kind][folded(entry.part.name)]
        if len(namesakes) > 1:
            namesakes.remove(entry)

    def every(self, kind: str) -> list[Entry]:
        """The entries of a kind, hidden ones too."""
        return [entry for namesakes in self._entries[kind].values() for entry in namesakes]

    def visible(self, kind: str) -> list[Entry]:
        """The entries that their names lead to, the built-in ones first."""
        nearest = [namesakes[0] for namesakes in self._entries[kind].values()]
        return sorted(nearest, key=lambda entry: -entry.plugin.distance)

    def named(self, kind: str, name: object, home: Plugin | None = None) -> list[Entry]:
        """The entries with a name: that of the plugin `home`, then the others, nearest first."""
        if not isinstance(name, str):
            raise wrong_type(kind, "a name", name)
        if namesakes := self._entries[kind].get(folded(name)):
            return sorted(namesakes, key=lambda entry: entry.plugin is not home)
        known = (entry.part.name for entry in self.visible(kind) if not entry.refusal)
        raise UnknownName(f"there is no {kind} {quoted(name)}; {suggestion(name, known)}")

    def recipes(self, base: Entry, changes: Mapping[str, Any]) -> Iterator[Recipe]:
        """A variant with some fields changed, once for each meaning of its parts' names.

        The first is what the names mean today: the variant's own parts come from its own plugin
        if that has them, and those named in `changes` from the nearest.
        """
        if base.refusal:
            raise InvalidRules(base.refusal)
        variant = base.part
        own = {
            kind: self.named(kind, name, base.plugin)
            for kind in NAMED_PARTS
            if (name := getattr(variant, kind)) is not None
        }
        asked = {kind: self.named(kind, changes[kind]) for kind in NAMED_PARTS if kind in changes}
        settings = {
            field: value
            for field, value in changes.items()
            if field not in NAMED_PARTS and value != getattr(variant, field)
        }
        options = own | asked
        if "grid" in changes:  # a grid replaces any layout
            options.pop("layout", None)
            settings |= {"grid": changes["grid"]} if "layout" in own else {}
        for entries in product(*options.values()):
            parts = dict(zip(options, entries, strict=True))
            replaced = {
                kind: entry.part.name
                for kind, entry in parts.items()
                if kind in asked and [entry] != own.get(kind, [])[:1]
            }
            yield Recipe(base, parts, replaced | settings)
