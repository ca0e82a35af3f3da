"""The stock, the waste and the cards that are gone, from what is written of them."""

import re
from collections.abc import Sequence

from montecarlo_core.common.errors import ParseError
from montecarlo_core.notation.files import read_sheet
from montecarlo_core.notation.placing import pile_entries
from montecarlo_core.notation.remarks import check_remarks_under_way
from montecarlo_core.notation.sheet import PILES, Part
from montecarlo_core.real_cards.checks import check_faces, check_reachable
from montecarlo_core.real_cards.start import Start
from montecarlo_core.rules.decks import Blank, Known, WrittenCard
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.tables import MAX_CARDS


def whole_pile(part: Part, entries: Sequence[WrittenCard], size: int | None) -> tuple[Known, ...]:
    """A pile of which all the cards are given, or its size and at most its top card."""
    faces = tuple(entry.face for entry in entries)
    if size is None or size == len(faces):
        return faces
    if not 0 <= size <= MAX_CARDS:
        raise ParseError(f"the {part.value} cannot have {size} cards")
    if len(faces) > min(size, 1):
        raise ParseError(
            f"{entries[0].where}: the {part.value} has {size} cards, but lists {len(faces)}; "
            "write ? for each card that you do not know"
        )
    unknown = (Blank.UNKNOWN,) * (size - len(faces))
    return faces + unknown if part is Part.STOCK else unknown + faces


def is_about_piles(text: str) -> bool:
    """Whether a correction is a line such as "Stock: 12 cards". "stock 7D" names the top card."""
    return bool(re.match(r"(?i)\s*(?:pass|gone|(?:stock|waste)(?: ?:| [0-9]+ cards?))", text))


def with_piles(start: Start, text: str, rules: Rules, has_moves: bool) -> Start:
    """The start with the stock, waste or pass that a line gives, or with more gone cards."""
    sheet, _ = read_sheet(text, lambda name: rules)
    check_remarks_under_way(sheet)
    if not (sheet.runs or sheet.facts):
        raise ParseError("write it as in 'Stock: 12 cards', 'Waste: 5D 7C' or 'Pass: 2'")
    listed = {part: pile_entries(sheet.runs, part) for part in PILES}
    gone = known_faces(listed.pop(Part.GONE))
    piles = {Part.STOCK: start.stock, Part.WASTE: start.waste}
    for part, entries in listed.items():
        if entries or part.value in sheet.facts:
            piles[part] = whole_pile(part, entries, sheet.facts.get(part.value))
    stock, waste = piles.values()
    redeals = sheet.facts.get("pass", start.redeals + 1) - 1
    if has_moves and (stock, waste, redeals) != (start.stock, start.waste, start.redeals):
        raise ParseError("the piles can be changed only before the first move")
    removed = start.removed_since_deal if start.under_way else not rules.variant.auto_refill
    later = Start(start.cells, stock, waste, start.gone + gone, redeals, removed, True)
    check_faces(rules, list(map(WrittenCard, later.faces, later.origins(rules))))
    check_reachable(rules, later)
    return later


def known_faces(entries: Sequence[WrittenCard]) -> tuple[Known, ...]:
    return tuple(entry.face for entry in entries if entry.face is not Blank.UNKNOWN)
