"""A game that is played elsewhere, with real cards or on a website."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import islice
from typing import BinaryIO

from montecarlo_core.common.errors import IllegalMove, ParseError, RepeatedCard
from montecarlo_core.common.text import quoted, read_text, words
from montecarlo_core.games.record import Record
from montecarlo_core.notation.spelling import face_of, rank_first, typed_groups
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.real_cards.checks import check_faces, check_reachable, unknown_cards
from montecarlo_core.real_cards.files import game_text, read_game
from montecarlo_core.real_cards.markers import index_of, markers_after
from montecarlo_core.real_cards.piles import is_about_piles, with_piles
from montecarlo_core.real_cards.start import Start
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.decks import Blank, Known, WrittenCard
from montecarlo_core.rules.grid import WASTE, Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules, advance_of, move_reader, tables_of
from montecarlo_core.rules.views import HIDDEN
from montecarlo_core.search.sampling import uncertain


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
    _told: Start | None = None  # None for an opening of which no card has been told

    @classmethod
    def read(
        cls,
        source: str | os.PathLike[str] | BinaryIO,
        registry: Registry,
        rules: Rules | None = None,
    ) -> "RealGame":
        """Read a deck, the cards that show, a game under way, a record, or a board that we drew.

        Without `rules`, they are those that the file names, or else the default.
        """
        rules, start, moves = read_game(read_text(source, "deck"), registry, rules)
        game = cls(rules, _told=start)
        return game.play(moves, numbered=True) if moves else game

    @property
    def awaited(self) -> tuple[Cell, ...]:
        """The cells whose cards show but have not been told, in the order that they were dealt.

        Where several cards are turned at once, WASTE stands for each of them.
        """
        return tuple(self._untold.values())

    @property
    def has_suits(self) -> bool:
        """False if a card was given by its rank alone. It then has a suit that is made up."""
        start = self._start
        return not any(isinstance(face, int) for face in start.cells + start.stock + start.waste)

    @cached_property
    def view(self) -> View:
        """What a player sees now. Raises InputError while cards are awaited.

        In a game that was under way, cards that were never told are one guess among those that
        are possible. `analyse` and the strategy `fair` allow for the others.
        """
        self._check_told()
        views = [self.rules.view(self._position(cards)) for cards in self._possible_cards()]
        kinds = tables_of(self.rules).kinds
        piles = ((*view.waste, *view.stock, *view.unseen) for view in views)
        play_alike = len({tuple(map(kinds.__getitem__, cards)) for cards in piles}) == 1
        return views[0] if play_alike and self._knows_the_kinds else uncertain(views)

    @property
    def record(self) -> Record | None:
        """The game as a record, or None if some card's place in the deck is unknown."""
        start, cards = self._start, self._all_cards
        if cards is None:
            return None
        return Record(self.rules, start.position(self.rules, cards), self.moves, start.seed)

    def play(self, moves: Move | str, *, numbered: bool = False) -> "RealGame":
        """Play a move, or a line as `Rules.parse_moves` reads it. The last may bring new cards."""
        if (cards := self._all_cards) is None:
            self._check_told()
            told = zip(
                self._start.faces, self._start.cards(self.rules.variant.deck)[0], strict=True
            )
            cards = [HIDDEN if face is Blank.UNKNOWN else card for face, card in told]
        reader = move_reader(self.rules, self._shows_only_known, self.has_suits)
        played = reader.read(self._position(cards), str(moves), numbered)
        return replace(self, moves=self.moves + played)

    def reveal(self, cards: str | Iterable[Card]) -> "RealGame":
        """Tell the awaited cards, or the first few of them. An impossible one is refused."""
        if not isinstance(cards, str):
            typed: list[str | Card] = list(cards)
        elif self.rules.variant.faces:
            typed = list(cards.split())
        else:
            typed = [word for group in typed_groups(cards) for word in group]
        if len(typed) > len(self._untold):
            raise ParseError(f"that is {len(typed)} cards, not {len(self._untold)}")
        told: dict[int, WrittenCard] = {}
        for (index, cell), word in zip(self._untold.items(), typed, strict=False):
            told[index] = WrittenCard(self._face(word, index, told), str(cell))
        return self._with(told)

    def correct(self, text: str) -> "RealGame":
        """Replace cards that were told wrongly, and keep the moves made since.

        Each is named by its cell or as it was told, and followed by the true card: "b2 7D", or
        "7H 7D 7D 7H" for two that were swapped. A line about the piles, as in a deck file
        ("Stock: 12 cards"), replaces what was told of them, and makes the game one under way.
        """
        if is_about_piles(text):
            return replace(self, _told=with_piles(self._start, text, self.rules, bool(self.moves)))
        typed = [word for word in words(text) if word.lower() not in ("is", "to", "=", "->")]
        if not typed or len(typed) % 2:
            raise ParseError("name the cell or the wrong card, and then the true card: b2 7D")
        changes: dict[int, WrittenCard] = {}
        for wrong, right in zip(typed[::2], typed[1::2], strict=True):
            index = self._index_named(wrong)
            changes[index] = WrittenCard(self._face(right, index, changes), self._places[index])
        game = replace(self._with(changes), moves=())
        try:
            return game.play(" ".join(map(str, self.moves)), numbered=True) if self.moves else game
        except IllegalMove as error:
            raise IllegalMove(f"with that card, {error}; take that move back first") from None

    def __str__(self) -> str:
        return game_text(self.rules, self._start, self.moves)

    @cached_property
    def _start(self) -> Start:
        return self._told or Start.opening(self.rules)

    @cached_property
    def _markers(self) -> Position:
        return markers_after(self.rules, self._start, self.moves)

    def _position(self, cards: Sequence[Card | None]) -> Position:
        """The position now, if the start's faces are these cards."""
        return reduce(advance_of(self.rules), self.moves, self._start.position(self.rules, cards))

    def _possible_cards(self) -> Iterator[list[Card | None]]:
        """Equally likely lists of the start's cards: only one, unless it matters which."""
        start = self._start
        told, _ = start.cards(self.rules.variant.deck)
        is_whole = Blank.UNKNOWN not in start.faces
        for sample in [[]] if is_whole else unknown_cards(self.rules, start).samples:
            guesses = iter(sample)
            places = zip(start.faces, told, strict=True)
            yield [next(guesses) if face is Blank.UNKNOWN else card for face, card in places]

    @cached_property
    def _all_cards(self) -> list[Card | None] | None:
        """The start's cards, if all were told or, in a game under way, the rules force the rest."""
        start = self._start
        if Blank.UNKNOWN in (start.cells if start.under_way else start.faces):
            return None
        cards, *others = islice(self._possible_cards(), 2)
        return cards if self._knows_the_kinds and not others else None

    @property
    def _knows_the_kinds(self) -> bool:
        """Whether the unknown cards can only be these, or cards that play as these do."""
        is_whole = Blank.UNKNOWN not in self._start.faces
        return is_whole or unknown_cards(self.rules, self._start).have_certain_kinds

    @cached_property
    def _untold(self) -> dict[int, Cell]:
        """The unknown cards that show, or showed as they were turned, by index in the faces."""
        start, now = self._start, self._markers
        seen = {self.rules.card_at(now, cell): cell for cell in tables_of(self.rules).cells}
        # The waste's first cards were turned before we began, unless it has gone back since.
        buried = len(start.cells) + len(start.waste) * (now.redeals == start.redeals)
        seen |= {marker: WASTE for marker in now.waste if index_of(marker) >= buried}
        cells = sorted((index_of(marker), cell) for marker, cell in seen.items() if marker)
        faces = start.faces
        return {index: cell for index, cell in cells if faces[index] is Blank.UNKNOWN}

    def _shows_only_known(self, position: Position) -> bool:
        cells = tables_of(self.rules).cells
        return all(self.rules.card_at(position, cell) is not HIDDEN for cell in cells)

    def _check_told(self) -> None:
        if (cells := self.awaited) and cells[0] not in self.rules.layout and not self.moves:
            pile = str(cells[0])
            size = len(self._start.waste if cells[0] == WASTE else self._start.stock)
            raise IllegalMove(
                f"the {pile}'s top card is face up in this game; add it, as in "
                f"'{pile.title()}: {size} cards, 7D on top'"
            )
        if cells:
            names = " ".join(map(str, cells[:8])) + " ..." * (len(cells) > 8)
            cause = (
                f"move {len(self.moves)} ({self.moves[-1]}) brings" if self.moves else "there are"
            )
            raise IllegalMove(
                f"{cause} cards that are not known, at {names}; add them to the deck, with ? "
                "for each card that is still unseen"
            )

    def _face(self, word: str | Card, index: int, changes: dict[int, WrittenCard]) -> Known:
        """What a word says of one of the start's faces. Only a game under way has gaps."""
        start, own = self._start, self.rules.variant.faces
        if isinstance(word, Card):
            return word
        spelled = {
            card: (face.label.casefold(), face.name.casefold()) for card, face in own.items()
        }
        if alike := [card for card in own if word.casefold() in spelled[card]]:
            told = dict(enumerate(start.faces)) | {at: new.face for at, new in changes.items()}
            others = [face for at, face in told.items() if at != index]
            for card in alike:
                if others.count(card) < self.rules.variant.deck.count(card):
                    return card
            raise RepeatedCard(f"every {quoted(own[alike[0]].label)} has been told already")
        face = face_of(rank_first(word))
        if isinstance(face, Card | int):
            return face
        if face is Blank.GAP and start.under_way and index < len(start.cells):
            return face
        if face is Blank.GAP and not (start.under_way or self.moves):
            raise ParseError("an opening has no gaps; first say that the game is under way")
        some = ", ".join([*dict.fromkeys(face.label for face in own.values())][:3])
        raise ParseError(
            f"{quoted(word)} is not a card; write cards like {some or 'AS, 10h or Q♦'}"
        )

    def _index_named(self, word: str) -> int:
        """Which of the start's faces a cell or a card stands for."""
        faces, tables = self._start.faces, tables_of(self.rules)
        cell = next((cell for cell in tables.cells if str(cell) == word.lower()), None)
        if cell is None:
            face = face_of(word)
            found = [index for index, each in enumerate(faces) if each == face]
            if not found or isinstance(face, Blank):
                raise ParseError(f"{quoted(word)} is neither a cell nor a card that was told")
            if len(found) > 1:
                raise ParseError(f"{word} was told {len(found)} times; name its cell instead")
            return found[0]
        if marker := self.rules.card_at(self._markers, cell):
            return index_of(marker)
        if self.moves or cell not in self.rules.layout:
            raise ParseError(f"no card shows at {cell}")
        return tables.slot(cell)

    def _with(self, changes: dict[int, WrittenCard]) -> "RealGame":
        """The game with some of the start's faces replaced, if that is possible."""
        faces = list(self._start.faces)
        # The cards told earlier are checked first, so that a clash is blamed on a new one.
        entries = [WrittenCard(f, self._places[i]) for i, f in enumerate(faces) if i not in changes]
        check_faces(self.rules, [*entries, *changes.values()])
        for index, entry in changes.items():
            faces[index] = entry.face
        start = self._start.with_faces(faces)
        if start.under_way:
            check_reachable(self.rules, start)
        return replace(self, _told=start) if changes else self

    @cached_property
    def _places(self) -> list[str]:
        """Where each of the start's faces shows now, or else where it came from."""
        places = self._start.origins(self.rules)
        for cell in tables_of(self.rules).cells:
            if marker := self.rules.card_at(self._markers, cell):
                places[index_of(marker)] = str(cell)
        return places


def start_of(game: RealGame) -> Start:
    """What has been told of the position from which a game is followed. Not public API."""
    return game._start
