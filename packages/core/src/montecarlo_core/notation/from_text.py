"""Read cards from lines of text: typed, saved by a spreadsheet, or drawn by our own commands.

Whatever is skipped here, the cards that remain must still be exactly as many as the game
shows or has, so a mistyped card cannot vanish unnoticed.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from montecarlo_core.common.errors import ParseError
from montecarlo_core.notation.lines import Line, split_lines
from montecarlo_core.notation.sheet import Part, Run, Sheet
from montecarlo_core.notation.spelling import SYMBOLS, face_of, not_a_card
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.decks import Entry, Face
from montecarlo_core.rules.tables import MAX_CARDS

_MOST_TITLES = 5
_MOST_LINES = 4 * MAX_CARDS

_NEAR_MISS = re.compile(rf"(?i)[0-9]{{1,2}}[A-Z]|.{{1,2}}[{SYMBOLS}]")
_ROW_NUMBER = re.compile(r"([0-9]{1,3})[.:)]?")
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


class TextReader:
    """Splits the text once. `readings` then gives its readings, the strictest first."""

    def __init__(self, text: str) -> None:
        self._facts = Sheet()
        self._lines = list(islice(split_lines(text, self._facts), _MOST_LINES + 1))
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
            faces = [self._face(word) for word in line.words]
            is_data = faces.count(None) * 2 <= len(faces)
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
        _check_label_order(lines)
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


def _check_label_order(lines: list[Line]) -> None:
    """Refuse 'Row 3' before 'Row 2': the order of the lines or their labels could be meant."""
    last: dict[str, tuple[int, str]] = {}
    for line in lines:
        label = re.match(r"(?i)(row|col|pile)(?:umn)? ?([0-9]+|[a-z])\b", " ".join(line.words))
        if label and any(map(face_of, line.words[2:])):
            kind, key = label[1].lower(), (len(label[2]), label[2].lower())
            if key < last.get(kind, key):
                raise ParseError(f"line {line.number}: the labels are not in order")
            last[kind] = key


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
