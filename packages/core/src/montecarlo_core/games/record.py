"""A game as a short text file."""

import os
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import BinaryIO

from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.common.errors import InputError, ParseError, UnknownName
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.common.text import normalised, quoted, read_text, words
from montecarlo_core.notation.seeds import parse_seed
from montecarlo_core.plugins.registry import Registry, find_rules
from montecarlo_core.rules.cards import Card, as_cards, parse_rank
from montecarlo_core.rules.decks import check_position
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, play_numbered, tables_of
from montecarlo_core.rules.shuffle import check_seed

# The fields of each version of the format. A game is written in the oldest one that can hold it,
# so that older releases can read it. Version 2 is for a game that starts in the middle, and 3 for
# a real game that was already under way, of which some cards are known to have gone.
_MIDDLE = ("cells", "stock", "waste", "redeals", "removed-since-deal")
_FIELDS = {
    1: ("variant", "rules", "seed", "deck", "moves"),
    2: ("variant", "rules", *_MIDDLE, "moves"),
    3: ("variant", "rules", *_MIDDLE, "gone", "moves"),
}
_GAP = "--"


@dataclass(frozen=True)
class Record:
    """The rules, the first position and the moves. `str(record)` is the file's text."""

    rules: Rules
    start: Position
    moves: tuple[Move, ...] = ()
    seed: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.rules, Rules):
            raise wrong_type("rules", "Rules", self.rules)
        if not isinstance(self.start, Position):
            raise wrong_type("start", "a Position", self.start)
        moves = (self.moves,) if isinstance(self.moves, str) else tuple(self.moves)
        if not all(isinstance(move, Move) for move in moves):
            moves = self.rules.parse_moves(self.start, " ".join(map(str, moves)), numbered=True)
        object.__setattr__(self, "moves", moves)
        object.__setattr__(self, "seed", None if self.seed is None else check_seed(self.seed))

    @classmethod
    def read(cls, source: str | os.PathLike[str] | BinaryIO, registry: Registry) -> "Record":
        """Read a record from a path or a binary stream, and check every move."""
        return cls.parse(read_text(source, "record"), registry)

    @classmethod
    def parse(cls, text: str, registry: Registry) -> "Record":
        """Read a record from its text, and check every move."""
        if not isinstance(registry, Registry):
            raise wrong_type("registry", "a Registry", registry)
        fields = fields_of(text)
        rules = rules_of(fields, registry)
        start, seed = (
            _opening(rules, fields) if "deck" in fields else (_middle(rules, fields), None)
        )
        return cls(rules, start, rules.parse_moves(start, fields["moves"], numbered=True), seed)

    def positions(self) -> tuple[Position, ...]:
        """The first position, then the one after each move."""
        history = [self.start]
        for number, move in enumerate(self.moves, 1):
            history.append(play_numbered(self.rules, history[-1], move, number))
        return tuple(history)

    def __str__(self) -> str:
        start = self.start
        if is_opening(self.rules, start):
            seed = "none" if self.seed is None else self.seed
            return record_text(self.rules, 1, [seed, (*start.cells, *start.stock), self.moves])
        cells = tuple(card or _GAP for card in start.cells)
        removed = "yes" if start.removed_since_deal else "no"
        values = [cells, start.stock, start.waste, start.redeals, removed, self.moves]
        return record_text(self.rules, 2, values)


def record_text(rules: Rules, version: int, values: Sequence[object]) -> str:
    """A record with these values in the fields that follow the rules."""
    texts = [_wrapped(value) if isinstance(value, tuple) else value for value in values]
    fields = zip(_FIELDS[version], (rules.name, rules.fingerprint, *texts), strict=True)
    lines = [f"{name}: {value}".rstrip() for name, value in fields]
    return "\n".join([f"montecarlo-record {version}", *lines, "end", ""])


def rules_of(fields: dict[str, str], registry: Registry) -> Rules:
    """The rules that a record was played under, even if a plugin now hides their name."""
    if rules := find_rules(registry, fields["variant"], fields["rules"].lower()):
        return rules
    try:
        rules = registry.rules(fields["variant"])
    except UnknownName:
        name = quoted(fields["variant"])
        raise UnknownName(
            Phrase("the game {name} needs a plugin that is not loaded", name=name)
        ) from None
    raise InputError(
        Phrase(
            "the rules of {title} differ from those that the game was played under; "
            "a plugin has changed or is missing",
            title=rules.title,
        )
    )


