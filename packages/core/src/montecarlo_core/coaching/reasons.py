"""Say why a move loses. Every sentence is proven; where nothing short is true, it says less."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from montecarlo_core.coaching.blockages import (
    Blockage,
    Piece,
    find_blockage,
    kept_apart,
    lost_to_the_stock,
)
from montecarlo_core.coaching.futures import Futures, explore
from montecarlo_core.coaching.words import Names, spelled
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import Tables
from montecarlo_core.rules.words.printing import rank_word, series
from montecarlo_core.search.engine import Cancel, Engine, Verdict
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.sampling import in_sorted_order, is_uncertain, with_unseen

NO_MORE_TO_SAY = "no line of play wins"

_MOST_MOVES_TO_FOLLOW = 20_000
_PROOF_NODES = 200_000
_MOST_ORDERS = 120  # of the unseen cards; with more, only what holds in any order is claimed

# What is short enough to say.
_FEW_CARDS, _SEVERAL_CARDS, _FEW_MOVES, _FEW_COVERS, _FEW_RANKS = 4, 8, 6, 4, 6
_PLAIN_COVERS = 2  # so few can be seen without playing on in one's head


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move loses. `text` is a sentence, and `outcome` its part after the move's name.

    `blamed` has the cells, before the move, of the cards that it names. `ends_within` is the most
    moves that could follow, and `stranded` the cards that leave in no line; both are None if
    there were too many lines to follow. `dead_end` is the move and then a line to the end, the
    best one if all were followed. `foresight` counts the moves to look ahead to see the loss.
    `is_blockage` says that the outcome is about covers or counts, and so needs no unseen card.
    """

    text: str
    outcome: str
    blamed: tuple[Cell, ...]
    ends_within: int | None
    stranded: tuple[Card, ...] | None
    dead_end: tuple[Move, ...]
    foresight: int | None
    is_blockage: bool


class _Claim(NamedTuple):
    outcome: str
    blamed: tuple[Cell, ...] = ()
    covers: int | None = None  # how many covers it names, if it tells of a blockage


class _End(NamedTuple):
    """What is so in every line of play."""

    within: int
    stranded: tuple[Card, ...]
    fewest_left: int


def why_loses(
    rules: Rules,
    position: Position | View,
    move: Move,
    *,
    typed: bool = False,
    suits: bool = True,
    cancel: Cancel | None = None,
) -> Reason | None:
    """The reason why a move loses, or None unless it is proven to.

    Given a View, the reason holds however the unseen cards lie, and names none of them.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules()
    >>> position = rules.deal(42)
    >>> print(why_loses(rules, position, rules.moves(position)[0]))
    None
    """
    engine, names = PythonEngine(rules, cancel), Names(rules, position, typed, suits)
    if isinstance(position, View):
        return _reason_in_view(engine, names, position, move)
    verdict = engine.solve(rules.play(position, move), _PROOF_NODES).verdict
    if verdict is Verdict.WINNABLE:
        return None
    return reason_for(engine, names, position, move, is_lost=verdict is Verdict.UNWINNABLE)


def reason_for(
    engine: Engine, names: Names, position: Position, move: Move, *, is_lost: bool
) -> Reason | None:
    """`why_loses`, for a caller that has asked the solver. `is_lost` says that it has a proof."""
    rules, after = engine.rules, engine.rules.play(position, move)
    futures = explore(rules, after, _MOST_MOVES_TO_FOLLOW, engine.is_cancelled)
    if futures and futures.can_win:
        return None
    end = _end_of([futures]) if futures else None
    piles, may_stay = (*after.stock, *after.waste), engine.tables.layout_goal
    blockage = find_blockage(engine, after.cells, piles, may_stay=may_stay)
    claim = (
        _short_claim(names, after, end, blockage)
        or _distance_claim(names, kept_apart(engine, after.cells, piles, may_stay=may_stay))
        or _stock_claim(engine, names, after)
        or _long_claim(names, end, blockage)
        or (_Claim(NO_MORE_TO_SAY) if is_lost else None)
    )
    line = futures.best_line() if futures else tuple(_first_moves(rules, after))
    return _reason(names, move, claim, end, (move, *line)) if claim else None


