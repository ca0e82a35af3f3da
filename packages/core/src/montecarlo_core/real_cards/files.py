"""Read a real game from a file of any kind, and write it as a record with unknown cards."""

import logging
import re
from typing import NamedTuple

from montecarlo_core.common.errors import InputError, ParseError
from montecarlo_core.common.phrases import series
from montecarlo_core.common.text import normalised, quoted
from montecarlo_core.games.record import (
    Record,
    dealing_of,
    fields_of,
    is_opening,
    record_text,
    rules_of,
)
from montecarlo_core.notation.files import read_sheet
from montecarlo_core.notation.sheet import PILES, Sheet
from montecarlo_core.notation.spelling import card_words, face_of, spelling
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.real_cards.checks import check_faces, check_reachable
from montecarlo_core.real_cards.from_sheet import start_of_sheet
from montecarlo_core.real_cards.start import Start
from montecarlo_core.rules.decks import Blank, WrittenCard, check_count
from montecarlo_core.rules.layout import drawn_rows
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.rules import Rules

_log = logging.getLogger("montecarlo")


class Reading(NamedTuple):
    rules: Rules
    start: Start
    moves: str = ""


def read_game(text: str, registry: Registry, asked: Rules | None) -> Reading:
    """Without `asked`, the rules are those that the text names, or else the default."""
    if not re.search(r"(?im)^[ \t]*montecarlo-record\b", normalised(text[:2000])):
        sheet, rules = read_sheet(text, lambda name: asked or _rules_named(name, registry))
        if not (asked or sheet.variant):
            _check_shape(sheet, rules, registry)
        start = start_of_sheet(sheet, rules)
        _log.info("note: read as %s", start.in_words(rules))
        return Reading(rules, start)
    fields = fields_of(text)
    rules = rules_of(fields, registry)
    if asked is not None and asked != rules:
        raise InputError(f"the file is a game of '{rules.name}', not of '{asked.name}'")
    if "gone" in fields:
        start = _under_way(fields, rules)
    elif "deck" in fields and fields["seed"].lower() == "none":
        entries = _entries(fields, "deck")
        check_faces(rules, entries)
        check_count(entries, rules.variant.deck)
        start = Start.opening(rules, [entry.face for entry in entries])
    else:
        start = _whole(Record.parse(text, registry))
    return Reading(rules, start, fields["moves"])


def game_text(rules: Rules, start: Start, moves: tuple[Move, ...]) -> str:
    """The text that `read_game` reads back, in the oldest format of record that can hold it."""
    cells, waste, stock, gone = start.split([spelling(face) for face in start.faces])
    if not start.under_way:
        seed = "none" if start.seed is None else start.seed
        return record_text(rules, 1, [seed, cells + stock, moves])
    values = [cells, stock, waste, start.redeals, "yes" if start.removed_since_deal else "no"]
    if any(isinstance(face, int) or face is Blank.UNKNOWN for face in start.faces) or gone:
        return record_text(rules, 3, [*values, gone, moves])
    return record_text(rules, 2, [*values, moves])


def _rules_named(name: str | None, registry: Registry) -> Rules:
    """Our JSON gives the name of its game, and a board that we drew gives the title."""
    titled = [variant.name for variant in registry.variants if variant.title == name]
    if len(titled) > 1:
        raise InputError(f"several games are called {quoted(name, 80)}; name one with --variant")
    try:
        return registry.rules(titled[0] if titled else name)
    except InputError as error:
        raise InputError(f"{error}; name the file's game with --variant") from None


def _check_shape(sheet: Sheet, assumed: Rules, registry: Registry) -> None:
    """Refuse to deal the rows of a pyramid, say, into a grid, where no game was named."""
    shape = [len(run.entries) for run in sheet.runs if run.part not in PILES]

    def fits(rules: Rules) -> bool:
        rows = [len(row) for row in drawn_rows(rules.layout)]
        has_room = len(rules.variant.deck) > sum(rows) or len(shape) == len(sheet.runs)
        return has_room and shape[: len(rows)] == rows[: len(shape)]

    if len(set(shape[:3])) == 3 and not fits(assumed):
        names = [each.name for each in registry.variants if fits(registry.rules(each.name))]
        if names:
            options = series((f"--variant {name}" for name in names), "or")
            raise InputError(f"these rows are not those of {assumed.title}; add {options}")


def _whole(record: Record) -> Start:
    position = record.start
    return Start(
        tuple(card or Blank.GAP for card in position.cells),
        position.stock,
        position.waste,
        redeals=position.redeals,
        removed_since_deal=position.removed_since_deal,
        under_way=not is_opening(record.rules, position),
        seed=record.seed,
    )


def _under_way(fields: dict[str, str], rules: Rules) -> Start:
    parts = [_entries(fields, name) for name in ("cells", "stock", "waste", "gone")]
    if len(parts[0]) != len(rules.layout.places):
        raise ParseError(f"there are {len(parts[0])} cells, not {len(rules.layout.places)}")
    check_faces(rules, [entry for part in parts for entry in part])
    cells, stock, waste, gone = (tuple(entry.face for entry in part) for part in parts)
    removed, redeals = dealing_of(fields)
    gone = tuple(face for face in gone if face is not Blank.UNKNOWN)
    start = Start(cells, stock, waste, gone, redeals, removed, under_way=True)
    check_reachable(rules, start)
    return start


def _entries(fields: dict[str, str], name: str) -> list[WrittenCard]:
    entries = []
    for number, word in enumerate(card_words(fields[name]), 1):
        where = f"card {number} of the {name}"
        if (face := face_of(word)) is None or (face is Blank.GAP and name != "cells"):
            raise ParseError(f"{where}: {quoted(word)} is not a card")
        entries.append(WrittenCard(face, where))
    return entries
