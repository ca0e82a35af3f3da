"""Say why a move loses. Every claim is proven; where nothing short is true, it says less."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from montecarlo_core.coaching.blockages import find_blockage, kept_apart, lost_to_the_stock
from montecarlo_core.coaching.claims import FEW_COVERS, SEVERAL_CARDS, Claim, Fact, claim_in_words
from montecarlo_core.coaching.futures import Futures, cards_of, explore, first_moves
from montecarlo_core.coaching.words import Names
from montecarlo_core.common.phrases import Phrase, sentences
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.search.engine import Cancel, Engine, Verdict
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.sampling import is_uncertain, possible_position

_MOST_MOVES_TO_FOLLOW = 20_000
_MOST_MOVES_IN_AN_EASIER_GAME = 2000
_PROOF_NODES = 200_000
_MOST_ORDERS = 120  # of the unseen cards; with more, only what holds in any order is claimed

# What is short enough to say. A few stranded cards tell more than a near end, and several less.
_FEW_CARDS = 4
_FEW_MOVES = 6

_PLAIN_COVERS = 2  # so few can be seen without playing on in one's head


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move loses. `outcome` is the `claim` in words, and `text` first names the move.

    `blamed` has the cells, before the move, where some of the `blamed_cards` show. `ends_within`
    is the most moves that could follow, and `stranded` the cards that leave in no line; both are
    None if there were too many lines to follow. `dead_end` is the move and then a line to the end,
    the best one if all were followed. `foresight` counts the moves to look ahead to see the loss.
    """

    claim: Claim
    text: str
    outcome: str
    blamed: tuple[Cell, ...]
    ends_within: int | None
    stranded: tuple[Card, ...] | None
    dead_end: tuple[Move, ...]
    foresight: int | None

    @property
    def blamed_cards(self) -> tuple[Card, ...]:
        return self.claim.blamed

    @property
    def is_blockage(self) -> bool:
        """Whether the claim is about covers or counts, and so needs no unseen card."""
        return self.claim.fact is Fact.UNMATCHED or 0 < len(self.claim.covers) <= FEW_COVERS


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

    Given a View, the reason holds however the unseen cards lie, and does not depend on that.

    >>> from montecarlo_core import Registry, find_puzzle
    >>> rules = Registry.load().rules()
    >>> position = find_puzzle(rules, 7, "hard").position
    >>> why_loses(rules, position, Move.parse("e1-d2")).text
    'Playing 3♠ 3♦ loses. After it, J♥ and J♠ can never meet.'
    """
    engine, names = PythonEngine(rules, cancel), Names(rules, position, typed, suits)
    if isinstance(position, View):
        if position.unseen or is_uncertain(position):
            return _reason_in_view(engine, names, position, move)
        position = possible_position(rules, position)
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
        or kept_apart(engine, after.cells, piles, may_stay=may_stay)
        or _stock_claim(engine, names, after)
        or _long_claim(end, blockage)
        or (Claim(Fact.NO_WIN) if is_lost else None)
    )
    line = futures.best_line() if futures else first_moves(rules, after)
    return _reason(names, move, claim, end, (move, *line)) if claim else None


def _reason_in_view(engine: Engine, names: Names, view: View, move: Move) -> Reason | None:
    rules, tables = engine.rules, engine.tables
    end = None if is_uncertain(view) else _end_in_every_order(engine, view, move)
    after = rules.play(possible_position(rules, view), move)
    # Unseen cards count as in the stock, though they lie face down or the move deals them.
    known = rules.after(view, move).cells if tables.fits_kernel else ()
    cards = Counter(cards_of(after))
    if is_uncertain(view):  # any card that is not in the layout may still be in a pile
        cards = Counter(tables.deck) - Counter(rules.cards(view, move))
    piles = list((cards - Counter(filter(None, known))).elements())
    may_stay = tables.layout_goal or is_uncertain(view)
    blockage = find_blockage(engine, known, piles, may_stay=may_stay)
    claim = (
        _short_claim(names, after, end, blockage)
        or kept_apart(engine, known, piles, may_stay=may_stay)
        or _long_claim(end, blockage)
    )
    return _reason(names, move, claim, end, ()) if claim else None


def _short_claim(
    names: Names, after: Position, end: _End | None, blockage: Claim | None
) -> Claim | None:
    """The most telling of the claims that take only a few words."""
    if blockage and len(blockage.covers) <= FEW_COVERS:
        return blockage
    if not end:
        return None
    if end.within == 0:
        return Claim(Fact.NO_MOVE)
    most_cards = _FEW_CARDS if end.within <= _FEW_MOVES else SEVERAL_CARDS
    if stranded := _stranded_claim(names, after, end.stranded, most_cards):
        return stranded
    return Claim(Fact.ENDS_WITHIN, count=end.within) if end.within <= _FEW_MOVES else None


def _long_claim(end: _End | None, blockage: Claim | None) -> Claim | None:
    return blockage or (Claim(Fact.CARDS_STAY, count=end.fewest_left) if end else None)


def _stock_claim(engine: Engine, names: Names, after: Position) -> Claim | None:
    if not (easier := lost_to_the_stock(engine, after)):
        return None
    futures = explore(engine.rules, easier, _MOST_MOVES_IN_AN_EASIER_GAME, engine.is_cancelled)
    stranded = _stranded_claim(names, after, futures.stranded() if futures else (), _FEW_CARDS)
    return stranded or Claim(Fact.STOCK_ORDER, tuple(cards_of(easier)))


def _stranded_claim(
    names: Names, after: Position, stranded: Sequence[Card], most_cards: int
) -> Claim | None:
    """Name the stranded cards, if they are few but enough to keep the game from being won.

    Where several cards go by one name, such as a plugin's face, all of them must be stranded.
    """
    tables = tables_of(names.rules)
    free_to_go = {names.card(card) for card in cards_of(after) if card not in stranded}
    cards = [
        card
        for card in stranded
        if tables.can_leave(tables.kinds[card])
        and (not tables.layout_goal or card in after.cells)
        and names.card(card) not in free_to_go
    ]
    if not tables.leftover < len(cards) <= most_cards:
        return None
    rest, paired = list(cards), []
    while rest and len(cards) <= _FEW_CARDS:
        partners = [card for card in rest[1:] if tables.match(rest[0], card)]
        if len(partners) != 1:
            break
        paired += [rest.pop(0), partners[0]]
        rest.remove(partners[0])
    if rest:
        return Claim(Fact.NEVER_LEAVE, tuple(sorted(cards)))
    return Claim(Fact.NEVER_MEET, tuple(paired))


def _orders(tables: RuleTables, cards: tuple[Card, ...]) -> Iterator[tuple[Card, ...]]:
    """The orders of some cards that play differently. A plugin's function may tell any apart."""
    if not cards:
        yield ()
    kinds = cards if tables.has_functions else map(tables.kinds.__getitem__, cards)
    for index in {kind: index for index, kind in enumerate(kinds)}.values():
        for rest in _orders(tables, cards[:index] + cards[index + 1 :]):
            yield (cards[index], *rest)


