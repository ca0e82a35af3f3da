"""The rules of one game."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, TypeVar

from montecarlo_core.common.arguments import described, wrong_type
from montecarlo_core.common.errors import (
    IllegalMove,
    InputError,
    InvalidRules,
    ParseError,
)
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.common.text import printable, quoted
from montecarlo_core.rules.advance import advance, journeys
from montecarlo_core.rules.board_moves import BoardMoves, legal_moves_under
from montecarlo_core.rules.cards import Card, as_cards
from montecarlo_core.rules.decks import check_deck
from montecarlo_core.rules.faces import Face
from montecarlo_core.rules.fingerprint import fingerprint
from montecarlo_core.rules.grid import Cell, Grid, as_cell
from montecarlo_core.rules.layout import Layout
from montecarlo_core.rules.legal import LegalMoves
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.policies import Adjacency, Pairing, Refill, Variant
from montecarlo_core.rules.position import Journey, Position, Status, View
from montecarlo_core.rules.shuffle import dealt_apart, shuffled
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.tabulate import tabulate
from montecarlo_core.rules.views import (
    card_at,
    covering,
    face_down,
    view_of,
    with_hidden_cards,
    without_hidden_cards,
)
from montecarlo_core.rules.words.explain import explain, one_line
from montecarlo_core.rules.words.ranks import sums_of
from montecarlo_core.rules.words.refusals import why_illegal
from montecarlo_core.rules.words.summaries import Summaries, summarise
from montecarlo_core.rules.words.typed import MoveReader, with_move_number

_WON = Phrase("the game is won")

State = TypeVar("State", bound=Position | View)


class Rules:
    """The rules of one variant or mix. It can be pickled, with any functions of a plugin's.

    `layout` says where the cards lie in any game. `grid` is what the policies were given: the
    variant's grid, or its layout if it has one. Get rules from `Registry.rules`:

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules("monte-carlo")
    >>> position = rules.deal(42)
    >>> [str(card) for card in position.cells[:5]]
    ['5S', 'JS', 'KS', 'KD', 'AS']
    >>> rules.play(position, "c1-d1").left
    50
    """

    _registry: Any = None  # the one that built these rules, if any; it sets this itself

    def __init__(
        self,
        variant: Variant,
        adjacency: Adjacency,
        pairing: Pairing,
        refill: Refill,
        layout: Layout | None = None,
    ) -> None:
        self._tables = tables = tabulate(variant, adjacency, pairing, refill, layout)
        self.grid: Grid | Layout = tables.grid
        self._summaries = summarise(tables, adjacency, pairing, refill)
        self.variant = replace(
            variant,
            title=printable(variant.title),
            deck=tables.deck,
            adjacency=adjacency.name,
            pairing=pairing.name,
            refill=refill.name,
            layout=layout.name if layout else None,
            passes=tables.passes,
            turn=tables.turn,
            overlap=tables.overlap,
            summary=printable(variant.summary or one_line(tables, self._summaries)),
            family=printable(variant.family),
            leftover=tables.leftover,
            faces=tables.faces,
            author=printable(variant.author),
            tips=_checked_tips(variant),
        )
        self.name = variant.name
        self.title = self.variant.title
        self.layout = tables.layout
        self._size = len(self.layout.places)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of how the rules behave. Records store it, so its recipe never changes."""
        return fingerprint(self._tables)

    def deal(self, seed: int) -> Position:
        """The opening position of a seed."""
        cards = shuffled(self._tables.deck, seed)
        avoid_rank_of = self._tables.avoid_rank_of
        return self._lay_out(dealt_apart(cards, avoid_rank_of) if avoid_rank_of else cards)

    def arrange(self, cards: Iterable[Card | str]) -> Position:
        """The opening position for the whole deck in dealing order, laid out just as given."""
        ordered = as_cards(cards)
        check_deck(ordered, self._tables.deck)
        return self._lay_out(ordered)

    def moves(self, position: Position | View) -> tuple[Move, ...]:
        """The legal moves in the order that their cells are dealt, with `deal` last."""
        if isinstance(position, View):
            return position.moves
        return self._legal_moves.moves(self._checked(position))

    def play(self, position: Position, move: Move | str) -> Position:
        """The position after a move. Raises IllegalMove, with the reason."""
        return advance(self._tables, position, self._allowed(position, move))

    def status(self, position: Position) -> Status:
        """Won once the goal is met, where cards that can never leave may stay; lost if stuck."""
        if self._legal_moves.moves(self._checked(position)):
            return Status.PLAYING
        return Status.WON if self._legal_moves.is_won(position) else Status.LOST

    def view(self, position: Position) -> View:
        """The position without the order of the cards that a player has not seen."""
        return view_of(self._tables, position, self._legal_moves.moves(self._checked(position)))

    def after(self, view: View, move: Move | str) -> View:
        """The view after a move, before the new cards are seen: their cells are `unknown`.

        Its moves are those that need no unknown card, so a strategy can look further ahead.
        """
        if not isinstance(view, View):
            raise wrong_type("view", "a View, from rules.view(position)", view)
        tables, legal = self._tables, self._legal_moves
        move = self._as_move(self._either(view), move)
        if legal.is_surely_won(view):
            raise IllegalMove(_WON)
        position = self.play(with_hidden_cards(tables, view), move)
        later = without_hidden_cards(tables, position, view.unseen, legal.moves(position))
        return replace(later, moves=()) if legal.is_surely_won(later) else later

    def parse_moves(
        self, position: Position | View, text: str, *, numbered: bool = False
    ) -> tuple[Move, ...]:
        """Read a line of moves, by cells or by cards. All are legal in turn, or it raises.

        Cells or cards that make a move need no hyphens between them. An error says which move
        it is about if there are several, or with `numbered`.

        >>> from montecarlo_core import Registry
        >>> rules = Registry.load().rules("monte-carlo")
        >>> [str(move) for move in rules.parse_moves(rules.deal(42), "KS-KD d2 d3")]
        ['c1-d1', 'd2-d3']
        """
        return move_reader(self).read(self._either(position), text, numbered)

    def cards(self, position: Position | View, move: Move | str) -> tuple[Card, ...]:
        """The cards that a move takes, in the order of its cells; none for `deal`."""
        cells = self._as_move(position, move).cells
        return tuple(card for cell in cells if (card := self.card_at(position, cell)))

    def card_at(self, position: Position | View, cell: Cell | str) -> Card | None:
        """The card that shows at a cell, which may be STOCK or WASTE, or else None."""
        return card_at(self._tables, self._either(position), as_cell(cell))

    def face(self, card: Card) -> Face:
        """How a card is drawn, spoken and typed in this game."""
        return self._tables.face(card)

    def face_down(self, position: Position | View) -> tuple[Cell, ...]:
        """The cells of the layout that hold a card which does not show."""
        return face_down(self._tables, self._either(position))

    def covering(self, position: Position | View, cell: Cell | str) -> tuple[Cell, ...]:
        """The cells whose cards lie on this one now."""
        return covering(self._tables, self._either(position), as_cell(cell))

    def free(self, position: Position | View) -> tuple[Cell, ...]:
        """The cells that show a card with nothing on it, STOCK and WASTE among them."""
        return tuple(
            cell
            for cell in self._tables.cells
            if self.card_at(position, cell) and not self.covering(position, cell)
        )

    def total(self, cards: Iterable[Card]) -> tuple[int, int] | None:
        """What some cards add up to, and what they must; None unless they leave by adding."""
        ranks, sums = [card.rank for card in as_cards(cards)], sums_of(self._tables)
        return (sum(ranks), sums.total) if ranks and sums and sums.ranks >= set(ranks) else None

    def journeys(self, position: Position, move: Move | str) -> tuple[Journey, ...]:
        """How each card that shows on the layout after a move gets there, for animation.

        With a waste, `deal` adds a journey for each card that is turned, or one for the whole
        waste when it goes back to the stock.
        """
        return journeys(self._tables, position, self._allowed(position, move))

    def explain(self) -> tuple[tuple[str, str], ...]:
        """Help text as (heading, paragraph): the rules first, then newcomers' questions."""
        return explain(self._tables, self._summaries)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return self is other or (self.name, self.fingerprint) == (other.name, other.fingerprint)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    def __getstate__(self) -> dict[str, Any]:
        unsent = ("_legal_moves", "_for_search", "_registry")
        return {name: value for name, value in vars(self).items() if name not in unsent}

    @cached_property
    def _legal_moves(self) -> LegalMoves:
        return legal_moves_under(self._tables)

    @cached_property
    def _for_search(self) -> LegalMoves:
        tables = self._tables
        return BoardMoves(tables.asking_once()) if tables.has_functions else self._legal_moves

    def _lay_out(self, cards: tuple[Card, ...]) -> Position:
        cells, stock = cards[: self._size], cards[self._size :]
        return Position(cells, stock, _layout=self.layout, _faces=self._tables.faces)

    def _allowed(self, position: Position, move: Move | str) -> Move:
        self._checked(position)
        if type(move) is not Move:
            move = self._as_move(position, move)
        if self._legal_moves.allows(position, move):
            return move
        legal = self._legal_moves.moves(position)
        if self._legal_moves.is_won(position):
            raise IllegalMove(_WON)
        raise IllegalMove(why_illegal(self._tables, self._summaries, position, move, legal))

    def _as_move(self, position: Position | View, move: Move | str) -> Move:
        if isinstance(move, Move):
            return move
        if not isinstance(move, str):
            raise wrong_type("move", "a Move, or text such as 'a1-b2'", move)
        moves = self.parse_moves(position, move)
        if len(moves) != 1:
            raise ParseError(f"{quoted(move)} is {len(moves)} moves, not one")
        return moves[0]

    def _checked(self, position: object) -> Position:
        if isinstance(position, Position) and len(position.cells) == self._size:
            return position
        raise self._misfit(position)

    def _either(self, position: State) -> State:
        if not (isinstance(position, View) and len(position.cells) == self._size):
            self._checked(position)
        return position

    def _misfit(self, position: object) -> InputError:
        if not isinstance(position, Position | View) or len(position.cells) == self._size:
            return wrong_type("position", "a Position, such as rules.deal(42) gives", position)
        return InputError(
            f"the position has {len(position.cells)} cells, but '{self.name}' has "
            f"{self._size}; it belongs to other rules"
        )


