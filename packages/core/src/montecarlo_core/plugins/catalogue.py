"""All that the plugins gave, by kind and name. Several parts may share a name."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.common.errors import InvalidRules, UnknownName
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.common.text import quoted
from montecarlo_core.plugins import builtin
from montecarlo_core.plugins.collecting import Provided
from montecarlo_core.plugins.hooks import KINDS
from montecarlo_core.plugins.loading import BUILT_IN, Plugin, prints_to_stderr
from montecarlo_core.plugins.mixes import FIELDS, join_mix, label_of, mix_title
from montecarlo_core.plugins.names import NAME_RULE, folded, is_valid, suggestion
from montecarlo_core.rules.rules import Rules

NAMED_PARTS = ("adjacency", "pairing", "refill", "layout")  # a variant gives these by name


def part_label(provided: Provided) -> str:
    """What players call a policy or a layout, such as "make 13"."""
    is_built_in = provided.plugin.distance == BUILT_IN
    labels = builtin.LABELS[provided.kind] if is_built_in else {}
    return labels.get(provided.part.name) or label_of(provided.kind, provided.part.name)


class Recipe(NamedTuple):
    """One meaning of a variant's or a mix's name."""

    base: Provided
    parts: dict[str, Provided]  # by kind; with no layout, the game is played on its grid
    changes: dict[str, Any]  # the fields in which it differs from the base

    @property
    def title(self) -> str:
        parts, changes = self.parts, self.changes
        labels = [
            part_label(parts[field]) if field in parts else label_of(field, changes[field])
            for field in FIELDS
            if field in changes
        ]
        return mix_title(self.base.part.title, labels)

    def build(self) -> Rules:
        parts = {kind: provided.part for kind, provided in self.parts.items()}
        variant = replace(self.base.part, **self.changes)
        if "layout" not in parts:
            variant = replace(variant, layout=None)
        if self.changes:
            name = join_mix(variant.name, self.changes)
            variant = replace(variant, name=name, title=self.title, summary="")
        with prints_to_stderr():
            return Rules(variant, **parts)


class Catalogue:
    def __init__(self) -> None:
        self._by_kind: dict[str, dict[str, list[Provided]]] = {kind: {} for kind in KINDS}

    def add(self, new: Provided) -> None:
        """Add a part behind those of its name that were added before."""
        kind, part, plugin = new.kind, new.part, new.plugin
        what = f"the {kind} name {quoted(part.name)}"
        if not is_valid(part.name):
            plugin.problems.append(f"{what} is not allowed: a name has {NAME_RULE}")
            return
        namesakes = self._by_kind[kind].setdefault(folded(part.name), [])
        if any(provided.plugin is plugin for provided in namesakes):
            plugin.problems.append(f"{what} is already in use, by '{plugin.name}'")
            return
        if namesakes:
            whose = (
                "the built-in one" if plugin.distance == BUILT_IN else f"that of '{plugin.name}'"
            )
            nearest = namesakes[0]
            nearest.plugin.warnings.append(f"its {kind} '{nearest.part.name}' hides {whose}")
        namesakes.append(new)

    def with_one_variant(self, name: str) -> "Catalogue":
        copy = Catalogue()
        copy._by_kind = self._by_kind | {"variant": {folded(name): self.named("variant", name)}}
        return copy

    def give_way(self, provided: Provided) -> None:
        """Drop a part, if there is another of its name to take its place."""
        namesakes = self._by_kind[provided.kind][folded(provided.part.name)]
        if len(namesakes) > 1:
            namesakes.remove(provided)

    def every(self, kind: str) -> list[Provided]:
        """The parts of a kind, hidden ones too."""
        return [provided for namesakes in self._by_kind[kind].values() for provided in namesakes]

    def visible(self, kind: str) -> list[Provided]:
        """The parts that their names lead to, the built-in ones first."""
        nearest = [namesakes[0] for namesakes in self._by_kind[kind].values()]
        return sorted(nearest, key=lambda provided: -provided.plugin.distance)

    def named(self, kind: str, name: object, home: Plugin | None = None) -> list[Provided]:
        """The parts with a name: that of the plugin `home`, then the others, nearest first."""
        if not isinstance(name, str):
            raise wrong_type(kind, "a name", name)
        if namesakes := self._by_kind[kind].get(folded(name)):
            return sorted(namesakes, key=lambda provided: provided.plugin is not home)
        known = (provided.part.name for provided in self.visible(kind) if not provided.refusal)
        values = {"name": quoted(name), "advice": suggestion(name, known)}
        if kind == "variant":
            raise UnknownName(Phrase("there is no variant {name}; {advice}", **values))
        raise UnknownName("there is no {} {name}; {advice}".format(kind, **values))

    def recipe(self, variant: str, changes: Mapping[str, Any]) -> Recipe:
        """What a variant's name, with some fields changed, means today."""
        return next(self.recipes(self.named("variant", variant)[0], changes))

    def recipes(self, base: Provided, changes: Mapping[str, Any]) -> Iterator[Recipe]:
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
        for chosen in product(*options.values()):
            parts = dict(zip(options, chosen, strict=True))
            replaced = {
                kind: provided.part.name
                for kind, provided in parts.items()
                if kind in asked and [provided] != own.get(kind, [])[:1]
            }
            yield Recipe(base, parts, replaced | settings)
