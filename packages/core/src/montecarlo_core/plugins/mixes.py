"""The names and titles of mixes: variants with some rules changed, as in `pyramid+turn=3`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from montecarlo_core.common.errors import ParseError, UnknownName
from montecarlo_core.common.phrases import Phrase, joined
from montecarlo_core.common.text import normalised, quoted
from montecarlo_core.plugins.names import folded, suggestion
from montecarlo_core.rules.grid import Grid
from montecarlo_core.rules.rules import Rules

# The fields of Variant that a mix can change, in the order that its name lists them.
FIELDS = (
    "adjacency",
    "pairing",
    "refill",
    "grid",
    "layout",
    "auto_refill",
    "passes",
    "goal",
    "stock",
    "turn",
    "overlap",
    "covered",
    "leftover",
)

_YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False}
_WORDS: dict[str, Mapping[str, object]] = {
    "auto_refill": _YES_OR_NO,
    "overlap": _YES_OR_NO,
    "goal": {"all": "all", "layout": "layout"},
    "stock": {"face-up": "face-up", "face-down": "face-down"},
    "covered": {"face-up": "face-up", "face-down": "face-down"},
}
_LABELS: dict[tuple[str, object], str] = {
    ("auto_refill", True): Phrase.in_context("a house rule", "automatic dealing"),
    ("auto_refill", False): Phrase.in_context("a house rule", "you deal"),
    ("passes", 0): Phrase.in_context("a house rule", "no waste"),
    ("goal", "all"): Phrase.in_context("a house rule", "clear every card"),
    ("goal", "layout"): Phrase.in_context("a house rule", "clear the layout"),
    ("stock", "face-up"): Phrase.in_context("a house rule", "face-up stock"),
    ("stock", "face-down"): Phrase.in_context("a house rule", "face-down stock"),
    ("overlap", True): Phrase.in_context("a house rule", "overlapping pairs"),
    ("overlap", False): Phrase.in_context("a house rule", "no overlapping pairs"),
    ("covered", "face-up"): Phrase.in_context("a house rule", "face-up cards"),
    ("covered", "face-down"): Phrase.in_context("a house rule", "face-down cards"),
}


def split_mix(name: str) -> tuple[str, dict[str, Any]]:
    """The variant that a mix is based on, and the new value of each field that it changes.

    >>> split_mix("pyramid+Turn=3+overlap=yes")
    ('pyramid', {'turn': 3, 'overlap': True})
    """
    base, *changes = name.split("+")
    fields = {folded(field): field for field in FIELDS}
    values = {}
    for change in changes:
        key, _, text = change.partition("=")
        if not (field := fields.get(folded(key))):
            advice = suggestion(key, map(_key, FIELDS))
            raise UnknownName(f"{quoted(change)} changes no rule of a mix; {advice}")
        values[field] = text
    return base, {field: _value(field, text) for field, text in values.items()}


def join_mix(base: str, changes: Mapping[str, object]) -> str:
    """The one name of a mix, whatever the order of its changes."""
    keys = (f"{_key(field)}={_spelling(changes[field])}" for field in FIELDS if field in changes)
    return "+".join([base, *keys])


def label_of(field: str, value: Any) -> str:
    """A field's value in a player's words, such as "face-down stock"."""
    if label := _LABELS.get((field, value)):
        return label
    if field == "passes":
        return Phrase.counted("{count} pass", "{count} passes", count=value)
    if field == "leftover":
        return Phrase.counted("{count} card may stay", "{count} cards may stay", count=value)
    if field == "turn":
        # Translators: how many cards of the stock are turned at a time.
        return Phrase.in_context("a house rule", "turn {number}", number=value)
    if field == "grid":
        return Phrase.in_context("a house rule", "{size} grid", size=value)
    return str(value).replace("-", " ")


def mix_title(title: str, labels: Sequence[str]) -> str:
    if not labels:
        return title
    comma = Phrase.in_context("between the items of a list", ", ")
    # Translators: a game and its house rules, such as "Pyramid (1 pass, turn 3)".
    return Phrase("{game} ({house_rules})", game=title, house_rules=joined(comma, labels))


def base_name(rules: Rules) -> str:
    """The name of the variant that some rules are, or are a mix of."""
    return rules.name.partition("+")[0]


def parts_of(rules: Rules) -> dict[str, object]:
    """The variant that some rules are based on, and all that a mix can change, ready for JSON."""
    variant = rules.variant
    parts = {field: getattr(variant, field) for field in FIELDS}
    return {
        "base": base_name(rules),
        **parts,
        "grid": None if variant.layout else str(variant.grid),
    }


def _key(field: str) -> str:
    return field.replace("_", "-")


def _spelling(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _value(field: str, text: str) -> object:
    if field == "grid":
        return Grid.parse(text)
    if field in ("passes", "turn", "leftover"):
        if not re.fullmatch("[0-9]{1,9}", number := normalised(text).strip()):
            raise ParseError(f"{field} takes a whole number, as in {field}=3, not {quoted(text)}")
        return int(number)
    if field not in _WORDS:
        return text
    for word, value in _WORDS[field].items():
        if folded(word) == folded(text):
            return value
    first, second, *_ = _WORDS[field]
    raise ParseError(f"{_key(field)} is {first} or {second}, not {quoted(text)}")
