"""Read cards from lines of text: typed, saved by a spreadsheet, or drawn by our own commands.

Whatever is skipped here, the cards that remain must still be exactly as many as the game
shows or has, so a mistyped card cannot vanish unnoticed.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.decks import Entry, Face
from montecarlo_core.rules.errors import ParseError
from montecarlo_core.rules.grid import Cell, as_cell
from montecarlo_core.rules.reading.sheet import (
    SYMBOLS,
    Part,
    Run,
    Sheet,
    card_words,
    face_of,
    not_a_card,
)
from montecarlo_core.rules.tables import MAX_CARDS
from montecarlo_core.rules.text import normalised
from montecarlo_core.rules.text import words as raw_words

_MOST_TITLES = 5
_MOST_LINES = 4 * MAX_CARDS
_MOST_WORDS = 4 * MAX_CARDS

_CELL = "[a-z][1-9][0-9]?"
_NEAR_MISS = re.compile(rf"(?i)[0-9]{{1,2}}[A-Z]|.{{1,2}}[{SYMBOLS}]")
_ROW_NUMBER = re.compile(r"([0-9]{1,3})[.:)]?")
_NOTES = re.compile(r"(?i)notes?|comments?|remarks?|memo|description")
_LABELS = {
    Part.STOCK: "stock|talon|draw pile",
    Part.WASTE: "waste|discards?",
    Part.LAYOUT: "grid|layout|tableau|table|board",
    Part.UNLABELLED: "deck|cards",
    Part.ROW: "row ?(?:[0-9]{1,2}|[a-z])",
    Part.COLUMN: "(?:column|col|pile) ?(?:[0-9]{1,2}|[a-z])",
    Part.OTHER: r"reserve|free|(?:[^\W\d_]{3,20} ){0,3}[^\W\d_]{3,20}(?= ?:)",
}
_LABEL = re.compile(
    r"(?i)(?<!\S)(?:"
    + "|".join(f"(?P<{part.name}>{pattern})" for part, pattern in _LABELS.items())
    + r")(?: cards| pile)?(?: \([^)]{0,30}\))?(?: ?[:=]|[.)]?(?!\S))"
)

# Our own output: a card's edges, which may carry its cell, and the lines around a board.
_EDGE = re.compile(rf"[╭╔╰╚+#]({_CELL})?[-─═=]{{1,4}}[╮╗╯╝+#]")
_ASCII_MARK = re.compile(rf"#(?:{_CELL}|==)={{1,2}}#")  # a hinted card, where # is no comment
_RULED_LINE = re.compile(r"(?=.*[-=_]{3})[-=_+|: \t]+")
_HEADING = re.compile(r"(.{1,200}), (?:seed [0-9]+|your own deck)")
_COUNTS = re.compile(
    r"(?i)left ([0-9]{1,3})(?: (?:stock|waste|time) \S+)*(?: pass ([0-9]{1,2}) .*)?"
)
_ABOUT_MOVES = re.compile(
    rf"(?i)legal moves:|hint:|[0-9]+\. (?:{_CELL}|stock|waste|deal)(?:-|(?: [(0-9]|$))"
)


class Line(NamedTuple):
    number: int
    words: list[str]
    cells: tuple[Cell, ...] = ()


class TextReader:
    """Splits the text once. `sheets` then gives its readings, the strictest first."""

    def __init__(self, text: str) -> None:
        self._facts = Sheet()
        self._lines = list(islice(self._split(text), _MOST_LINES + 1))
        if len(self._lines) > _MOST_LINES:
            raise ParseError(f"line {self._lines[-1].number}: a deck has at most {MAX_CARDS} cards")
        faces = [face_of(word) for line in self._lines for word in line.words]
        suited = sum(isinstance(face, Card) for face in faces)
        # Beside cards with suits, a bare 7 is a row number or a slip, and never a card.
        self._by_ranks = suited * 3 < sum(isinstance(face, int) for face in faces)

    def readings(self) -> Iterator[Sheet | ParseError]:
        """The first says best what is wrong, if none is a deal."""
        lines_with_notes = sum(self._without_note(line) != line for line in self._lines)
        for lenient in (lines_with_notes > 1, True):
            lines = self._past_titles() if lenient else self._lines
            lines = [self._without_note(line) for line in lines] if lenient else lines
            # Without suits, a line that begins with 6 may be row 6, or a stock that begins so.
            for last_is_numbered in (True, False)[: 1 + self._by_ranks]:
                try:
                    yield self._sheet(lines, last_is_numbered)
                except ParseError as error:
                    yield error

    def _split(self, text: str) -> Iterator[Line]:
        is_marked = _ASCII_MARK.search(text)
        header: list[str] = []
        cells: tuple[Cell, ...] = ()
        heading, follows_cards = None, False
        for number, whole in enumerate(text.splitlines(), 1):
            # A drawn card's top edge names its cell, and the card is on the next line.
            above, names = cells, _EDGE.findall(whole)
            cells = tuple(map(as_cell, filter(None, names[:MAX_CARDS])))
            if names:
                self._facts.title = heading
                whole = _EDGE.sub(" ", whole)
            line = whole.replace("#", "|") if is_marked else whole.partition("#")[0]
            if not line.strip() or _RULED_LINE.fullmatch(line):
                continue
            if match := _HEADING.fullmatch(line.strip()):
                heading = match[1]
            words = card_words(_without_notes_column(line, header))
            if len(words) > _MOST_WORDS:
                raise ParseError(f"line {number}: a deck has at most {MAX_CARDS} cards")
            if self._is_header(raw_words(line), number):
                header = _fields(line)
            elif words and not (follows_cards and self._is_about_the_game(" ".join(words))):
                follows_cards = follows_cards or face_of(words[-1]) is not None
                yield Line(number, words, above)

    def _is_header(self, words: list[str], number: int) -> bool:
        """Whether a line names columns: by letters, by numbers, or as holding notes."""
        if any(isinstance(face_of(word), Card) for word in words):
            return False
        letters = "".join(word.lower() for word in words if re.fullmatch("[A-Za-z]", word))
        if len(letters) > 1 and "".join(sorted(letters)) == ascii_lowercase[: len(letters)]:
            if letters != ascii_lowercase[: len(letters)]:
                raise ParseError(
                    f"line {number}: the columns are not in the order of their letters"
                )
            self._facts.has_column_letters = True
            return True
        counting = ([str(first + n) for n in range(len(words))] for first in (0, 1))
        return (len(words) > 2 and words in counting) or (
            not any(map(face_of, words)) and len(words) > 1 and any(map(_NOTES.fullmatch, words))
        )

    def _is_about_the_game(self, line: str) -> bool:
        if counts := _COUNTS.fullmatch(line):
            self._facts.left = int(counts[1])
            self._facts.redeals = int(counts[2]) - 1 if counts[2] else None
        elif line.lower().startswith("legal moves:"):
            self._facts.may_deal = line.lower().endswith(" deal")
        return bool(counts or _ABOUT_MOVES.match(line))

    def _face(self, word: str) -> Face | None:
        face = face_of(word)
        is_rank = isinstance(face, int)
        return None if is_rank and not self._by_ranks else face

    def _is_remark(self, words: list[str]) -> bool:
        """Whether words are mostly something other than cards, and none looks mistyped."""
        if any(_NEAR_MISS.fullmatch(word) and not face_of(word) for word in words):
            return False
        cards = [word for word in words if isinstance(self._face(word), Card | int)]
        return len(cards) * 2 < len(words) + _is_prose(words[0])

    def _past_titles(self) -> list[Line]:
        """The lines without those at the top that may be titles, such as a date."""
        labels: list[Line] = []
        for count, line in enumerate(self._lines):
            is_data = sum(self._face(word) is not None for word in line.words) * 2 >= len(
                line.words
            )
            if count == _MOST_TITLES or is_data or not self._is_remark(line.words):
                return labels + self._lines[count:]
            if _LABEL.fullmatch(" ".join(line.words)):
                labels.append(line)
        return []

    def _without_note(self, line: Line) -> Line:
        """A line without the remark that follows its cards. Labelled cards are no remark."""
        faces = [self._face(word) for word in line.words]
        first = next((n for n, face in enumerate(faces) if face), len(faces))
        end = next((n for n in range(first, len(faces)) if not faces[n]), len(faces))
        cards, note = (line._replace(words=part) for part in (line.words[:end], line.words[end:]))
        if not note.words or not self._is_remark(note.words) or self._is_cards(note):
            return line
        is_a_sentence = any(map(_is_prose, line.words[:first])) and not self._is_cards(cards)
        return line if is_a_sentence else cards

    def _is_cards(self, line: Line) -> bool:
        return not isinstance(self._runs(line), ParseError)

    def _sheet(self, lines: list[Line], last_is_numbered: bool) -> Sheet:
        sheet = replace(self._facts, runs=[])
        numbered = _numbered(lines, self._by_ranks)
        if not last_is_numbered:
            numbered = numbered[:-1]
        section, count = Part.UNLABELLED, 0
        for line in lines:
            is_numbered = line.number in numbered
            runs = self._runs(line._replace(words=line.words[is_numbered:]))
            if isinstance(runs, ParseError):
                if any(map(_is_prose, line.words)) and self._is_remark(line.words):
                    continue
                raise runs
            for run in runs:
                if run.part is not Part.UNLABELLED:
                    section = run.part
                elif is_numbered and section not in (Part.STOCK, Part.WASTE):
                    run = run._replace(part=Part.ROW)
                elif section in (Part.STOCK, Part.WASTE):  # a pile may run over several lines
                    run = run._replace(part=section)
                sheet.runs += [run] if run.entries else []
                count += len(run.entries)
            if count > MAX_CARDS:
                raise ParseError(f"line {line.number}: a deck has at most {MAX_CARDS} cards")
        return sheet

    def _runs(self, line: Line) -> list[Run] | ParseError:
        """The cards before a line's first label and after each, or why they are not cards."""
        text, where = " ".join(line.words), f"line {line.number}"
        labels = list(_LABEL.finditer(text))
        parts = [Part.UNLABELLED, *(Part[str(label.lastgroup)] for label in labels)]
        starts = [0, *(label.end() for label in labels)]
        ends = [*(label.start() for label in labels), len(text)]
        runs = []
        for part, start, end in zip(parts, starts, ends, strict=True):
            entries = []
            for word in text[start:end].split():
                if (face := self._face(word)) is None:
                    return not_a_card(word, where)
                entries.append(Entry(face, where))
            runs.append(Run(part, entries, line.cells))
        return runs


