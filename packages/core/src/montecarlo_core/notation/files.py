"""From a file's text to cards."""

import os
from collections.abc import Callable, Sequence
from typing import BinaryIO

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import read_text
from montecarlo_core.notation.from_json import sheet_from_json
from montecarlo_core.notation.from_text import read_lines
from montecarlo_core.notation.lines import split_lines
from montecarlo_core.notation.own_output import find_board
from montecarlo_core.notation.remarks import blaming_a_remark, check_remarks_on_a_whole_deck
from montecarlo_core.notation.sheet import Part, Sheet
from montecarlo_core.notation.spelling import not_a_card, spelling
from montecarlo_core.rules.cards import STANDARD_DECK, Card
from montecarlo_core.rules.decks import check_count, check_entries
from montecarlo_core.rules.layout import drawn_rows
from montecarlo_core.rules.rules import Rules


def read_sheet(text: str, rules_named: Callable[[str | None], Rules]) -> tuple[Sheet, Rules]:
    """What a text says, and its rules. `rules_named` gets the name or title that the text gives."""
    if sheet := sheet_from_json(text):
        return sheet, rules_named(sheet.variant)
    lines, title = find_board(split_lines(text, sheet := Sheet()), sheet)
    sheet.variant, rules = title, rules_named(title)
    rows = [len(row) for row in drawn_rows(rules.layout)]
    read_lines(lines, sheet, rows, len(rules.variant.deck))
    return sheet, rules


def read_deck(
    source: str | os.PathLike[str] | BinaryIO, deck: Sequence[Card] = STANDARD_DECK
) -> tuple[Card, ...]:
    """The cards in a file or binary stream, in order. They must be exactly those of `deck`.

    `RealGame.read` knows the rules too, so it also takes a part of a deck, or ranks alone.
    """
    text = read_text(source, "deck")
    if not (sheet := sheet_from_json(text)):
        lines, _ = find_board(split_lines(text, sheet := Sheet()), sheet)
        read_lines(lines, sheet, (), len(deck))
    check_remarks_on_a_whole_deck(sheet, has_passes=False)
    runs = sorted(sheet.runs, key=lambda run: run.part is Part.STOCK)
    widths = {len(run.cells) for run in runs if run.cells}
    if len(widths) > 1 or any(run.part in (Part.COLUMN, Part.WASTE, Part.GONE) for run in runs):
        raise ParseError("the order of these cards depends on the rules; use RealGame.read")
    entries = [entry for run in runs for entry in run.entries]
    for face, where in entries:
        if not isinstance(face, Card):
            raise not_a_card(spelling(face), where)
    check_entries(entries, deck)
    with blaming_a_remark(sheet):
        check_count(entries, deck)
    return tuple(face for face, _ in entries if isinstance(face, Card))
