"""Put a proof that a position is lost into words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from montecarlo_core.coaching.blockages import Blockage, Piece, lost_to_the_stock
from montecarlo_core.coaching.futures import explore
from montecarlo_core.coaching.words import Names, spelled
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.words.printing import rank_word, series
from montecarlo_core.search.engine import Engine

_MOST_MOVES_IN_AN_EASIER_GAME = 2000

# What is short enough to say. A few stranded cards tell more than a near end, and several less.
_FEW_CARDS, _SEVERAL_CARDS = 4, 8
_FEW_MOVES = 6
_FEW_COVERS = 4
_FEW_RANKS = 6


class Claim(NamedTuple):
    """What comes of a move, such as "no move is left", and the cells of the cards to blame."""

    outcome: str
    blamed: tuple[Cell, ...] = ()
    covers: int | None = None  # how many covers it names, if it tells of a blockage


class End(NamedTuple):
    """What is so in every line of play."""

    within: int
    stranded: tuple[Card, ...]
    fewest_left: int


def short_claim(
    names: Names, after: Position, end: End | None, blockage: Blockage | None
) -> Claim | None:
    """The most telling of the reasons that take only a few words."""
    if blockage and len(blockage.covers) <= _FEW_COVERS:
        return _blockage_claim(names, blockage)
    if not end:
        return None
    stuck = _in_the_way(names.rules, after, end.stranded)
    if end.within == 0:
        return Claim("no move is left")
    if 0 < len(stuck) <= _FEW_CARDS:
        return _stranded_claim(names, stuck)
    if end.within <= _FEW_MOVES:
        return Claim(f"the game ends within {spelled(end.within, 'move')}, whatever you play")
    return _stranded_claim(names, stuck) if 0 < len(stuck) <= _SEVERAL_CARDS else None


def long_claim(names: Names, end: End | None, blockage: Blockage | None) -> Claim | None:
    tables = tables_of(names.rules)
    if blockage:
        cards = _described(tables, [piece.card for piece in blockage.pieces])
        return Claim(f"{cards} block each other", blockage.cells(tables))
    if not end:
        return None
    where = "in the layout" if tables.layout_goal else "at the end"
    verb = "is" if end.fewest_left == 1 else "are"
    left = spelled(end.fewest_left, "card")
    return Claim(f"at least {left} {verb} left {where}, whatever you play")


def distance_claim(names: Names, pieces: list[Piece]) -> Claim | None:
    if not pieces:
        return None
    tables, cards = tables_of(names.rules), [piece.card for piece in pieces]
    placed = [piece.card for piece in pieces if piece.place is not None]
    if len(cards) == len(placed) == 2 and tables.match(*cards):
        outcome = f"{names.cards(cards)} lie too far apart ever to meet"
    else:
        outcome = f"{_described(tables, cards)} lie too far apart for all of them to leave"
    return Claim(outcome, _cells_of(names, placed))


def stock_claim(engine: Engine, names: Names, after: Position) -> Claim | None:
    if not (easier := lost_to_the_stock(engine, after)):
        return None
    futures = explore(engine.rules, easier, _MOST_MOVES_IN_AN_EASIER_GAME, engine.is_cancelled)
    stuck = _in_the_way(engine.rules, easier, futures.stranded()) if futures else []
    if 0 < len(stuck) <= _FEW_CARDS:
        return _stranded_claim(names, stuck)
    cards = [*filter(None, easier.cells), *easier.stock, *easier.waste]
    outcome = f"{_described(engine.tables, cards)} can never all leave, as the stock now lies"
    return Claim(outcome, _cells_of(names, cards))


def _stranded_claim(names: Names, cards: list[Card]) -> Claim:
    """Two cards that match but never leave cannot ever have met."""
    tables, rest, pairs = tables_of(names.rules), list(cards), []
    while rest and len(cards) <= _FEW_CARDS:
        partners = [card for card in rest[1:] if tables.match(rest[0], card)]
        if len(partners) != 1:
            break
        pairs.append(names.cards([rest.pop(0), partners[0]]))
        rest.remove(partners[0])
    if rest:
        outcome = f"{names.cards(sorted(cards))} can never leave"
    else:
        outcome = f"{pairs[0]} can never meet" + "".join(f", nor can {pair}" for pair in pairs[1:])
    return Claim(outcome, _cells_of(names, cards))


def _blockage_claim(names: Names, blockage: Blockage) -> Claim:
    tables, cards = tables_of(names.rules), [piece.card for piece in blockage.pieces]
    if not blockage.covers:
        if len(cards) > _SEVERAL_CARDS or any(piece.place is None for piece in blockage.pieces):
            return Claim(f"{_described(tables, cards)} cannot all be matched", covers=0)
        which = "cannot all be matched" if len(cards) > 1 else "has nothing left to match"
        return Claim(f"{names.cards(sorted(cards))} {which}", _cells_of(names, cards), 0)
    under: dict[int, list[Card]] = {}
    for upper, lower in blockage.covers:
        under.setdefault(upper, []).append(cards[lower])
    facts = [f"{names.cards([cards[up]])} covers {names.cards(low)}" for up, low in under.items()]
    outcome = f"{_described(tables, cards)} can never all leave, because {_clauses(facts)}"
    claim = Claim(outcome, blockage.cells(tables), len(blockage.covers))
    return _lone_card_claim(names, blockage.pieces) or claim


def _clauses(facts: list[str]) -> str:
    return ", ".join([*facts[:-1], f"and {facts[-1]}"]) if len(facts) > 1 else facts[0]


def _lone_card_claim(names: Names, pieces: list[Piece]) -> Claim | None:
    """The plainest blockage: all of one card's partners lie under it or over it."""
    tables = tables_of(names.rules)
    for index, (card, place, _) in enumerate(pieces):
        if place is None or tables.leaves_alone(card) or tables.overlap or tables.groups:
            continue
        partners = [p for p in pieces[:index] + pieces[index + 1 :] if tables.match(card, p.card)]
        places = [partner.place for partner in partners if partner.place is not None]
        over = sum(tables.covers[place] >> other & 1 for other in places)
        under = sum(tables.covers[other] >> place & 1 for other in places)
        if 0 < over + under == len(partners):
            last = f"its last partner{'s' * (len(partners) > 1)}, "
            last += names.cards(partner.card for partner in partners)
            why = f"it lies between {last}" if over else f"it covers {last}"
            why = why if under else f"{last}, cover{'s' * (over == 1)} it"
            cells = tuple(tables.cells[each] for each in sorted([place, *places]))
            return Claim(
                f"{names.cards([card])} can never leave, because {why}", cells, len(places)
            )
    return None


def _described(tables: RuleTables, cards: Sequence[Card]) -> str:
    """Words for a set of cards that includes these, by their ranks if those are few."""
    ranks = sorted({card.rank for card in cards})
    if len(ranks) > _FEW_RANKS:
        return "the remaining cards"
    return f"the {series(rank_word(rank) + 's' for rank in ranks)}"


def _in_the_way(rules: Rules, position: Position, stranded: Iterable[Card]) -> list[Card]:
    """Those of the stranded cards that would have to leave for a win."""
    tables = tables_of(rules)
    return [
        card
        for card in stranded
        if tables.can_leave(tables.kinds[card])
        and (not tables.layout_goal or card in position.cells)
    ]


def _cells_of(names: Names, cards: Sequence[Card]) -> tuple[Cell, ...]:
    rules = names.rules
    return tuple(c for c in tables_of(rules).cells if rules.card_at(names.position, c) in cards)