def _is_prose(word: str) -> bool:
    return len(word) > 3 and word.rstrip(":.!").isalpha()


def _numbered(lines: list[Line], by_ranks: bool) -> list[int]:
    """The lines that begin with their row's number, counted from 0 or 1."""
    starts = [
        (line, int(match[1]))
        for line in lines
        if (match := _ROW_NUMBER.fullmatch(line.words[0])) and any(map(face_of, line.words[1:]))
    ]
    first = next((n for n, (_, row) in enumerate(starts) if row <= 1), None)
    if first is None:
        return []
    numbered: list[int] = []
    for line, row in starts[first:]:
        if row == starts[first][1] + len(numbered):
            numbered.append(line.number)
        elif by_ranks:
            break
    if not by_ranks and len(numbered) < len(starts) > 2:
        stray = next(line for line, _ in starts if line.number not in numbered)
        raise ParseError(f"line {stray.number}: the rows are not in the order of their numbers")
    return numbered


def _fields(line: str) -> list[str]:
    """A line's cells as a spreadsheet would see them."""
    delimiter = max(",;\t|", key=line.count)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [line]


def _without_notes_column(line: str, header: list[str]) -> str:
    """Notes are dropped by their column, since they may name cards themselves."""
    notes = [n for n, name in enumerate(header) if _NOTES.fullmatch(normalised(name).strip())]
    fields = _fields(line) if notes else []
    if len(fields) < 2:
        return line
    # A line with more cells than the header has, such as the stock, runs through that column.
    runs_through = any(field.strip() for field in fields[len(header) :])
    return " , ".join(
        field
        for n, field in enumerate(fields)
        if n not in notes or (runs_through and face_of(field.strip()))
    )
