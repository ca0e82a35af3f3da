"""Read a JSON list of cards, or an object such as `montecarlo deal --format json` prints."""

import json
import re
from collections.abc import Iterator

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import quoted
from montecarlo_core.notation.sheet import Part, Run, Sheet
from montecarlo_core.notation.spelling import card_words, face_of, not_a_card
from montecarlo_core.rules.decks import Blank, WrittenCard
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.tables import MAX_CARDS

_PARTS = {
    **dict.fromkeys(("cards", "deck"), Part.UNLABELLED),
    **dict.fromkeys(("grid", "layout", "tableau", "cells"), Part.LAYOUT),
    **dict.fromkeys(("stock", "talon"), Part.STOCK),
    "waste": Part.WASTE,
    "gone": Part.GONE,
}
_MOST_ITEMS = 26 * 99  # a grid with every cell that has a name


def sheet_from_json(text: str) -> Sheet | None:
    """None if the text is not JSON. A list in another language's syntax is read as text."""
    text = re.sub(r"(?m)^[ \t]*(?:#|//).*", "", text)
    if not re.match(r"\s*[\[{]", text):
        return None
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        if re.match(r'\s*\{\s*"', text):
            raise ParseError(f"the deck is not valid JSON: {quoted(error, 100)}") from None
        return None
    if isinstance(value, list):
        return Sheet(list(_runs(value, Part.UNLABELLED, "the list", False)))
    facts = {key.strip().lower(): item for key, item in value.items()}
    if not facts.keys() & _PARTS.keys():
        advice = "; give its seed instead" if facts.get("seed") is not None else ""
        raise ParseError(f"the JSON has no cards under 'grid', 'stock' or 'deck'{advice}")
    sheet = Sheet(is_our_json="left" in facts)
    for key, part in _PARTS.items():
        size = re.fullmatch(r"([0-9]{1,3})(?:\.0| cards?)?", str(facts.get(key)))
        if size and part in (Part.STOCK, Part.WASTE):
            sheet.sizes[part] = int(size[1])
        elif facts.get(key) is not None:
            sheet.runs += _runs(facts[key], part, f"'{key}'", sheet.is_our_json)
            if facts[key] == [] and part is Part.STOCK:
                sheet.sizes[part] = 0
    variant, left, redeals, legal = map(facts.get, ("variant", "left", "redeals", "legal"))
    sheet.variant = variant if isinstance(variant, str) else None
    sheet.left = left if isinstance(left, int) else None
    sheet.redeals = redeals if isinstance(redeals, int) else None
    if (number := facts.get("pass")) is not None:
        if not isinstance(number, int):
            raise ParseError(f"'pass' must be a number, not {quoted(json.dumps(number))}")
        sheet.redeals = number - 1
    sheet.may_deal = "deal" in legal if isinstance(legal, list) else None
    return sheet


def _runs(value: object, part: Part, name: str, is_ours: bool) -> Iterator[Run]:
    items = value if isinstance(value, list) else [value]
    rows = [item for item in items if isinstance(item, list)]
    if len(items) + sum(map(len, rows)) > _MOST_ITEMS:
        raise ParseError(f"{name}: a deck has at most {MAX_CARDS} cards")
    if len({len(card_words(item)) for item in items if isinstance(item, str)}) >= 3:
        rows = [item if isinstance(item, list) else [item] for item in items]  # a string a row
    if len(rows) < len(items):
        yield Run(part, _entries(items, name))
        return
    for row, cards in enumerate(rows):
        where = f"row {row + 1} of {name}"
        if is_ours and part is Part.LAYOUT:  # rows go by the cells' names, and null is no card
            cells = tuple(Cell(row, col) for col, card in enumerate(cards) if card is not None)
            yield Run(part, _entries([card for card in cards if card is not None], where), cells)
        else:
            yield Run(part, _entries(cards, where))


def _entries(items: list[object], name: str) -> list[WrittenCard]:
    entries = []
    for number, item in enumerate(items, 1):
        where = f"item {number} of {name}"
        if isinstance(item, dict) and "rank" in item:
            item = f"{item['rank']} {item.get('suit') or ''}"
        if not isinstance(item, str | int | None):
            raise not_a_card(json.dumps(item), where)
        for word in [Blank.UNKNOWN.value] if item is None else card_words(str(item)):
            if (face := face_of(word)) is None:
                raise not_a_card(word, where)
            entries.append(WrittenCard(face, where))
    return entries