def _end_in_every_order(engine: Engine, view: View, move: Move) -> _End | None:
    orders = list(islice(_orders(engine.tables, view.unseen), _MOST_ORDERS + 1))
    if len(orders) > _MOST_ORDERS:
        return None
    rules, found, budget = engine.rules, [], _MOST_MOVES_TO_FOLLOW
    for order in orders:
        after = rules.play(possible_position(rules, view, order), move)
        futures = explore(rules, after, budget, engine.is_cancelled)
        if not futures or futures.can_win:
            return None
        found.append(futures)
        budget -= futures.cost
    end = _end_of(found)
    return end._replace(stranded=tuple(card for card in end.stranded if card not in view.unseen))


def _end_of(found: Sequence[Futures]) -> _End:
    first, *others = (futures.stranded() for futures in found)
    return _End(
        max(futures.most_moves() for futures in found),
        tuple(card for card in first if all(card in other for other in others)),
        min(futures.fewest_left for futures in found),
    )


def _reason(
    names: Names, move: Move, claim: Claim, end: _End | None, dead_end: tuple[Move, ...]
) -> Reason:
    rules, outcome = names.rules, claim_in_words(names, claim)
    staying = (cell for cell in tables_of(rules).cells if cell not in move.cells)
    is_plain = 0 < len(claim.covers) <= _PLAIN_COVERS
    return Reason(
        claim,
        sentences(Phrase("Playing {move} loses.", move=names.move(move)), outcome),
        outcome,
        tuple(cell for cell in staying if rules.card_at(names.position, cell) in claim.blamed),
        end.within if end else None,
        end.stranded if end else None,
        dead_end,
        1 if is_plain else end.within + 1 if end else None,
    )
