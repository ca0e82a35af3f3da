"""Split a text into lines of words, without comments, headers, notes columns or card edges."""

import csv
import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import normalised
from montecarlo_core.common.text import words as raw_words
from montecarlo_core.notation.sheet import Remark, Sheet
from montecarlo_core.notation.spelling import card_groups, card_words, face_of
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell, as_cell
from montecarlo_core.rules.tables import MAX_CARDS

CELL = "[a-z][1-9][0-9]?"

_LONGEST_LINE = 40 * MAX_CARDS  # characters, not counting separators
_MOST_LINES = 4 * MAX_CARDS
_MOST_WORDS = 20 * MAX_CARDS
_NOTES = re.compile(r"(?i)notes?|comments?|remarks?|memo|description")
_EDGE = re.compile(rf"[╭╔╰╚+#]({CELL})?[-─═=]{{1,4}}[╮╗╯╝+#]")  # it may carry the card's cell
_ASCII_MARK = re.compile(rf"#(?:{CELL}|==)={{1,2}}#")  # a hinted card, where # is no comment
_RULED_LINE = re.compile(r"(?=.*[-=_]{3})[-=_+|: \t]+")


class Line(NamedTuple):
    number: int
    words: list[str]
    text: str  # as it was written, less any comment
    is_drawn: bool = False  # whether it lies under the top edge of a drawn card
    cells: tuple[Cell, ...] = ()  # those that the edges name
    is_numbered: bool = False  # whether it began with the number of its row

    @property
    def tidy_text(self) -> str:
        return " ".join(normalised(self.text).split()).strip(",;| ")

    @property
    def where(self) -> str:
        return f"line {self.number}"


def split_lines(text: str, sheet: Sheet) -> Iterator[Line]:
    """The lines that may hold cards. A line that holds several rows gives one for each.

    Headers and the column of notes become remarks of the sheet.
    """
    is_marked = _ASCII_MARK.search(text)
    header: list[str] = []
    edges: list[str] = []
    follows_ranks, lines, size = False, 0, 0
    for number, whole in enumerate(text.splitlines(), 1):
        above, edges = edges, _EDGE.findall(whole)
        if edges:
            whole = _EDGE.sub(" ", whole)
        line = whole.replace("#", "|") if is_marked else whole.partition("#")[0]
        if not (written := raw_words(line)) or _RULED_LINE.fullmatch(line):
            continue
        lines, size = lines + 1, size + len(written)
        if len("".join(written)) > _LONGEST_LINE or lines > _MOST_LINES or size > _MOST_WORDS:
            raise too_many_cards(number)
        if _is_header(written, number, sheet, follows_ranks):
            header = _fields(line)
            sheet.remarks.append(Remark(f"line {number}", " ".join(written), is_title=True))
            continue
        cards, note = _apart_from_notes(line, header)
        if note:
            sheet.remarks.append(Remark(f"line {number}", note, is_title=True))
        cells = tuple(map(as_cell, filter(None, above[:MAX_CARDS])))
        for words in filter(None, [card_words(cards)] if above else card_groups(cards)):
            follows_ranks = all(isinstance(face_of(word), int) for word in words)
            yield Line(number, words, cards, bool(above), cells)


def too_many_cards(line: int) -> ParseError:
    return ParseError(f"line {line}: a deck has at most {MAX_CARDS} cards")


def _is_header(words: list[str], number: int, sheet: Sheet, follows_ranks: bool) -> bool:
    """Whether a line names columns: by letters, by numbers, or as holding notes.

    After a line of bare ranks, "1 2 3" is an ace, a two and a three.
    """
    if any(isinstance(face_of(word), Card) for word in words):
        return False
    letters = "".join(word.lower() for word in words if re.fullmatch("[A-Za-z]", word))
    if len(letters) > 1 and "".join(sorted(letters)) == ascii_lowercase[: len(letters)]:
        if letters != ascii_lowercase[: len(letters)]:
            raise ParseError(f"line {number}: the columns are not in the order of their letters")
        sheet.is_a_picture = True
        return True
    counting = ([str(first + n) for n in range(len(words))] for first in (0, 1))
    if len(words) > 2 and words in counting:
        return not follows_ranks or len(words) > 13
    return not any(map(face_of, words)) and len(words) > 1 and any(map(_NOTES.fullmatch, words))


def _fields(line: str) -> list[str]:
    """A line's cells as a spreadsheet would see them."""
    delimiter = max(",;\t|", key=line.count)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [line]


def _apart_from_notes(line: str, header: list[str]) -> tuple[str, str]:
    """A line's cards and its note. Notes are found by their column, as they may name cards."""
    notes = [n for n, name in enumerate(header) if _NOTES.fullmatch(normalised(name).strip())]
    fields = _fields(line) if notes else []
    if len(fields) < 2:
        return line, ""
    # A line with more cells than the header has, such as the stock, runs through that column.
    runs_through = any(field.strip() for field in fields[len(header) :])
    notes = [
        n for n in notes if n < len(fields) and not (runs_through and face_of(fields[n].strip()))
    ]
    cards = (field for n, field in enumerate(fields) if n not in notes)
    return " , ".join(cards), " ".join(word for n in notes for word in raw_words(fields[n]))
