"""Why a move is illegal. With the built-in policies, each reason fits two lines of a phone."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from montecarlo_core.rules.cards import Card, rank_label
from montecarlo_core.rules.grid import STOCK, WASTE, Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.views import HIDDEN, card_at, covering, face_down, shows_hidden_card
from montecarlo_core.rules.words.explain import suit_matters
from montecarlo_core.rules.words.printing import rank_name, rank_word, series
from montecarlo_core.rules.words.summaries import Summaries
from montecarlo_core.rules.words.sums import sums_of


def why_illegal(
    tables: RuleTables, summaries: Summaries, position: Position, move: Move, legal: Sequence[Move]
) -> str:
    """The reason for a move that is known to be illegal in a game that is not won."""
    if tables.has_functions and shows_hidden_card(tables, position):
        return "the new cards are not known yet"
    if move.is_deal:
        return _why_no_deal(tables, position)
    for cell in move.cells:
        if why := _why_no_card(tables, summaries, position, cell):
            return why
        if why := _why_covered(tables, position, cell, move):
            return why
    cards = [card for cell in move.cells if (card := card_at(tables, position, cell))]
    if tables.finds:
        return f"a move needs {summaries.pairing}"
    if len(cards) == 1:
        return f"{cards[0].label} cannot leave alone"
    subject = _joined(cards) if len(cards) < 4 else f"these {len(cards)} cards"
    kinds = tuple(sorted(tables.kinds[card] for card in cards))
    if not (tables.match(*cards) if len(cards) == 2 else kinds in tables.groups):
        is_begun = any(set(move.cells) <= set(other.cells) for other in legal)
        if not is_begun and (why := _why_no_set(tables, position, cards)):
            return f"{subject} {why}"
        return f"{subject} do not match: {_mismatch(tables, summaries.pairing, cards)}"
    apart = next(
        (
            (a, b)
            for (i, a), (j, b) in combinations(
                zip(map(tables.slot, move.cells), cards, strict=True), 2
            )
            if not tables.touch(i, j)
        ),
        cards,
    )
    return f"{_joined(apart)} are not {summaries.adjacency}"


def _joined(cards: Sequence[Card]) -> str:
    return series(card.label for card in cards)


def _why_no_deal(tables: RuleTables, position: Position) -> str:
    if tables.passes:
        for pile in (STOCK, WASTE):
            if card_at(tables, position, pile) is HIDDEN:
                return f"the {pile}'s top card is not known yet"
        return "that was the last pass" if position.waste else "the stock and the waste are empty"
    if not tables.steps:
        return "there is no dealing in this game"
    if tables.auto_refill:
        return "there is no dealing in this game: the grid refills by itself"
    if not position.removed_since_deal:
        return "a card must leave before you can deal"
    return "dealing would change nothing"


def _why_no_card(tables: RuleTables, summaries: Summaries, position: Position, cell: Cell) -> str:
    is_pile = cell in (STOCK, WASTE)
    if not tables.has_cell(cell):
        if is_pile:
            return "this game has no waste" if cell == WASTE else "no card leaves from the stock"
        return f"{cell} is off the {summaries.board}"
    if cell == STOCK and tables.face_down and position.stock:
        return "the stock is face down; only the waste's top card plays"
    if cell in face_down(tables, position):
        return f"the card on {cell} is face down"
    name, card = f"the {cell}" if is_pile else cell, card_at(tables, position, cell)
    if card is None:
        return f"{name} is empty"
    return f"the card on {name} is not known yet" if card is HIDDEN else ""


def _why_covered(tables: RuleTables, position: Position, cell: Cell, move: Move) -> str:
    # With overlap, the other card of a pair may lie on this one.
    allowed = move.cells if tables.overlap and len(move.cells) == 2 else ()
    over = covering(tables, position, cell, ignoring=allowed)
    if not over or not (card := card_at(tables, position, cell)):
        return ""
    cards = [c for other in over if (c := card_at(tables, position, other)) and c is not HIDDEN]
    covers = _joined(cards) if len(cards) == len(over) < 5 else "other cards"
    return f"{card.label} is covered by {covers}"


def _why_no_set(tables: RuleTables, position: Position, cards: Sequence[Card]) -> str:
    """Why cards that could begin a set cannot be completed here. Empty if they begin none."""
    held = Counter(tables.kinds[card] for card in cards)
    sets = [group for group in map(Counter, tables.groups) if held < group]
    if not sets:
        return ""
    free = (card_at(tables, position, c) for c in tables.cells if not covering(tables, position, c))
    at_hand = Counter(tables.kinds.get(card) for card in free if card)
    if any(group <= at_hand for group in sets):
        return "are part of no set whose cards all touch"
    shows = "is free" if any(tables.covers) else "shows"
    missing = {
        card.rank for card, kind in tables.kinds.items() for s in sets if s[kind] > at_hand[kind]
    }
    rank = min(missing) if len(missing) == 1 and not suit_matters(tables) else None
    another = any(card.rank == rank and at_hand[kind] for card, kind in tables.kinds.items())
    sums, total = sums_of(tables), sum(card.rank for card in cards)
    if sums and sums.ranks.issuperset(card.rank for card in cards):
        if rank and total + rank == sums.total:
            name = f"{'other ' * another}{rank_word(rank)}"
            return f"make {total}, and no {name} {shows} to make {sums.total}"
        return f"make {total}, and no other cards add the last {sums.total - total}"
    if rank:
        name = f"another {rank_word(rank)}" if another else rank_name(rank)
        return f"need {name}, and none {shows}"
    return "begin a set that no other cards complete"


def _mismatch(tables: RuleTables, pairing: str, cards: Sequence[Card]) -> str:
    if len(cards) > tables.largest_move:
        return f"at most {tables.largest_move} leave together"
    if sums := sums_of(tables):
        for card in cards:
            if card.rank not in sums.ranks:
                sets = ["-".join(map(rank_label, s)) for s in sums.others if card.rank in s]
                if sets:
                    return f"{card.label} leaves only as {' or '.join(sets)}"
                fate = "leaves alone" if tables.leaves_alone(card) else "never leaves"
                return f"{card.label} {fate}"
        if (total := sum(card.rank for card in cards)) != sums.total:
            return f"they make {total}, not {sums.total}"
        if len(cards) > 2 and not any(map(sums.ranks.issuperset, _group_ranks(tables))):
            return f"only two cards may make {sums.total}"
    return f"a {'set' if tables.groups else 'pair'} needs {pairing}"


def _group_ranks(tables: RuleTables) -> list[set[int]]:
    return [
        {card.rank for card, kind in tables.kinds.items() if kind in group}
        for group in tables.groups
    ]