def is_opening(rules: Rules, position: Position) -> bool:
    """Whether a position is a whole deck, just laid out."""
    played = position.removed_since_deal or position.waste or position.redeals
    return not played and all(position.cells) and position.left == len(rules.variant.deck)


def _check_known(cards: Sequence[str]) -> None:
    """A real game's record may leave cards open, but then it cannot be replayed."""
    if "??" in cards:
        raise InputError("this needs the order of the stock, which the record gives only in part")
    if any(map(parse_rank, cards)):
        raise InputError("this needs every card's suit, but the record gives some by rank alone")


def _opening(rules: Rules, fields: dict[str, str]) -> tuple[Position, int | None]:
    _check_known(cards := words(fields["deck"]))
    start = rules.arrange(cards)
    seed = None if fields["seed"].lower() == "none" else parse_seed(fields["seed"])
    if seed is not None and rules.deal(seed) != start:
        raise ParseError(f"the record's deck is not the deal of its seed, {seed}")
    return start, seed


def _middle(rules: Rules, fields: dict[str, str]) -> Position:
    _check_known([word for part in ("cells", "stock", "waste") for word in words(fields[part])])
    cells = tuple(None if word == _GAP else Card.parse(word) for word in words(fields["cells"]))
    stock, waste = as_cards(fields["stock"]), as_cards(fields["waste"])
    removed, redeals = dealing_of(fields)
    position = Position(cells, stock, removed, waste, redeals, rules.layout, rules.variant.faces)
    check_position(tables_of(rules), position)
    return position


def dealing_of(fields: dict[str, str]) -> tuple[bool, int]:
    """Whether a card has left since the last deal, and how often the waste was turned back."""
    removed, redeals = fields["removed-since-deal"].lower(), fields["redeals"]
    if removed not in ("yes", "no"):
        raise ParseError(f"the record's removed-since-deal is {quoted(removed)}, not yes or no")
    if not re.fullmatch("[0-9]{1,9}", redeals):
        raise ParseError(f"the record's redeals are {quoted(redeals)}, not a number")
    return removed == "yes", int(redeals)


def _wrapped(items: tuple[object, ...]) -> str:
    return "\n  ".join(textwrap.wrap(" ".join(map(str, items)), 72, break_on_hyphens=False))


def fields_of(text: str) -> dict[str, str]:
    lines = [
        (number, content)
        for number, line in enumerate(normalised(text).splitlines(), 1)
        if (content := _content(line))
    ]
    expected = _FIELDS[_version(lines[0][1] if lines else "")]
    ends = [index for index, (_, line) in enumerate(lines) if line.lower() == "end"]
    if not ends:
        raise ParseError("the record is cut off: its last line, 'end', is missing")
    if extra := lines[ends[0] + 1 :]:
        raise ParseError(f"line {extra[0][0]}: there is more text after the record's 'end'")

    fields: dict[str, list[str]] = {}
    current: list[str] | None = None
    for number, line in lines[1 : ends[0]]:
        label, colon, value = line.partition(":")
        name = label.strip().lower()
        if colon and name in expected and name not in fields:
            current = fields[name] = [value]
        elif colon or current is None:
            raise ParseError(f"line {number}: {quoted(label)} is not expected in a record here")
        else:
            current.append(line)
    if missing := [name for name in expected if name not in fields]:
        raise ParseError(f"the record has no '{missing[0]}:' line")
    return {name: " ".join(parts).strip() for name, parts in fields.items()}


def _content(line: str) -> str:
    """A line without its comment or a spreadsheet's empty cells. `#42` is a seed, and is kept."""
    return re.split(r"^\s*#|#(?![0-9])", line, maxsplit=1)[0].strip(" \t,;")


def _version(first_line: str) -> int:
    match = re.fullmatch(r"montecarlo-record ([0-9]{1,9})", " ".join(words(first_line.lower())))
    if not match and first_line and "montecarlo-record".startswith(first_line.lower()):
        raise ParseError("the record is cut off in its first line")
    if not match or not int(match[1]):
        raise ParseError("this is not a record: it does not begin with 'montecarlo-record 1'")
    if int(match[1]) not in _FIELDS:
        raise ParseError(
            f"the record has a newer format ({match[1]}) than this version reads "
            f"({max(_FIELDS)}); upgrade montecarlo-solitaire"
        )
    return int(match[1])
