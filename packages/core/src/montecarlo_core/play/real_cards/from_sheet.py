"""Decide whether written cards are an opening or a game under way, and check them as such."""

import logging
import re
from collections.abc import Sequence

from montecarlo_core.common.errors import InputError, ParseError
from montecarlo_core.common.text import quoted
from montecarlo_core.notation.files import first_reading
from montecarlo_core.notation.placing import MARK_GAPS, Placed, pile_entries, place
from montecarlo_core.notation.sheet import PILES, Part, Sheet
from montecarlo_core.play.real_cards.checks import check_faces, check_piles, check_reachable
from montecarlo_core.play.real_cards.start import Start
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.decks import Blank, Entry, Face, check_count
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import MAX_CARDS, RefillStep

_log = logging.getLogger("montecarlo")


def rules_of_sheet(sheet: Sheet, registry: Registry) -> Rules:
    """The rules that our own output names, or else the default."""
    if not sheet.title:
        return registry.rules(sheet.variant)
    titled = [variant.name for variant in registry.variants if variant.title == sheet.title]
    if len(titled) != 1:
        raise InputError(f"the board is of {quoted(sheet.title, 80)}; say which rules those are")
    return registry.rules(titled[0])


def start_of_sheet(sheet: Sheet, rules: Rules) -> Start:
    tables, deck, size = tables_of(rules), rules.variant.deck, len(rules.layout.places)
    closes_up = tables.auto_refill and RefillStep(False, tuple(range(size))) in tables.steps
    placed = place(sheet, rules.layout, len(deck), closes_up)
    for face, where in placed.stock:
        if face is Blank.GAP:
            raise ParseError(f"{where}: there are more cards and gaps than the layout's {size}")
    if sheet.must_be_whole:
        check_count([*placed.cells, *placed.stock], deck)
    showing = size + (bool(tables.passes) and not tables.face_down)
    stock_size = sheet.sizes.get(Part.STOCK)
    if stock_size and [entry.face for entry in placed.stock] == [Blank.UNKNOWN]:
        placed = placed._replace(stock=[])  # the back that is drawn for a face-down stock
    # A list under "Stock:" is the whole stock, unless it is just the card that shows.
    is_listed = any(run.part is Part.STOCK for run in sheet.runs)
    is_short = is_listed and size + len(placed.stock) not in (showing, len(deck))
    has_begun = (
        any(entry.face is Blank.GAP for entry in placed.cells)
        or any((placed.waste, placed.gone, sheet.redeals, sheet.sizes.get(Part.WASTE)))
        or sheet.left not in (None, len(deck))
        or stock_size not in (None, tables.stock_size)
        or (is_short and stock_size is None and sheet.left is None)
    )
    if has_begun and not sheet.must_be_whole:
        if tables.passes and placed.stock and not is_listed:
            raise ParseError(f"{placed.stock[0].where}: label these cards 'Stock:' or 'Waste:'")
        return _under_way(sheet, placed, rules)
    start = _opening([*placed.cells, *placed.stock], showing, rules)
    if size + len(placed.stock) < len(deck) and stock_size is None and sheet.left is None:
        _log.info(
            "note: these cards are read as the opening; if the game is under way, add the size "
            "of the stock, as in 'Stock: 12 cards'"
        )
    return start


def is_about_piles(text: str) -> bool:
    return bool(re.match(r"(?i)\s*(?:pass|gone|(?:stock|waste)(?: ?:| [0-9]+ cards?))", text))


