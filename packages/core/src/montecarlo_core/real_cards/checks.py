"""Refuse cards that the deck does not have, and positions that no game could reach."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd

from montecarlo_core.common.bits import members
from montecarlo_core.common.errors import InputError, ParseError, UnreachablePosition
from montecarlo_core.notation.spelling import spelling
from montecarlo_core.real_cards.gone import FaceDownCards, GoneCards
from montecarlo_core.real_cards.start import Start
from montecarlo_core.rules.decks import Blank, WrittenCard, check_entries
from montecarlo_core.rules.refill import refill
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import RefillStep, RuleTables
from montecarlo_core.rules.words.ranks import suit_matters

_SAMPLES = 256


def check_faces(rules: Rules, entries: Sequence[WrittenCard]) -> None:
    entries = [entry for entry in entries if entry.face is not Blank.GAP]
    bare = next((entry for entry in entries if isinstance(entry.face, int)), None)
    if bare and rules.variant.faces:
        raise ParseError(f"{bare.where}: write the cards beneath this game's faces, such as AS")
    if bare and suit_matters(tables_of(rules)):
        raise ParseError(f"{bare.where}: {spelling(bare.face)} needs its suit in this game")
    check_entries(entries, rules.variant.deck)


def check_piles(rules: Rules, start: Start) -> None:
    """Refuse a stock, a waste or a pass that these rules cannot have."""
    tables, stock, waste = tables_of(rules), len(start.stock), len(start.waste)
    if (waste or start.redeals) and not tables.passes:
        raise ParseError("this game has no waste; list cards that have left after 'Gone:'")
    if not 0 <= start.redeals < max(tables.passes, 1):
        passes = f"{tables.passes} pass{'es' * (tables.passes > 1)}"
        raise ParseError(f"this game has {passes}, so there is no pass {start.redeals + 1}")
    if stock + waste > tables.stock_size:
        piles = "stock and the waste have" if waste else "stock has"
        raise _unreachable(
            f"the {piles} {stock + waste} cards, but the deal leaves only {tables.stock_size}"
        )
    dealt = tables.stock_size - stock
    if tables.face_down and stock and not start.redeals and dealt % tables.turn:
        raise _unreachable(
            f"the stock begins with {tables.stock_size} cards and is turned {tables.turn} at a "
            f"time, so it cannot have {stock} in the first pass"
        )
    if dealt and not tables.passes and not any(step.fills for step in tables.steps):
        raise _unreachable(f"the stock's {tables.stock_size} cards are never dealt")


def check_reachable(rules: Rules, start: Start) -> None:
    """Refuse a game under way that could not have come about.

    This tests the piles, the gaps and the cards that have left, and not the order of the moves.
    While the layout is still being typed, only the piles can be tested.
    """
    check_piles(rules, start)
    if Blank.UNKNOWN in start.cells:
        return
    tables = tables_of(rules)
    filled = [face is not Blank.GAP for face in start.cells]
    if why := _gap_under_a_card(tables, filled) or _open_gap(tables, filled, len(start.stock)):
        raise _unreachable(why)
    unknown_cards(rules, start)


@lru_cache(maxsize=8)
def unknown_cards(rules: Rules, start: Start) -> FaceDownCards:
    """What the start's unknown faces may be. For an opening, that is the rest of the deck."""
    cards, missing = start.cards(rules.variant.deck)
    unknown = start.faces.count(Blank.UNKNOWN)
    if not start.under_way:
        return FaceDownCards([missing], have_certain_kinds=True)
    named = [card for card in start.split(cards)[-1] if card]
    if len(missing) < unknown:
        total = len(rules.variant.deck) - len(missing) + unknown
        raise _unreachable(f"that is {total} cards, and the deck has {len(rules.variant.deck)}")
    if tables_of(rules).has_functions:  # the tables do not know which cards leave together
        if 0 < unknown < len(missing):
            raise InputError(
                "in this game, what has left cannot be worked out; list the cards of the stock "
                "and the waste, or after 'Gone:' all that have left"
            )
        return FaceDownCards([missing[:unknown]], have_certain_kinds=True)
    gone = GoneCards(tables_of(rules), missing, named, unknown)
    if (face_down := gone.face_down(_SAMPLES)).samples:
        return face_down
    raise _unreachable(gone.why_impossible())


def _unreachable(why: str) -> ParseError:
    return UnreachablePosition(f"no game can reach this position: {why}")


def _gap_under_a_card(tables: RuleTables, filled: Sequence[bool]) -> str | None:
    if tables.steps:  # the card on top may have been dealt since
        return None
    for place, covers in enumerate(tables.covers):
        for cover in members(covers):
            if filled[cover] and not filled[place]:
                return f"{tables.cells[place]} is empty, but {tables.cells[cover]} still covers it"
    return None


def _open_gap(tables: RuleTables, filled: Sequence[bool], stock: int) -> str | None:
    """A gap that the last refill would have closed."""
    gaps = filled.count(False)
    if tables.has_functions:
        return None
    if not tables.auto_refill:
        # While the stock lasts, a deal leaves no gap, so the gaps are those of whole moves.
        sizes = [1] * bool(tables.alone) + [2] * any(tables.partners) + [*map(len, tables.groups)]
        fills_all = any(step.fills and len(step.cells) == len(filled) for step in tables.steps)
        if stock and fills_all and gaps % gcd(*sizes):
            return f"cards leave {gcd(*sizes)} at a time, but the number of gaps is {gaps}"
        return None
    for index, step in enumerate(tables.steps):
        if all(_keeps(later, step) for later in tables.steps[index + 1 :]):
            after = list(filled)
            refill([step], after, [True] * stock, False)
            if closed := [place for place in step.cells if after[place] and not filled[place]]:
                source = "the stock" if step.fills else "a card that slides up"
                return f"{tables.cells[closed[0]]} is empty, but {source} would have filled it"
    return None


def _keeps(later: RefillStep, step: RefillStep) -> bool:
    """Whether a later step of a refill leaves closed the gaps that `step` has closed."""
    shared = tuple(cell for cell in later.cells if cell in step.cells)
    if step.fills:
        return later.fills or shared in ((), later.cells)
    return not shared or (later.fills and shared == step.cells)
