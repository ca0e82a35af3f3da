"""Read typed moves against a position, where cards can stand for their cells."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from montecarlo_core.common.errors import IllegalMove, InputError, ParseError, message_of
from montecarlo_core.common.phrases import Phrase, joined, series
from montecarlo_core.common.text import normalised, quoted
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import CELL_PATTERN, Cell
from montecarlo_core.rules.moves import DEAL, Move, at_move, spellings
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.tables import RuleTables
from montecarlo_core.rules.views import card_at, covering
from montecarlo_core.rules.words.card_names import CARD, Name, Speller

State = Position | View
Reading = tuple[int, tuple[Name, ...]]  # how many words, and what they name

_LIST_BRACKETS = str.maketrans("[]", "  ")
_NUMBER = r"(?i)(?<![^\s,;])([0-9]{1,5})[.)](?:[ \t]+(?=\S)|(?=[a-z]))"
_BY_CELLS = rf"(?i)deal|[a-z][1-9][0-9]?(?:-(?:{CELL_PATTERN}))*"
_MOST_WORDS = 20_000  # more than the longest game has


class MoveReader(NamedTuple):
    """Reads a line of moves, playing each in order to read the next."""

    tables: RuleTables
    legal_moves: Callable[[State], Sequence[Move]]
    play: Callable[[State, Move], State]  # raises IllegalMove, with the reason
    is_known: Callable[[Any], bool] | None  # whether all the cards that show have been given
    has_suits: bool  # if not, the suits are made up, and a typed card names only its rank

    def read(self, start: State, text: str, numbered: bool) -> tuple[Move, ...]:
        """The moves of a line, all legal in turn."""
        speller = Speller(self.tables, self.has_suits)
        spelled = spellings(_without_numbers(text, f"(?:{speller.labels}|{CARD})"))
        if len(spelled) > _MOST_WORDS:
            raise ParseError(Phrase("no game has so many moves"))
        words = []
        for number, word in enumerate(spelled, 1):
            try:
                words.append(speller.names(word))
            except ParseError as error:
                if numbered or len(spelled) > 1:
                    raise ParseError(at_move(number, message_of(error))) from None
                raise
        # If every word is a legal move by itself, that is what the line means: `c1 d1` may be
        # two kings. Only otherwise are neighbouring words tried together.
        with suppress(IllegalMove, ParseError):
            return self._one_by_one(start, words, 1, numbered)
        return self._one_by_one(start, words, self.tables.largest_move, numbered)

    def _one_by_one(
        self, state: State, words: Sequence[tuple[Name, ...]], joining: int, numbered: bool
    ) -> tuple[Move, ...]:
        moves: list[Move] = []
        at = 0
        while at < len(words):
            if self.is_known and not self.is_known(state):
                raise IllegalMove(
                    Phrase(
                        "move {number} ({move}) brings cards that are not known, so no "
                        "move can follow it yet",
                        number=len(moves),
                        move=moves[-1],
                    )
                )
            readings = _readings(words[at : at + joining])
            try:
                used, move, state = self._first_legal(state, readings)
            except (IllegalMove, ParseError) as error:
                used, names = readings[0]
                if used == len(words) and not numbered:
                    raise
                raise with_move_number(error, len(moves) + 1, joined("-", names) or DEAL) from None
            moves.append(move)
            at += used
        return tuple(moves)

    def _first_legal(self, state: State, readings: Sequence[Reading]) -> tuple[int, Move, State]:
        """The words used, the move and the state after it; or the first reading's refusal."""
        refusals = []
        for used, names in readings:
            try:
                move = _move(self, state, names)
                return used, move, self.play(state, move)
            except (IllegalMove, ParseError) as error:
                refusals.append(error)
        raise refusals[0]


def can_be_typed(tables: RuleTables, card: Card) -> bool:
    """False if the label of a card's own face reads as something else, such as a cell."""
    speller = Speller(tables, has_suits=True)
    try:
        (word,) = spellings(_without_numbers(tables.faces[card].label, speller.labels))
        (name,) = speller.names(word)
    except ValueError:  # it is refused, or is not just one name
        return False
    return not isinstance(name, Cell) and card in name.cards