def _reason_in_view(engine: Engine, names: Names, view: View, move: Move) -> Reason | None:
    rules, tables = engine.rules, engine.tables
    orders = [] if is_uncertain(view) else list(islice(_orders(tables, view), _MOST_ORDERS + 1))
    if len(orders) == 1 and not view.unseen:
        position = in_sorted_order(view)
        return why_loses(
            rules, position, move, typed=names.typed, suits=names.suits, cancel=engine.is_cancelled
        )
    end = None
    if 0 < len(orders) <= _MOST_ORDERS:
        end = _end_in_every_order(engine, view, move, orders)
    after = rules.play(in_sorted_order(view), move)
    # The cards that the move brings from the stock count as still in it, since they are unseen.
    known = rules.after(view, move).cells
    cards = (*after.cells, *after.stock, *after.waste)
    if is_uncertain(view):  # any card that is not in the layout may still be in a pile
        cards = tuple((Counter(tables.deck) - Counter(rules.cards(view, move))).elements())
    piles = [card for card in (Counter(cards) - Counter(known)).elements() if card]
    may_stay = tables.layout_goal or is_uncertain(view)
    blockage = find_blockage(engine, known, piles, may_stay=may_stay)
    claim = (
        _short_claim(names, after, end, blockage)
        or _distance_claim(names, kept_apart(engine, known, piles, may_stay=may_stay))
        or _long_claim(names, end, blockage)
    )
    return _reason(names, move, claim, end, ()) if claim else None


def _orders(tables: Tables, view: View) -> Iterator[tuple[Card, ...]]:
    """The orders of the unseen cards that play differently."""

    def orders_of(cards: tuple[Card, ...]) -> Iterator[tuple[Card, ...]]:
        if not cards:
            yield ()
        for index in {tables.kinds[card]: index for index, card in enumerate(cards)}.values():
            for rest in orders_of(cards[:index] + cards[index + 1 :]):
                yield (cards[index], *rest)

    return orders_of(view.unseen)


def _end_in_every_order(
    engine: Engine, view: View, move: Move, orders: Sequence[Sequence[Card]]
) -> _End | None:
    found, budget = [], _MOST_MOVES_TO_FOLLOW
    for order in orders:
        after = engine.rules.play(with_unseen(view, order), move)
        futures = explore(engine.rules, after, budget, engine.is_cancelled)
        if not futures or futures.can_win:
            return None
        found.append(futures)
        budget -= futures.move_count
    end = _end_of(found)
    return end._replace(stranded=tuple(card for card in end.stranded if card not in view.unseen))


def _end_of(found: Sequence[Futures]) -> _End:
    first, *others = (futures.stranded() for futures in found)
    return _End(
        max(futures.most_moves() for futures in found),
        tuple(card for card in first if all(card in other for other in others)),
        min(futures.fewest_left for futures in found),
    )


def _first_moves(rules: Rules, position: Position) -> Iterator[Move]:
    while moves := rules.moves(position):
        yield moves[0]
        position = rules.play(position, moves[0])


def _reason(
    names: Names,
    move: Move,
    claim: _Claim,
    end: _End | None,
    dead_end: tuple[Move, ...],
) -> Reason:
    rules = names.rules
    staying = {c for c in claim.blamed if rules.card_at(names.position, c)} - set(move.cells)
    is_plain = claim.covers in range(1, _PLAIN_COVERS + 1)
    return Reason(
        f"After {names.move(move)}, {claim.outcome}.",
        claim.outcome,
        tuple(cell for cell in claim.blamed if cell in staying),
        end.within if end else None,
        end.stranded if end else None,
        dead_end,
        1 if is_plain else end.within + 1 if end else None,
        claim.covers is not None,
    )


def _short_claim(
    names: Names, after: Position, end: _End | None, blockage: Blockage | None
) -> _Claim | None:
    """The most telling of the reasons that take only a few words."""
    if blockage and len(blockage.covers) <= _FEW_COVERS:
        return _blockage_claim(names, blockage)
    if not end:
        return None
    stuck = _in_the_way(names.rules, after, end.stranded)
    if end.within == 0:
        return _Claim("no move is left")
    if 0 < len(stuck) <= _FEW_CARDS:
        return _stranded_claim(names, stuck)
    if end.within <= _FEW_MOVES:
        return _Claim(f"the game ends within {spelled(end.within, 'move')}, whatever you play")
    return _stranded_claim(names, stuck) if 0 < len(stuck) <= _SEVERAL_CARDS else None


