"""Decide whether written cards are an opening or a game under way, and check them as such."""

import logging
from collections.abc import Sequence

from montecarlo_core.common.errors import InputError, ParseError
from montecarlo_core.common.text import quoted
from montecarlo_core.notation.placing import MARK_GAPS, Placed, place
from montecarlo_core.notation.sheet import Part, Sheet
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.real_cards.checks import check_faces, check_piles, check_reachable
from montecarlo_core.real_cards.piles import known_faces, whole_pile
from montecarlo_core.real_cards.start import Start
from montecarlo_core.rules.decks import Blank, WrittenCard, check_count
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import RefillStep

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


def _opening(entries: Sequence[WrittenCard], showing: int, rules: Rules) -> Start:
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
    waste = whole_pile(Part.WASTE, placed.waste, sheet.sizes.get(Part.WASTE))
    stock_size = sheet.sizes.get(Part.STOCK)
    if stock_size is None and sheet.left is not None:
        stock_size = max(sheet.left - laid_out - len(waste), len(placed.stock))
    stock = whole_pile(Part.STOCK, placed.stock, stock_size)
    if sheet.left not in (None, left := laid_out + len(stock) + len(waste)):
        raise ParseError(f"the file says that {sheet.left} cards are left, but it holds {left}")
    may_deal = laid_out < len(cells) if sheet.may_deal is None else sheet.may_deal
    start = Start(
        cells,
        stock,
        waste,
        known_faces(placed.gone),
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


def _check_face_up(entries: Sequence[WrittenCard]) -> None:
    for face, where in entries:
        if face is Blank.UNKNOWN:
            raise ParseError(f"{where}: this card is face up, so it cannot be unknown")
