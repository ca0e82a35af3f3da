"""A game that is played elsewhere, with real cards or on a website."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import BinaryIO

from montecarlo_core.common.errors import IllegalMove, InputError, ParseError
from montecarlo_core.common.text import normalised, quoted, read_text
from montecarlo_core.notation.files import first_reading
from montecarlo_core.notation.placing import Placed, place
from montecarlo_core.notation.sheet import Sheet
from montecarlo_core.notation.spelling import card_words, face_of
from montecarlo_core.play.record import Record, fields_of, record_text, rules_of
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.cards import Card, rank_label
from montecarlo_core.rules.decks import (
    Blank,
    Entry,
    Face,
    check_count,
    check_entries,
    check_position,
)
from montecarlo_core.rules.explain import suit_matters
from montecarlo_core.rules.grid import STOCK, Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.typed import MoveReader


@dataclass(frozen=True)
class RealGame:
    """What is known of a game whose cards lie elsewhere. `str(game)` is a file that `read` takes.

    Each method gives a new game, so an earlier one is the way back from a typo.

    >>> from montecarlo_core import Registry
    >>> game = RealGame(Registry.load().rules("elevens")).reveal("5 J K K A A 4 10 4")
    >>> game = game.play("b2-b3")
    >>> [str(cell) for cell in game.awaited]
    ['b2', 'b3']
    >>> [str(move) for move in game.reveal("2 7").view.moves]
    ['a3-b3', 'b3-c3']
    """

    rules: Rules
    moves: tuple[Move, ...] = ()
    _faces: tuple[Face, ...] = ()  # the deck in dealing order, as far as anything is known of it
    _whole: Position | None = None  # instead, a start that is known whole

    @classmethod
    def read(
        cls,
        source: str | os.PathLike[str] | BinaryIO,
        registry: Registry,
        rules: Rules | None = None,
    ) -> "RealGame":
        """Read a deck, the cards that show, a record, or what `montecarlo deal` printed.

        Without `rules`, they are those that the file names, or else the default.
        """
        text = read_text(source, "deck")
        if re.search(r"(?im)^[ \t]*montecarlo-record\b", normalised(text[:2000])):
            return _from_record(text, registry, rules)
        return first_reading(text, lambda sheet: _from_sheet(sheet, _rules(sheet, registry, rules)))

    @property
    def awaited(self) -> tuple[Cell, ...]:
        """The cells whose cards show but have not been told, in the order that they were dealt."""
        layout = self.rules.layout
        if not self.moves:
            cells: Sequence[Cell] = (*layout.cells, STOCK)
        elif self.rules.variant.passes:
            cells = (STOCK,)
        else:
            journeys = self.rules.journeys(self._positions[-2], self.moves[-1])
            cells = [journey.path[-1] for journey in journeys if journey.from_stock]
        first = self._shown(self._positions[-2]) if self.moves else 0
        return tuple(cells[index - first] for index in self._untold(self._positions[-1]))

    @property
    def has_suits(self) -> bool:
        """False if a card was given by its rank alone. It then has a suit that is made up."""
        return not any(isinstance(face, int) for face in self._faces)

    @property
    def view(self) -> View:
        """What a player sees now. Raises InputError while cards are awaited."""
        self._check_told()
        return self.rules.view(self._positions[-1])

    @property
    def record(self) -> Record | None:
        """The game as a record, or None if some card's place in the deck is unknown."""
        if not self._whole and Blank.UNKNOWN in self._padded:
            return None
        return Record(self.rules, self._positions[0], self.moves)

    def play(self, moves: Move | str, *, numbered: bool = False) -> "RealGame":
        """Play a move, or a line as `Rules.parse_moves` reads it. The last may bring new cards."""
        self._check_told()
        largest = tables_of(self.rules).largest_move
        reader = MoveReader(self.rules, largest, self._is_told, self.has_suits)
        played = reader.read(self._positions[-1], str(moves), numbered)
        return replace(self, moves=self.moves + played)

    def reveal(self, cards: str | Iterable[Card]) -> "RealGame":
        """Tell the awaited cards, or the first few of them. An impossible one is refused."""
        words = (
            card_words(cards.rpartition(":")[2])
            if isinstance(cards, str)
            else list(map(str, cards))
        )
        cells, faces = self.awaited, list(self._padded)
        if len(words) > len(cells):
            raise ParseError(f"that is {len(words)} cards, not {len(cells)}")
        # The cards told earlier are checked first, so that a clash is blamed on a new one.
        entries = [Entry(face, self._origin(index)) for index, face in enumerate(faces)]
        for word, cell, index in zip(words, cells, self._untold(self._positions[-1]), strict=False):
            face = face_of(word)
            if not isinstance(face, Card | int):
                raise ParseError(f"{quoted(word)} is not a card; write cards like AS, 10h or Q♦")
            faces[index] = face
            entries.append(Entry(face, str(cell)))
        _check_faces(self.rules, entries)
        return replace(self, _faces=tuple(faces))

    def __str__(self) -> str:
        if self._whole:
            return str(self.record)
        deck = tuple(map(_spelling, self._padded))
        return record_text(self.rules, 1, ["none", deck, self.moves])

    @property
    def _padded(self) -> tuple[Face, ...]:
        return self._faces + (Blank.UNKNOWN,) * (len(self.rules.variant.deck) - len(self._faces))

    @cached_property
    def _positions(self) -> tuple[Position, ...]:
        """The game played on a deck in which spare cards stand in for the unknown ones."""
        start = self._whole or self.rules.arrange(_completed(self._padded, self.rules))
        return Record(self.rules, start, self.moves).positions()

    def _shown(self, position: Position) -> int:
        """How many cards of the deck have been face up by now."""
        size = len(self.rules.variant.deck)
        if position.redeals:
            return size
        return min(size, size - len(position.stock) + bool(self.rules.variant.passes))

    def _untold(self, position: Position) -> list[int]:
        shown = () if self._whole else self._padded[: self._shown(position)]
        return [index for index, face in enumerate(shown) if face is Blank.UNKNOWN]

    def _is_told(self, position: Position) -> bool:
        return not self._untold(position)

    def _check_told(self) -> None:
        if cells := self.awaited:
            names = " ".join(map(str, cells[:8])) + " ..." * (len(cells) > 8)
            cause = (
                f"move {len(self.moves)} ({self.moves[-1]}) brings" if self.moves else "there are"
            )
            raise IllegalMove(
                f"{cause} cards that are not known, at {names}; add them to the deck, with ? "
                "for each card that is still unseen"
            )

    def _origin(self, index: int) -> str:
        cells = self.rules.layout.cells
        if index >= len(cells):
            return f"card {index - len(cells) + 1} from the stock"
        return f"{cells[index]} of the deal" if self.moves else str(cells[index])


