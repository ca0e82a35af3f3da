"""Say why a move loses. Every sentence is proven; where nothing short is true, it says less."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from montecarlo_core.coaching.blockages import find_blockage, kept_apart
from montecarlo_core.coaching.claims import (
    Claim,
    End,
    distance_claim,
    long_claim,
    short_claim,
    stock_claim,
)
from montecarlo_core.coaching.futures import Futures, explore
from montecarlo_core.coaching.words import Names
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.search.engine import Cancel, Engine, Verdict
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.sampling import in_sorted_order, is_uncertain, with_unseen

NO_MORE_TO_SAY = "no line of play wins"

_MOST_MOVES_TO_FOLLOW = 20_000
_PROOF_NODES = 200_000
_MOST_ORDERS = 120  # of the unseen cards; with more, only what holds in any order is claimed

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

    >>> from montecarlo_core import Registry, find_puzzle
    >>> rules = Registry.load().rules()
    >>> position = find_puzzle(rules, 7, "hard").position
    >>> why_loses(rules, position, Move.parse("e1-d2")).text
    'After 3♠ 3♦, J♥ and J♠ can never meet.'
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
        short_claim(names, after, end, blockage)
        or distance_claim(names, kept_apart(engine, after.cells, piles, may_stay=may_stay))
        or stock_claim(engine, names, after)
        or long_claim(names, end, blockage)
        or (Claim(NO_MORE_TO_SAY) if is_lost else None)
    )
    line = futures.best_line() if futures else tuple(_first_moves(rules, after))
    return _reason(names, move, claim, end, (move, *line)) if claim else None


def _reason_in_view(engine: Engine, names: Names, view: View, move: Move) -> Reason | None:
    rules, tables = engine.rules, engine.tables
    if not (view.unseen or is_uncertain(view)):
        position = in_sorted_order(view)
        return why_loses(
            rules, position, move, typed=names.typed, suits=names.suits, cancel=engine.is_cancelled
        )
    end = None if is_uncertain(view) else _end_in_every_order(engine, view, move)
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
        short_claim(names, after, end, blockage)
        or distance_claim(names, kept_apart(engine, known, piles, may_stay=may_stay))
        or long_claim(names, end, blockage)
    )
    return _reason(names, move, claim, end, ()) if claim else None


def _orders(tables: RuleTables, view: View) -> Iterator[tuple[Card, ...]]:
    """The orders of the unseen cards that play differently."""

    def orders_of(cards: tuple[Card, ...]) -> Iterator[tuple[Card, ...]]:
        if not cards:
            yield ()
        for index in {tables.kinds[card]: index for index, card in enumerate(cards)}.values():
            for rest in orders_of(cards[:index] + cards[index + 1 :]):
                yield (cards[index], *rest)

    return orders_of(view.unseen)


def _end_in_every_order(engine: Engine, view: View, move: Move) -> End | None:
    orders = list(islice(_orders(engine.tables, view), _MOST_ORDERS + 1))
    if len(orders) > _MOST_ORDERS:
        return None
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


def _end_of(found: Sequence[Futures]) -> End:
    first, *others = (futures.stranded() for futures in found)
    return End(
        max(futures.most_moves() for futures in found),
        tuple(card for card in first if all(card in other for other in others)),
        min(futures.fewest_left for futures in found),
    )


def _first_moves(rules: Rules, position: Position) -> Iterator[Move]:
    while moves := rules.moves(position):
        yield moves[0]
        position = rules.play(position, moves[0])


def _reason(
    names: Names, move: Move, claim: Claim, end: End | None, dead_end: tuple[Move, ...]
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