def _long_claim(names: Names, end: _End | None, blockage: Blockage | None) -> _Claim | None:
    tables = tables_of(names.rules)
    if blockage:
        cards = _described(tables, [piece.card for piece in blockage.pieces])
        return _Claim(f"{cards} block each other", blockage.cells(tables))
    if not end:
        return None
    where = "in the layout" if tables.layout_goal else "at the end"
    verb = "is" if end.fewest_left == 1 else "are"
    left = spelled(end.fewest_left, "card")
    return _Claim(f"at least {left} {verb} left {where}, whatever you play")


def _distance_claim(names: Names, pieces: list[Piece]) -> _Claim | None:
    if not pieces:
        return None
    tables, cards = tables_of(names.rules), [piece.card for piece in pieces]
    placed = [piece.card for piece in pieces if piece.place is not None]
    if len(cards) == len(placed) == 2 and tables.match(*cards):
        outcome = f"{names.cards(cards)} lie too far apart ever to meet"
    else:
        outcome = f"{_described(tables, cards)} lie too far apart ever to be all matched"
    return _Claim(outcome, _cells_of(names, placed))


def _stock_claim(engine: Engine, names: Names, after: Position) -> _Claim | None:
    if not (easier := lost_to_the_stock(engine, after)):
        return None
    futures = explore(engine.rules, easier, _MOST_MOVES_TO_FOLLOW // 10, engine.is_cancelled)
    stuck = _in_the_way(engine.rules, easier, futures.stranded()) if futures else []
    if 0 < len(stuck) <= _FEW_CARDS:
        return _stranded_claim(names, stuck)
    cards = [*filter(None, easier.cells), *easier.stock, *easier.waste]
    outcome = f"{_described(engine.tables, cards)} can never all leave, as the stock now lies"
    return _Claim(outcome, _cells_of(names, cards))


def _stranded_claim(names: Names, cards: list[Card]) -> _Claim:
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
    return _Claim(outcome, _cells_of(names, cards))


def _blockage_claim(names: Names, blockage: Blockage) -> _Claim:
    tables, cards = tables_of(names.rules), [piece.card for piece in blockage.pieces]
    if not blockage.covers:
        if len(cards) > _SEVERAL_CARDS or any(piece.place is None for piece in blockage.pieces):
            return _Claim(f"{_described(tables, cards)} cannot all be matched", covers=0)
        which = "cannot all be matched" if len(cards) > 1 else "has nothing left to match"
        return _Claim(f"{names.cards(sorted(cards))} {which}", _cells_of(names, cards), 0)
    under: dict[int, list[Card]] = {}
    for upper, lower in blockage.covers:
        under.setdefault(upper, []).append(cards[lower])
    facts = [f"{names.cards([cards[up]])} covers {names.cards(low)}" for up, low in under.items()]
    outcome = _lone_card_outcome(names, blockage) or (
        f"{_described(tables, cards)} can never all leave, because {_clauses(facts)}"
    )
    return _Claim(outcome, blockage.cells(tables), len(blockage.covers))


def _clauses(facts: list[str]) -> str:
    return ", ".join([*facts[:-1], f"and {facts[-1]}"]) if len(facts) > 1 else facts[0]


def _lone_card_outcome(names: Names, blockage: Blockage) -> str | None:
    """The plainest blockage: all of one card's partners lie under it or over it."""
    tables, cards = tables_of(names.rules), [piece.card for piece in blockage.pieces]
    if tables.overlap or tables.groups:
        return None
    for own in sorted(set(chain(*blockage.covers))):
        partners = [
            i for i, card in enumerate(cards) if i != own and tables.match(cards[own], card)
        ]
        if not partners or tables.leaves_alone(cards[own]):
            continue
        card, others = names.cards([cards[own]]), names.cards(cards[i] for i in partners)
        last = "last partners" if len(partners) > 1 else "last partner"
        if all((own, partner) in blockage.covers for partner in partners):
            return f"{card} can never leave, because it covers its {last}, {others}"
        if all((partner, own) in blockage.covers for partner in partners):
            verb = "cover" if len(partners) > 1 else "covers"
            return f"{card} can never leave, because its {last}, {others}, {verb} it"
        if all({(own, partner), (partner, own)} & set(blockage.covers) for partner in partners):
            return f"{card} can never leave, because it lies between its {last}, {others}"
    return None


def _described(tables: Tables, cards: Sequence[Card]) -> str:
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
