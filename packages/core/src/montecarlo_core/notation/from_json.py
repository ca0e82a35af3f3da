"""Read a JSON list of cards, or an object such as `montecarlo deal --format json` prints."""

import json
import re
from collections.abc import Iterator

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import quoted
from montecarlo_core.notation.sheet import Part, Remark, Run, Sheet
from montecarlo_core.notation.spelling import Spelling, card_words, face_of, not_a_card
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
_OTHER_KEYS = {"variant", "seed", "legal", "status", "left", "redeals", "pass", "face_down"}
_LONGEST_DECK = 100 * MAX_CARDS  # characters
_MOST_ITEMS = 26 * 99  # a grid with every cell that has a name


def sheet_from_json(text: str) -> Sheet | None:
    """None if the text is not JSON. A list in another language's syntax is read as text."""
    text = re.sub(r"(?m)^[ \t]*(?:#|//).*", "", text)
    if not re.match(r"\s*[\[{]", text):
        return None
    try:
        value = json.loads(text, object_pairs_hook=_object)
    except ParseError:
        raise
    except (ValueError, RecursionError) as error:
        if re.match(r'\s*\{\s*"[^"]*"\s*:', text):
            raise ParseError(f"the deck is not valid JSON: {quoted(error, 100)}") from None
        return None
    facts = {"cards": value} if isinstance(value, list) else value
    if not facts.keys() & _PARTS.keys():
        advice = "; give its seed instead" if facts.get("seed") is not None else ""
        raise ParseError(f"the JSON has no cards under 'grid', 'stock' or 'deck'{advice}")
    sheet = Sheet(is_our_json="left" in facts)
    written = json.dumps([facts.get(key) for key in _PARTS], ensure_ascii=False)
    spelling = Spelling.of([card_words(written[:_LONGEST_DECK])])
    for key, part in _PARTS.items():
        if (item := facts.get(key)) is None:
            continue
        size = re.fullmatch(r"([0-9]{1,3})(?:\.0| cards?)?", "0" if item == [] else str(item))
        if size and part in (Part.STOCK, Part.WASTE):
            sheet.note(part.value, int(size[1]), f"'{key}'")
        elif any(run.part is part for run in sheet.runs):
            raise ParseError(f"'{key}': these cards are given twice, under two names")
        else:
            name = "the list" if isinstance(value, list) else f"'{key}'"
            sheet.runs += _runs(item, part, name, sheet.is_our_json, spelling)
    for key, name, more in (("left", "left", 0), ("pass", "pass", 0), ("redeals", "pass", 1)):
        if type(number := facts.get(key)) is int:
            sheet.note(name, number + more, f"'{key}'")
        elif number is not None:
            raise ParseError(f"'{key}' must be a number, not {quoted(json.dumps(number))}")
    for key in sorted(facts.keys() - _PARTS.keys() - _OTHER_KEYS):
        said = " ".join(card_words(f"{key.replace('_', ' ')}: {json.dumps(facts[key])[:200]}"))
        sheet.remarks.append(Remark("the JSON", said, is_title=True))
    variant, legal = facts.get("variant"), facts.get("legal")
    sheet.variant = variant if isinstance(variant, str) else None
    sheet.may_deal = "deal" in legal if isinstance(legal, list) else None
    return sheet


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    items: dict[str, object] = {}
    for key, item in pairs:
        if (name := key.strip().lower()) in items:
            raise ParseError(f"the JSON gives {quoted(name)} twice")
        items[name] = item
    return items


def _runs(value: object, part: Part, name: str, is_ours: bool, spelling: Spelling) -> Iterator[Run]:
    items = value if isinstance(value, list) else [value]
    rows = [item for item in items if isinstance(item, list)]
    if len(items) + sum(map(len, rows)) > _MOST_ITEMS:
        raise ParseError(f"{name}: a deck has at most {MAX_CARDS} cards")
    if len({len(card_words(item)) for item in items if isinstance(item, str)}) >= 3:
        rows = [item if isinstance(item, list) else [item] for item in items]  # a string a row
    if len(rows) < len(items):
        yield Run(part, _entries(items, name, spelling))
        return
    for row, cards in enumerate(rows):
        where = f"row {row + 1} of {name}"
        if is_ours and part is Part.LAYOUT:  # rows go by the cells' names, and null is no card
            cells = tuple(Cell(row, col) for col, card in enumerate(cards) if card is not None)
            yield Run(
                part, _entries([card for card in cards if card is not None], where, spelling), cells
            )
        else:
            yield Run(part, _entries(cards, where, spelling))


def _entries(items: list[object], name: str, spelling: Spelling) -> list[WrittenCard]:
    entries = []
    for number, item in enumerate(items, 1):
        where = f"item {number} of {name}"
        if isinstance(item, dict) and "rank" in item:
            item = f"{item['rank']} {item.get('suit') or ''}"
        if not isinstance(item, str | int | None):
            raise not_a_card(json.dumps(item), where)
        for word in (
            [Blank.UNKNOWN.value] if item is None else spelling.respelled(card_words(str(item)))
        ):
            if (face := face_of(word)) is None:
                raise not_a_card(word, where)
            entries.append(WrittenCard(face, where))
    return entries