def _spelling(face: Face) -> str:
    if isinstance(face, Blank):
        return face.value
    return rank_label(face) if isinstance(face, int) else str(face)


def _completed(faces: Sequence[Face], rules: Rules) -> list[Card]:
    """A card for each face: spare cards go to the bare ranks first, then to the unknown."""
    named = Counter(face for face in faces if isinstance(face, Card))
    spare = list((Counter(rules.variant.deck) - named).elements())
    by_rank = {}
    for index, face in enumerate(faces):
        if isinstance(face, int):
            by_rank[index] = spare.pop([card.rank for card in spare].index(face))
    return [
        face if isinstance(face, Card) else by_rank.get(index) or spare.pop()
        for index, face in enumerate(faces)
    ]


def _check_faces(rules: Rules, entries: Sequence[Entry]) -> None:
    bare = next((entry for entry in entries if isinstance(entry.face, int)), None)
    if bare and suit_matters(tables_of(rules)):
        raise ParseError(f"{bare.where}: {_spelling(bare.face)} needs its suit in this game")
    check_entries(entries, rules.variant.deck)


def _rules(sheet: Sheet, registry: Registry, asked: Rules | None) -> Rules:
    if asked is None and sheet.title:
        titled = [variant.name for variant in registry.variants if variant.title == sheet.title]
        if len(titled) != 1:
            raise InputError(
                f"the board is of {quoted(sheet.title, 80)}; say which rules those are"
            )
        return registry.rules(titled[0])
    return asked or registry.rules(sheet.variant)


def _from_sheet(sheet: Sheet, rules: Rules) -> RealGame:
    deck = rules.variant.deck
    placed = place(sheet, rules.layout, len(deck))
    entries = [*placed.cells, *placed.stock]
    has_gaps = any(entry.face is Blank.GAP for entry in entries)
    if has_gaps or placed.waste or sheet.redeals or sheet.left not in (None, len(deck)):
        return RealGame(rules, _whole=_in_progress(sheet, placed, rules))
    size, has_waste = len(rules.layout.places), bool(rules.variant.passes)
    if has_waste and len(entries) == size:
        raise ParseError("the stock's top card is face up in this game; add it after the layout")
    _check_faces(rules, entries)
    check_count(entries, deck, showing=size + has_waste)
    for face, where in entries[: size + has_waste]:
        if face is Blank.UNKNOWN:
            raise ParseError(f"{where}: this card is face up, so it cannot be unknown")
    return RealGame(rules, _faces=tuple(entry.face for entry in entries))


def _in_progress(sheet: Sheet, placed: Placed, rules: Rules) -> Position:
    """A position after the opening must be whole, since nothing says which cards have left."""
    variant = rules.variant
    entries = [entry for part in placed for entry in part if entry.face is not Blank.GAP]
    check_entries(entries, variant.deck)
    cells, stock, waste = (
        tuple(entry.face if isinstance(entry.face, Card) else None for entry in part)
        for part in placed
    )
    has_no_stock = len(variant.deck) == len(rules.layout.places)
    known = sum(map(bool, cells + stock + waste))
    is_whole = known == len(entries) and (
        has_no_stock if sheet.left is None else known == sheet.left
    )
    if not is_whole or (variant.passes and sheet.redeals is None):
        raise ParseError(
            f"these cards do not fit the start of '{rules.name}', and a game in progress needs "
            "all its cards; give the cards as they were dealt, and the moves since"
        )
    may_deal = not all(cells) if sheet.may_deal is None else sheet.may_deal
    position = Position(
        cells,
        tuple(filter(None, stock)),
        may_deal and not variant.auto_refill,
        tuple(filter(None, waste)),
        sheet.redeals or 0,
        rules.layout,
    )
    check_position(tables_of(rules), position)
    return position


def _from_record(text: str, registry: Registry, asked: Rules | None) -> RealGame:
    fields = fields_of(text)
    rules = rules_of(fields, registry)
    if asked is not None and asked != rules:
        raise InputError(f"the file is a game of '{rules.name}', not of '{asked.name}'")
    if "deck" not in fields or fields["seed"].lower() != "none":
        record = Record.parse(text, registry)
        return RealGame(rules, record.moves, _whole=record.start)
    entries = []
    for number, word in enumerate(card_words(fields["deck"]), 1):
        if (face := face_of(word)) is None or face is Blank.GAP:
            raise ParseError(f"card {number} of the deck: {quoted(word)} is not a card")
        entries.append(Entry(face, f"card {number}"))
    _check_faces(rules, entries)
    check_count(entries, rules.variant.deck)
    game = RealGame(rules, _faces=tuple(entry.face for entry in entries))
    return game.play(fields["moves"], numbered=True) if fields["moves"] else game