def _checked_tips(variant: Variant) -> tuple[str, ...]:
    tips = [variant.tips] if isinstance(variant.tips, str) else variant.tips
    if not (isinstance(tips, list | tuple) and all(isinstance(tip, str) for tip in tips)):
        raise InvalidRules(f"its tips must be a list of sentences, not {described(tips)}")
    return tuple(printable(tip) for tip in tips if tip)


def tables_of(rules: Rules) -> RuleTables:
    """The tables behind some rules, for the core's engines. Not part of the public API."""
    if not isinstance(rules, Rules):
        raise wrong_type("rules", "Rules, from Registry.load().rules(name)", rules)
    return rules._tables


def summaries_of(rules: Rules) -> Summaries:
    return rules._summaries


def moves_of(rules: Rules) -> Callable[[Position], tuple[Move, ...]]:
    """`moves` without its checks, for a search."""
    return rules._for_search.moves


def is_won_of(rules: Rules) -> Callable[[Position], bool]:
    """Whether a position is won, without finding its moves."""
    return rules._for_search.is_won


def advance_of(rules: Rules) -> Callable[[Position, Move], Position]:
    """`play` without its checks, for the core's loops that took the move from `moves`."""
    return partial(advance, rules._for_search.tables)


def move_reader(
    rules: Rules, is_known: Callable[[Any], bool] | None = None, has_suits: bool = True
) -> MoveReader:
    """A reader of typed moves. The last two arguments are for a game known only in part."""

    def play(state: Position | View, move: Move) -> Position | View:
        return rules.after(state, move) if isinstance(state, View) else rules.play(state, move)

    return MoveReader(rules._tables, rules.moves, play, is_known, has_suits)


def play_numbered(rules: Rules, position: Position, move: Move, number: int) -> Position:
    """Play one move of a list, so that a refusal says which it was."""
    try:
        return rules.play(position, move)
    except IllegalMove as error:
        raise with_move_number(error, number, move) from None
