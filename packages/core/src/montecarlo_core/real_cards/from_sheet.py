"""Decide whether written cards are an opening or a game under way, and check them as such."""

from collections.abc import Sequence

from montecarlo_core.common.errors import ParseError
from montecarlo_core.notation.placing import MARK_GAPS, Placed, place
from montecarlo_core.notation.remarks import (
    blaming_a_remark,
    check_remarks_on_a_whole_deck,
    check_remarks_on_an_opening,
    check_remarks_under_way,
)
from montecarlo_core.notation.sheet import Part, Sheet
from montecarlo_core.real_cards.checks import check_faces, check_piles, check_reachable
from montecarlo_core.real_cards.piles import known_faces, whole_pile
from montecarlo_core.real_cards.start import Start
from montecarlo_core.rules.decks import Blank, WrittenCard, check_count
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import RefillStep
from montecarlo_core.rules.views import HIDDEN


def start_of_sheet(sheet: Sheet, rules: Rules) -> Start:
    tables, deck, size = tables_of(rules), rules.variant.deck, len(rules.layout.places)
    is_whole = sheet.lists_a_whole_deck(len(deck))
    if is_whole:
        check_remarks_on_a_whole_deck(sheet, bool(tables.passes))
    else:
        check_remarks_on_an_opening(sheet)
    if is_whole and not tables.passes:
        sheet.facts.clear()  # no card has left or been turned, whatever a title says
    facts = sheet.facts
    if facts.get("passes", tables.passes) != tables.passes:
        raise ParseError(f"{rules.title} has {tables.passes} passes, not {facts['passes']}")
    slides_all = RefillStep(False, tuple(range(size))) in tables.steps
    closes_up = tables.auto_refill and slides_all and not tables.orders
    with blaming_a_remark(sheet):
        placed = place(sheet, rules.layout, len(deck), closes_up)
    for face, where in placed.stock:
        if face is Blank.GAP:
            raise ParseError(f"{where}: there are more cards and gaps than the layout's {size}")
    showing = size + (bool(tables.passes) and not tables.face_down)
    if facts.get("stock") and [entry.face for entry in placed.stock] == [Blank.UNKNOWN]:
        placed = placed._replace(stock=[])  # the back that is drawn for a face-down stock
    # A list under "Stock:" is the whole stock, unless it is just the card that shows.
    is_listed = any(run.part is Part.STOCK for run in sheet.runs)
    is_short = is_listed and size + len(placed.stock) not in (showing, len(deck))
    at_the_start = {"stock": tables.stock_size, "waste": 0, "left": len(deck), "pass": 1}
    has_begun = (
        any(entry.face is Blank.GAP for entry in placed.cells)
        or any((placed.waste, placed.gone))
        or any(facts.get(name, number) != number for name, number in at_the_start.items())
        or (is_short and not facts.keys() & {"stock", "left"})
    )
    if not has_begun:
        with blaming_a_remark(sheet):
            return _opening([*placed.cells, *placed.stock], showing, rules)
    check_remarks_under_way(sheet)
    if tables.passes and placed.stock and not is_listed:
        raise ParseError(f"{placed.stock[0].where}: label these cards 'Stock:' or 'Waste:'")
    return _under_way(sheet, placed, rules)


def _opening(entries: Sequence[WrittenCard], showing: int, rules: Rules) -> Start:
    if len(entries) == len(rules.layout.places) < showing:
        raise ParseError("the stock's top card is face up in this game; add it after the layout")
    check_faces(rules, entries)
    try:
        check_count(entries, rules.variant.deck, showing=showing)
    except ParseError as error:
        is_short = 0 < len(entries) < len(rules.layout.places)
        raise ParseError(f"{error}{MARK_GAPS * is_short}") from None
    _check_face_up(entries[:showing], rules)
    return Start.opening(rules, [entry.face for entry in entries])


def _under_way(sheet: Sheet, placed: Placed, rules: Rules) -> Start:
    tables = tables_of(rules)
    facts = sheet.facts
    if len(placed.cells) < len(rules.layout.places):
        raise ParseError(
            f"there are {len(placed.cells)} cards and gaps, but this game has "
            f"{len(rules.layout.places)} places{MARK_GAPS}"
        )
    check_faces(rules, [entry for part in placed for entry in part])
    cells = tuple(entry.face for entry in placed.cells)
    laid_out = len(cells) - cells.count(Blank.GAP)
    waste = whole_pile(Part.WASTE, placed.waste, facts.get("waste"))
    stock_size = facts.get("stock")
    if stock_size is None and "left" in facts:
        stock_size = max(facts["left"] - laid_out - len(waste), len(placed.stock))
    stock = whole_pile(Part.STOCK, placed.stock, stock_size)
    left = laid_out + len(stock) + len(waste)
    if facts.get("left", left) != left:
        raise ParseError(f"the file says that {facts['left']} cards are left, but it holds {left}")
    may_deal = laid_out < len(cells) if sheet.may_deal is None else sheet.may_deal
    start = Start(
        cells,
        stock,
        waste,
        known_faces(placed.gone),
        facts.get("pass", 1) - 1,
        may_deal and not tables.auto_refill,
        under_way=True,
    )
    _check_face_up(placed.cells, rules)
    if sheet.is_our_json and Blank.UNKNOWN not in start.faces:
        check_piles(rules, start)  # a program may study a position that it made up
    elif stock or stock_size is not None or not tables.stock_size:
        check_reachable(rules, start)
    else:
        try:
            check_reachable(rules, start)
        except ParseError as error:
            advice = (
                f"these {laid_out} cards are read as a game under way; if the stock is not "
                "empty, add its size, as in 'Stock: 12 cards'"
            )
            raise ParseError(f"{error}; {advice}") from None
    return start


def _check_face_up(entries: Sequence[WrittenCard], rules: Rules) -> None:
    """`entries` are those of the layout, and perhaps the stock's top card."""
    cells = [
        None if face is Blank.GAP else HIDDEN for face, _ in entries[: len(rules.layout.cells)]
    ]
    face_down = set(map(rules.layout.index, rules.face_down(Position(tuple(cells), ()))))
    for index, (face, where) in enumerate(entries):
        if face is Blank.UNKNOWN and index not in face_down:
            raise ParseError(f"{where}: this card is face up, so it cannot be unknown")