def with_move_number(error: InputError, number: int, move: object) -> InputError:
    """An error about one move of several, saying which."""
    values = {"number": number, "move": move, "reason": message_of(error)}
    if isinstance(error, IllegalMove):
        return IllegalMove(Phrase("move {number} ({move}) is illegal: {reason}", **values))
    return ParseError(Phrase("move {number} ({move}) is unclear: {reason}", **values))


def _without_numbers(text: str, card: str) -> str:
    """The moves of a list such as `autoplay` prints: numbered, in columns, with their cards."""
    text = normalised(text).translate(_LIST_BRACKETS)
    if "." not in text and ")" not in text:
        return text
    text = re.sub(rf"(?i)(?<=[0-9ek]) ?\({card}(?: {card}){{0,15}}\)", "", text)
    if not re.search(_NUMBER, text):
        return text
    by_number: dict[int, str] = {}
    for line in text.splitlines():
        before, *numbered = re.split(_NUMBER, line)
        if (first := spellings(before)[:1]) and re.fullmatch(_BY_CELLS, first[0]):
            raise ParseError(
                Phrase("{move} has no number, though other moves have", move=quoted(first[0]))
            )
        for number, move in zip(numbered[::2], numbered[1::2], strict=True):
            if int(number) in by_number:
                raise ParseError(Phrase("two moves have the number {number}", number=number))
            by_number[int(number)] = move
    numbers = range(min(by_number), min(by_number) + len(by_number))
    if skipped := [number for number in numbers if number not in by_number]:
        raise ParseError(Phrase("move {number} is missing", number=skipped[0]))
    return " ".join(by_number[number] for number in numbers)


def _readings(words: Sequence[tuple[Name, ...]]) -> list[Reading]:
    """The moves that these words could begin with, longest first, and the words each uses."""
    singles: list[Name] = []
    for word in words:
        if len(word) != 1:
            break
        singles += word
    return [(n, tuple(singles[:n])) for n in range(len(singles), 0, -1)] or [(1, words[0])]


def _move(reader: MoveReader, state: State, names: Sequence[Name]) -> Move:
    """The one legal move that fits the names, or else an illegal one, whose refusal says why."""
    if not names:
        return DEAL
    cells = [name for name in names if isinstance(name, Cell)]
    if len(cells) == len(names):
        return Move(tuple(cells))
    choices = [_cells_of(reader.tables, state, name) for name in names]
    fitting = [move for move in reader.legal_moves(state) if _fits(move.cells, choices)]
    if len(fitting) > 1:
        typed, some = joined("-", names), series(fitting[:3], "or")
        raise ParseError(
            Phrase(
                "{typed} fits several moves; name the cells, as in {moves}", typed=typed, moves=some
            )
        )
    if fitting:
        return fitting[0]
    picked: list[Cell] = []
    for name, options in sorted(zip(names, choices, strict=True), key=lambda item: len(item[1])):
        if not (unused := [cell for cell in options if cell not in picked]):
            raise IllegalMove(Phrase("no other {card} is showing", card=name))
        picked.append(unused[0])
    return Move(tuple(picked))


def _fits(cells: Sequence[Cell], choices: Sequence[Sequence[Cell]]) -> bool:
    """Whether each name can be given one of the cells.

    The cells that two names allow either have nothing in common, or one set contains the other:
    a rank or a label, one of its cards, that card's cell. So the narrowest name is served first.
    """
    left = set(cells)
    for options in sorted(choices, key=len):
        if not (found := left.intersection(options)):
            return False
        left.remove(found.pop())
    return not left


def _cells_of(tables: RuleTables, state: State, name: Name) -> list[Cell]:
    """Where a named card shows, the free ones first."""
    if isinstance(name, Cell):
        return [name]
    cells = [cell for cell in tables.cells if card_at(tables, state, cell) in name.cards]
    if not cells:
        # Translators: a card is such as 7♠, or only a rank, such as 7.
        raise IllegalMove(Phrase("no {card} is showing", card=name))
    return sorted(cells, key=lambda cell: bool(covering(tables, state, cell)))
