"""Split a text into lines of words, without comments, headers, notes columns or card edges."""

import csv
import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import normalised
from montecarlo_core.common.text import words as raw_words
from montecarlo_core.notation.sheet import Sheet
from montecarlo_core.notation.spelling import card_words, face_of
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell, as_cell
from montecarlo_core.rules.tables import MAX_CARDS

_MOST_WORDS = 4 * MAX_CARDS
_CELL = "[a-z][1-9][0-9]?"
_NOTES = re.compile(r"(?i)notes?|comments?|remarks?|memo|description")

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


def split_lines(text: str, facts: Sheet) -> Iterator[Line]:
    """The lines that may hold cards. What the others say of the game is noted in `facts`."""
    is_marked = _ASCII_MARK.search(text)
    header: list[str] = []
    cells: tuple[Cell, ...] = ()
    heading, follows_cards = None, False
    for number, whole in enumerate(text.splitlines(), 1):
        # A drawn card's top edge names its cell, and the card is on the next line.
        above, names = cells, _EDGE.findall(whole)
        cells = tuple(map(as_cell, filter(None, names[:MAX_CARDS])))
        if names:
            facts.title = heading
            whole = _EDGE.sub(" ", whole)
        line = whole.replace("#", "|") if is_marked else whole.partition("#")[0]
        if not line.strip() or _RULED_LINE.fullmatch(line):
            continue
        if match := _HEADING.fullmatch(line.strip()):
            heading = match[1]
        words = card_words(_without_notes_column(line, header))
        if len(words) > _MOST_WORDS:
            raise ParseError(f"line {number}: a deck has at most {MAX_CARDS} cards")
        if _is_header(raw_words(line), number, facts):
            header = _fields(line)
        elif words and not (follows_cards and _is_about_the_game(" ".join(words), facts)):
            follows_cards = follows_cards or face_of(words[-1]) is not None
            yield Line(number, words, above)


def _is_header(words: list[str], number: int, facts: Sheet) -> bool:
    """Whether a line names columns: by letters, by numbers, or as holding notes."""
    if any(isinstance(face_of(word), Card) for word in words):
        return False
    letters = "".join(word.lower() for word in words if re.fullmatch("[A-Za-z]", word))
    if len(letters) > 1 and "".join(sorted(letters)) == ascii_lowercase[: len(letters)]:
        if letters != ascii_lowercase[: len(letters)]:
            raise ParseError(f"line {number}: the columns are not in the order of their letters")
        facts.has_column_letters = True
        return True
    counting = ([str(first + n) for n in range(len(words))] for first in (0, 1))
    return (len(words) > 2 and words in counting) or (
        not any(map(face_of, words)) and len(words) > 1 and any(map(_NOTES.fullmatch, words))
    )


def _is_about_the_game(line: str, facts: Sheet) -> bool:
    if counts := _COUNTS.fullmatch(line):
        facts.left = int(counts[1])
        facts.redeals = int(counts[2]) - 1 if counts[2] else None
    elif line.lower().startswith("legal moves:"):
        facts.may_deal = line.lower().endswith(" deal")
    return bool(counts or _ABOUT_MOVES.match(line))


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