def with_piles(start: Start, text: str, rules: Rules, has_moves: bool) -> Start:
    """The start with the stock, waste or pass that a line gives, or with more gone cards."""

    def understand(sheet: Sheet) -> Start:
        if sheet.doubt:
            raise sheet.doubt
        if not (sheet.runs or sheet.sizes or sheet.redeals is not None):
            raise ParseError("write it as in 'Stock: 12 cards', 'Waste: 5D 7C' or 'Pass: 2'")
        listed = {part: pile_entries(sheet.runs, part) for part in PILES}
        gone = _known(listed.pop(Part.GONE))
        piles = {Part.STOCK: start.stock, Part.WASTE: start.waste}
        for part, entries in listed.items():
            if entries or part in sheet.sizes:
                piles[part] = _whole_pile(part, entries, sheet.sizes.get(part))
        told = piles[Part.STOCK], piles[Part.WASTE], start.redeals
        told = told if sheet.redeals is None else (*told[:2], sheet.redeals)
        if has_moves and told != (start.stock, start.waste, start.redeals):
            raise ParseError("the piles can be changed only before the first move")
        stock, waste, redeals = told
        removed = start.removed_since_deal if start.under_way else not rules.variant.auto_refill
        later = Start(start.cells, stock, waste, start.gone + gone, redeals, removed, True)
        check_faces(rules, list(map(Entry, later.faces, later.origins(rules))))
        check_reachable(rules, later)
        return later

    return first_reading(text, understand)


def _known(entries: Sequence[Entry]) -> tuple[Face, ...]:
    return tuple(entry.face for entry in entries if entry.face is not Blank.UNKNOWN)


def _opening(entries: Sequence[Entry], showing: int, rules: Rules) -> Start:
    if len(entries) == len(rules.layout.places) < showing:
        raise ParseError("the stock's top card is face up in this game; add it after the layout")
    check_faces(rules, entries)
    try:
        check_count(entries, rules.variant.deck, showing=showing)
    except ParseError as error:
        is_short = 0 < len(entries) < len(rules.layout.places)
        raise ParseError(f"{error}{MARK_GAPS * is_short}") from None
    _check_face_up(entries[:showing])
    return Start.opening(rules, [entry.face for entry in entries])


def _under_way(sheet: Sheet, placed: Placed, rules: Rules) -> Start:
    tables = tables_of(rules)
    if sheet.doubt and sheet.left is None:
        raise sheet.doubt
    if len(placed.cells) < len(rules.layout.places):
        raise ParseError(
            f"there are {len(placed.cells)} cards and gaps, but this game has "
            f"{len(rules.layout.places)} places{MARK_GAPS}"
        )
    check_faces(rules, [entry for part in placed for entry in part])
    cells = tuple(entry.face for entry in placed.cells)
    laid_out = len(cells) - cells.count(Blank.GAP)
    waste = _whole_pile(Part.WASTE, placed.waste, sheet.sizes.get(Part.WASTE))
    stock_size = sheet.sizes.get(Part.STOCK)
    if stock_size is None and sheet.left is not None:
        stock_size = max(sheet.left - laid_out - len(waste), len(placed.stock))
    stock = _whole_pile(Part.STOCK, placed.stock, stock_size)
    if sheet.left not in (None, left := laid_out + len(stock) + len(waste)):
        raise ParseError(f"the file says that {sheet.left} cards are left, but it holds {left}")
    may_deal = laid_out < len(cells) if sheet.may_deal is None else sheet.may_deal
    start = Start(
        cells,
        stock,
        waste,
        _known(placed.gone),
        sheet.redeals or 0,
        may_deal and not tables.auto_refill,
        under_way=True,
    )
    _check_face_up(placed.cells)
    if sheet.is_our_json and Blank.UNKNOWN not in start.faces:
        check_piles(rules, start)  # a program may study a position that it made up
    elif stock or stock_size is not None or not tables.stock_size:
        check_reachable(rules, start)
    else:
        try:
            check_reachable(rules, start)
        except ParseError as error:
            advice = "if the stock is not empty, add its size, as in 'Stock: 12 cards'"
            raise ParseError(f"{error}; {advice}") from None
    if stock_size is None and tables.stock_size:
        _log.info("note: this is read as a game under way, with %d in the stock", len(stock))
    return start


def _whole_pile(part: Part, entries: Sequence[Entry], size: int | None) -> tuple[Face, ...]:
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


def _check_face_up(entries: Sequence[Entry]) -> None:
    for face, where in entries:
        if face is Blank.UNKNOWN:
            raise ParseError(f"{where}: this card is face up, so it cannot be unknown")
