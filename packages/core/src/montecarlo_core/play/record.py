"""A game as a short text file."""

import os
import re
import textwrap
from dataclasses import dataclass
from typing import BinaryIO

from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.errors import InputError, ParseError, UnknownName
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, play_numbered
from montecarlo_core.rules.shuffle import parse_seed
from montecarlo_core.rules.text import plain, quoted, read_text, words

RECORD_VERSION = 1
_FIELDS = ("variant", "rules", "seed", "deck", "moves")


@dataclass(frozen=True)
class Record:
    """The rules, the opening position and the moves. `str(record)` is the file's text."""

    rules: Rules
    start: Position
    moves: tuple[Move, ...] = ()
    seed: int | None = None

    @classmethod
    def read(cls, source: str | os.PathLike[str] | BinaryIO, registry: Registry) -> "Record":
        """Read a record from a path or a binary stream, and check every move."""
        return cls.parse(read_text(source, "record"), registry)

    @classmethod
    def parse(cls, text: str, registry: Registry) -> "Record":
        """Read a record from its text, and check every move."""
        fields = _fields(text)
        try:
            rules = registry.rules(fields["variant"])
        except UnknownName as error:
            raise UnknownName(f"the record needs a plugin that is not loaded: {error}") from None
        if fields["rules"].lower() != rules.fingerprint:
            raise InputError(
                f"the rules of '{rules.name}' differ from those that the record was played "
                f"under (now {rules.fingerprint}, then {quoted(fields['rules'])})"
            )
        start = rules.arrange(map(Card.parse, words(fields["deck"])))
        seed = None if fields["seed"].lower() == "none" else parse_seed(fields["seed"])
        if seed is not None and rules.deal(seed) != start:
            raise ParseError(f"the record's deck is not the deal of its seed, {seed}")
        record = cls(rules, start, Move.parse_all(fields["moves"]), seed)
        record.positions()
        return record

    def positions(self) -> tuple[Position, ...]:
        """The opening position, then the one after each move."""
        history = [self.start]
        for number, move in enumerate(self.moves, 1):
            history.append(play_numbered(self.rules, history[-1], move, number))
        return tuple(history)

    def __str__(self) -> str:
        values = (
            self.rules.name,
            self.rules.fingerprint,
            "none" if self.seed is None else self.seed,
            _wrapped((*self.start.cells, *self.start.stock)),
            _wrapped(self.moves),
        )
        fields = [f"{name}: {value}".rstrip() for name, value in zip(_FIELDS, values, strict=True)]
        return "\n".join([f"montecarlo-record {RECORD_VERSION}", *fields, "end", ""])


def _wrapped(items: tuple[object, ...]) -> str:
    return "\n  ".join(textwrap.wrap(" ".join(map(str, items)), 72, break_on_hyphens=False))


def _fields(text: str) -> dict[str, str]:
    lines = [
        (number, content)
        for number, line in enumerate(plain(text).splitlines(), 1)
        if (content := _content(line))
    ]
    _check_version(lines[0][1] if lines else "")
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
        if colon and name in _FIELDS and name not in fields:
            current = fields[name] = [value]
        elif colon or current is None:
            raise ParseError(f"line {number}: {quoted(label)} is not expected in a record here")
        else:
            current.append(line)
    if missing := [name for name in _FIELDS if name not in fields]:
        raise ParseError(f"the record has no '{missing[0]}:' line")
    return {name: " ".join(parts).strip() for name, parts in fields.items()}


def _content(line: str) -> str:
    """A line without its comment or a spreadsheet's empty cells. In `#42`, the # is no comment."""
    return re.split(r"^\s*#|#(?![0-9])", line, maxsplit=1)[0].strip(" \t,;")


def _check_version(first_line: str) -> None:
    match = re.fullmatch(r"montecarlo-record ([0-9]{1,9})", " ".join(words(first_line.lower())))
    if not match and first_line and "montecarlo-record".startswith(first_line.lower()):
        raise ParseError("the record is cut off in its first line")
    if not match or not int(match[1]):
        raise ParseError("this is not a record: it does not begin with 'montecarlo-record 1'")
    if int(match[1]) > RECORD_VERSION:
        raise ParseError(
            f"the record has a newer format ({match[1]}) than this version reads "
            f"({RECORD_VERSION}); upgrade montecarlo-solitaire"
        )
