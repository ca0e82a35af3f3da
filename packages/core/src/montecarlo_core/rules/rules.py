"""The rules of one game."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from montecarlo_core.rules.cards import STANDARD_DECK, Card
from montecarlo_core.rules.decks import check_deck
from montecarlo_core.rules.errors import IllegalMove
from montecarlo_core.rules.explain import explain
from montecarlo_core.rules.moves import DEAL, Move
from montecarlo_core.rules.policies import Adjacency, Pairing, Refill, Variant
from montecarlo_core.rules.position import Journey, Position, Status, View
from montecarlo_core.rules.refill import paths, refill
from montecarlo_core.rules.shuffle import shuffled
from montecarlo_core.rules.tables import Tables, members
from montecarlo_core.rules.tabulate import tabulate
from montecarlo_core.rules.text import printable

_SORTED_PLACE = {card: place for place, card in enumerate(sorted(STANDARD_DECK))}


class Rules:
    """A variant with its policies tabulated. Holds no policy code, so it can be pickled.

    Get one from `Registry.rules`:

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules("monte-carlo")
    >>> position = rules.deal(42)
    >>> [str(card) for card in position.cells[:5]]
    ['5S', 'JS', 'KS', 'KD', 'AS']
    >>> rules.play(position, Move.parse("c1-d1")).left
    50
    """

    def __init__(
        self, variant: Variant, adjacency: Adjacency, pairing: Pairing, refill: Refill
    ) -> None:
        self._tables = tabulate(variant, adjacency, pairing, refill)
        self._summaries = tuple(printable(part.summary) for part in (adjacency, pairing, refill))
        self.variant = replace(
            variant,
            title=printable(variant.title),
            deck=self._tables.deck,
            adjacency=adjacency.name,
            pairing=pairing.name,
            refill=refill.name,
        )
        self.name = variant.name
        self.title = self.variant.title
        self.grid = variant.grid

    @cached_property
    def fingerprint(self) -> str:
        """A digest of how the rules behave. Records store it, so its recipe never changes."""
        tables = self._tables
        cards = sorted(tables.kinds, key=str)
        twins = {card for card, copies in Counter(tables.deck).items() if copies > 1}
        facts = [
            str(tables.grid),
            " ".join(map(str, tables.deck)),
            " ".join(map(str, tables.neighbours)),
            " ".join(
                f"{a}{b}"
                for index, a in enumerate(cards)
                for b in cards[index + (a not in twins) :]
                if tables.match(a, b)
            ),
            " ".join(str(card) for card in cards if tables.leaves_alone(card)),
            " ".join("SF"[fills] + ",".join(map(str, cells)) for fills, cells in tables.steps),
            str(int(tables.auto_refill)),
        ]
        return hashlib.sha256("\n".join(facts).encode()).hexdigest()[:16]

    def deal(self, seed: int) -> Position:
        """The opening position of a seed."""
        return self._lay_out(shuffled(self._tables.deck, seed))

    def arrange(self, cards: Iterable[Card]) -> Position:
        """The opening position for the whole deck in a given order."""
        ordered = tuple(cards)
        check_deck(ordered, self._tables.deck)
        return self._lay_out(ordered)

    def moves(self, position: Position | View) -> tuple[Move, ...]:
        """The legal moves in reading order, with `deal` last."""
        if isinstance(position, View):
            return position.moves
        tables = self._tables
        kinds = [0 if card is None else tables.kinds[card] for card in position.cells]
        legal = []
        for kind, (alone, pairs) in zip(kinds, self._candidates, strict=True):
            if tables.alone >> kind & 1:
                legal.append(alone)
            if partners := tables.partners[kind]:
                legal += [move for other, move in pairs if partners >> kinds[other] & 1]
        if not self._why_no_deal(position):
            legal.append(DEAL)
        return () if self._is_won(position) else tuple(legal)

    def play(self, position: Position, move: Move) -> Position:
        """The position after a move. Raises IllegalMove, with the reason."""
        cells = self._lifted(position, move)
        if move.is_deal or self._tables.auto_refill:
            dealt = refill(self._tables.steps, cells, position.stock, None)
            return Position(tuple(cells), position.stock[dealt:])
        return Position(tuple(cells), position.stock, removed_since_deal=True)

    def status(self, position: Position) -> Status:
        """Won when only cards that could never leave remain; else lost without a move."""
        if self._is_won(position):
            return Status.WON
        return Status.PLAYING if self.moves(position) else Status.LOST

    def view(self, position: Position) -> View:
        """The position without the order of the stock."""
        unseen = tuple(sorted(position.stock, key=_SORTED_PLACE.__getitem__))
        return View(position.cells, unseen, self.moves(position), position.removed_since_deal)

    def journeys(self, position: Position, move: Move) -> tuple[Journey, ...]:
        """How each card that is on the grid after a move gets there, for animation."""
        cells = self._lifted(position, move)
        steps = self._tables.steps if move.is_deal or self._tables.auto_refill else ()
        visited = paths(steps, [card is not None for card in cells], len(position.stock))
        places = self.grid.cells
        return tuple(
            Journey(card, tuple(places[index] for index in visited[number]), number > len(cells))
            for number, card in enumerate((*cells, *position.stock), 1)
            if card is not None and number in visited
        )

    def explain(self) -> tuple[tuple[str, str], ...]:
        """Help text as (heading, paragraph): the rules first, then newcomers' questions."""
        return explain(self._tables, *self._summaries)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_candidates"}

    @cached_property
    def _candidates(self) -> list[tuple[Move, list[tuple[int, Move]]]]:
        """For each cell, its lone move and its pairs with later cells."""
        cells = self.grid.cells
        return [
            (Move((cell,)), [(j, Move((cell, cells[j]))) for j in members(near) if j > i])
            for i, (cell, near) in enumerate(zip(cells, self._tables.neighbours, strict=True))
        ]

    def _lay_out(self, cards: tuple[Card, ...]) -> Position:
        size = self.grid.rows * self.grid.cols
        return Position(cards[:size], cards[size:])

    def _is_won(self, position: Position) -> bool:
        tables = self._tables
        cards = (*position.cells, *position.stock)
        return not any(card and tables.can_leave(tables.kinds[card]) for card in cards)

    def _lifted(self, position: Position, move: Move) -> list[Card | None]:
        """The grid with a move's cards taken off."""
        why = self._why_no_deal(position) if move.is_deal else self._why_not(position, move)
        if why:
            raise IllegalMove(why)
        cells = list(position.cells)
        for cell in move.cells:
            cells[self.grid.index(cell)] = None
        return cells

    def _why_no_deal(self, position: Position) -> str | None:
        if self._tables.auto_refill:
            return "there is no dealing in this game: the grid refills by itself"
        if self._is_won(position):
            return "the game is won"
        if not position.removed_since_deal:
            return "a card must leave before you can deal"
        cells = list(position.cells)
        refill(self._tables.steps, cells, position.stock, None)
        return "dealing would change nothing" if tuple(cells) == position.cells else None

    def _why_not(self, position: Position, move: Move) -> str | None:
        tables = self._tables
        adjacency, pairing, _ = self._summaries
        cards = []
        for cell in move.cells:
            if cell not in self.grid:
                return f"{cell} is off the {self.grid} grid"
            if (card := position.cells[self.grid.index(cell)]) is None:
                return f"{cell} is empty"
            cards.append(card)
        if len(cards) == 1:
            return None if tables.leaves_alone(cards[0]) else f"{cards[0].label} cannot leave alone"
        a, b = cards
        if not tables.match(a, b):
            return f"{a.label} and {b.label} do not match: a pair needs {pairing}"
        first, second = map(self.grid.index, move.cells)
        if not tables.neighbours[first] >> second & 1:
            return f"{a.label} and {b.label} are not {adjacency}"
        return None


def tables_of(rules: Rules) -> Tables:
    """The tables behind some rules, for the core's engines. Not part of the public API."""
    return rules._tables


def play_numbered(rules: Rules, position: Position, move: Move, number: int) -> Position:
    """Play one move of a list, so that a refusal says which it was."""
    try:
        return rules.play(position, move)
    except IllegalMove as error:
        raise IllegalMove(f"move {number} ({move}) is illegal: {error}") from None
