"""Why a move is illegal. With the built-in policies, each reason fits two lines of a phone."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from montecarlo_core.common.phrases import Phrase, joined, series
from montecarlo_core.rules.cards import Card, rank_label
from montecarlo_core.rules.grid import STOCK, WASTE, Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.views import (
    HIDDEN,
    board_of,
    card_at,
    covering,
    face_down,
    shows_hidden_card,
)
from montecarlo_core.rules.words.ranks import suit_matters, sums_of
from montecarlo_core.rules.words.summaries import Summaries, what_a_move_needs

_MOST_NAMED = 3
_NOT_KNOWN = Phrase("a new card is not known yet")


def why_illegal(
    tables: RuleTables, summaries: Summaries, position: Position, move: Move, legal: Sequence[Move]
) -> str:
    """The reason for a move that is known to be illegal in a game that is not won."""
    if tables.has_functions and shows_hidden_card(tables, position):
        return _NOT_KNOWN
    if move.is_deal:
        return _why_no_deal(tables, position)
    for cell in move.cells:
        if why := _why_no_card(tables, position, cell) or _why_covered(
            tables, position, cell, move
        ):
            return why
    cards = {cell: card for cell in move.cells if (card := card_at(tables, position, cell))}
    if not tables.finds:
        is_begun = any(set(move.cells) <= set(other.cells) for other in legal)
        if why := _why_no_match(tables, summaries, position, [*cards.values()], is_begun):
            return why
    elif frozenset(cards) not in tables.finds(board_of(tables, position)):
        return what_a_move_needs(tables, summaries)
    apart = next((two for two in combinations(cards, 2) if _are_apart(tables, position, *two)), ())
    named = _named(tables, [cards[cell] for cell in apart or cards])
    # Translators: a summary may be a plugin's English, so set it off with a colon.
    return Phrase("{cards} are not {summary}", cards=named, summary=summaries.adjacency)


def _named(tables: RuleTables, cards: Sequence[Card]) -> str:
    if len(cards) <= _MOST_NAMED:
        return series(map(tables.face, cards))
    # Translators: this is the subject of a sentence, in place of a long list of cards.
    return Phrase.counted("this {count} card", "these {count} cards", count=len(cards))


def _are_apart(tables: RuleTables, position: Position, a: Cell, b: Cell) -> bool:
    if b not in tables.layout:  # a pile's top card is near every other
        return False
    a, b = sorted((a, b), key=tables.slot)
    if not tables.touch(tables.slot(a), tables.slot(b)):
        return True
    return bool(tables.joins and not tables.joins(board_of(tables, position), a, b))


def _why_no_deal(tables: RuleTables, position: Position) -> str:
    if tables.passes:
        if any(card_at(tables, position, pile) is HIDDEN for pile in (STOCK, WASTE)):
            return _NOT_KNOWN
        if position.waste:
            return Phrase("that was the last pass")
        return Phrase("the stock and the waste are empty")
    if not tables.steps:
        return Phrase("there is no dealing in this game")
    if tables.auto_refill:
        return Phrase("there is no dealing in this game: the grid refills by itself")
    if not position.removed_since_deal:
        return Phrase("a card must leave before you can deal")
    return Phrase("dealing would change nothing")


def _why_no_card(tables: RuleTables, position: Position, cell: Cell) -> str:
    if not tables.has_cell(cell):
        return {
            STOCK: Phrase("no card leaves from the stock"),
            WASTE: Phrase("this game has no waste"),
        }.get(cell, Phrase("this game has no cell {cell}", cell=cell))
    if cell == STOCK and tables.face_down and position.stock:
        return Phrase("the stock is face down; only the waste's top card plays")
    if cell in face_down(tables, position):
        return Phrase("that card stays face down until nothing covers it")
    if card := card_at(tables, position, cell):
        return _NOT_KNOWN if card is HIDDEN else ""
    piles = {STOCK: Phrase("the stock is empty"), WASTE: Phrase("the waste is empty")}
    # Translators: a cell is a place on the table, such as b3.
    return piles.get(cell, Phrase("{cell} is empty", cell=cell))


def _why_covered(tables: RuleTables, position: Position, cell: Cell, move: Move) -> str:
    # With overlap, the other card of a pair may lie on this one.
    allowed = move.cells if tables.overlap and len(move.cells) == 2 else ()
    over = covering(tables, position, cell, ignoring=allowed)
    if not over or not (card := card_at(tables, position, cell)):
        return ""
    cards = [c for other in over if (c := card_at(tables, position, other)) and c is not HIDDEN]
    if len(cards) == len(over) <= _MOST_NAMED:
        covers = _named(tables, cards)
        return Phrase("{card} is covered by {cards}", card=tables.face(card), cards=covers)
    return Phrase("{card} is covered by other cards", card=tables.face(card))


def _why_no_match(
    tables: RuleTables,
    summaries: Summaries,
    position: Position,
    cards: Sequence[Card],
    is_begun: bool,
) -> str:
    """Why the pairing forbids these cards, or else empty. `is_begun` if a legal move has them."""
    if len(cards) == 1:
        return Phrase("{card} cannot leave alone", card=tables.face(cards[0]))
    kinds = tuple(sorted(tables.kinds[card] for card in cards))
    if tables.match(*cards) if len(cards) == 2 else kinds in tables.groups:
        return ""
    if not is_begun and (why := _why_no_set(tables, position, cards)):
        return why
    reason = _mismatch(tables, cards) or what_a_move_needs(tables, summaries)
    return Phrase("{cards} do not match: {reason}", cards=_named(tables, cards), reason=reason)


def _why_no_set(tables: RuleTables, position: Position, cards: Sequence[Card]) -> str:
    """Why cards that could begin a set cannot be completed here. Empty if they begin none."""
    held = Counter(tables.kinds[card] for card in cards)
    sets = [group for group in map(Counter, tables.groups) if held < group]
    if not sets:
        return ""
    named = _named(tables, cards)
    free = (card_at(tables, position, c) for c in tables.cells if not covering(tables, position, c))
    at_hand = Counter(tables.kinds.get(card) for card in free if card)
    if any(group <= at_hand for group in sets):
        return Phrase("{cards} are part of no set whose cards all touch", cards=named)
    sums, total = sums_of(tables), sum(card.rank for card in cards)
    if sums and sums.ranks.issuperset(card.rank for card in cards):
        return Phrase(
            "{cards} make {total}, and no other cards bring them to {wanted}",
            cards=named,
            total=total,
            wanted=sums.total,
        )
    missing = {
        card.rank for card, kind in tables.kinds.items() for s in sets if s[kind] > at_hand[kind]
    }
    if len(missing) > 1 or suit_matters(tables):
        return Phrase("{cards} begin a set that no other cards complete", cards=named)
    rank = rank_label(*missing)
    if any(card.rank in missing and at_hand[kind] for card, kind in tables.kinds.items()):
        # Translators: a rank is such as K or 10.
        return Phrase("{cards} make no set, as no other {rank} is free", cards=named, rank=rank)
    return Phrase("{cards} make no set, as no {rank} is free", cards=named, rank=rank)


def _mismatch(tables: RuleTables, cards: Sequence[Card]) -> str:
    """What is wrong with some cards, if there is more to say than what a move needs."""
    if len(cards) > tables.largest_move:
        return Phrase("at most {most} leave together", most=tables.largest_move)
    if not (sums := sums_of(tables)):
        return ""
    for card in cards:
        if card.rank not in sums.ranks:
            face = tables.face(card)
            if sets := [joined("-", map(rank_label, s)) for s in sums.others if card.rank in s]:
                # Translators: a set is such as J-Q-K.
                return Phrase("{card} leaves only as {sets}", card=face, sets=series(sets, "or"))
            if tables.leaves_alone(card):
                return Phrase("{card} leaves alone", card=face)
            return Phrase("{card} never leaves", card=face)
    if (total := sum(card.rank for card in cards)) != sums.total:
        return Phrase("they make {total}, not {wanted}", total=total, wanted=sums.total)
    if len(cards) > 2 and not any(map(sums.ranks.issuperset, _group_ranks(tables))):
        return Phrase("only two cards may make {total}", total=sums.total)
    return ""


def _group_ranks(tables: RuleTables) -> list[set[int]]:
    return [
        {card.rank for card, kind in tables.kinds.items() if kind in group}
        for group in tables.groups
    ]
