"""Read lines of words as runs of cards, with their labels and without their remarks.

Whatever is skipped here, the cards that remain must still be exactly as many as the game
shows or has, so a mistyped card cannot vanish unnoticed. A game under way has no such number,
so a sheet also says whether anything that was skipped may have been a card.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from montecarlo_core.common.errors import ParseError
from montecarlo_core.notation.facts import PILE_LABELS
from montecarlo_core.notation.lines import Line, too_many_cards
from montecarlo_core.notation.sheet import PILES, Part, Run, Sheet
from montecarlo_core.notation.spelling import (
    face_of,
    looks_mistyped,
    not_a_card,
)
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.decks import Known, WrittenCard
from montecarlo_core.rules.tables import MAX_CARDS

MOST_TITLES = 5

ROW_NUMBER = re.compile(r"([0-9]{1,3})[.:)]?")
_NUMBERED_TITLE = re.compile(r"(?i)(?!row|col)[^\W\d_]{2,3}\.? [0-9]+")  # Day 1, which is no ace
_LABELS = PILE_LABELS | {
    Part.LAYOUT: "grid|layout|tableau|table|board",
    Part.UNLABELLED: "deck|cards",
    Part.ROW: "row ?(?:[0-9]{1,2}|[a-z])",
    Part.COLUMN: "(?:column|col|pile) ?(?:[0-9]{1,2}|[a-z])",
    Part.OTHER: r"reserve|free|(?:[^\W\d_]{3,20} ){0,3}[^\W\d_]{3,20}(?= ?:)",
}
LABEL = re.compile(
    r"(?i)(?<!\S)(?:"
    + "|".join(f"(?P<{part.name}>{pattern})" for part, pattern in _LABELS.items())
    + r")(?: cards| pile)?(?: \([^)]{0,30}\))?(?: ?[:=]|[.)]?(?!\S))"
)


class LineReader:
    """Reads lines strictly, and then with their titles and notes left out."""

    def __init__(self, lines: list[Line], facts: Sheet, by_ranks: bool) -> None:
        self._lines, self._facts, self._by_ranks = lines, facts, by_ranks

    def readings(self) -> Iterator[Sheet | ParseError]:
        lines_with_notes = sum(self._without_note(line) != line for line in self._lines)
        for lenient in (lines_with_notes > 1, True):
            whole = self._past_titles() if lenient else self._lines
            lines = [self._without_note(line) for line in whole] if lenient else whole
            doubt = next(filter(None, map(self._doubt, whole, lines)), self._facts.doubt)
            try:
                _check_label_order(lines)
                numberings = _numberings(lines, self._by_ranks)
            except ParseError as error:
                yield error
                continue
            for numbered in numberings:
                try:
                    yield self._sheet(lines, numbered, doubt)
                except ParseError as error:
                    yield error

    def _doubt(self, whole: Line, kept: Line) -> ParseError | None:
        """The error to give if the words that were dropped as a note may hold a card."""
        note = [word for word in whole.words[len(kept.words) :] if word != "-"]
        if note and (len(note[0]) <= 3 or any(map(self._face, note))):
            return not_a_card(note[0], f"line {whole.number}")
        return None

    def _face(self, word: str) -> Known | None:
        face = face_of(word)
        is_rank = isinstance(face, int)
        return None if is_rank and not self._by_ranks else face

    def _is_remark(self, words: list[str]) -> bool:
        """Whether words are mostly something other than cards, and none looks mistyped."""
        if any(map(looks_mistyped, words)):
            return False
        cards = [word for word in words if isinstance(self._face(word), Card | int)]
        return len(cards) * 2 < len(words) + _is_prose(words[0])

    def _past_titles(self) -> list[Line]:
        """The lines without those at the top that may be titles, such as a date."""
        labels: list[Line] = []
        for count, line in enumerate(self._lines):
            faces = [self._face(word) for word in line.words]
            is_data = faces.count(None) * 2 <= len(faces)
            is_numbered = _NUMBERED_TITLE.fullmatch(" ".join(line.words)) and not faces[0]
            is_title = is_numbered or (not is_data and self._is_remark(line.words))
            if count == MOST_TITLES or not is_title:
                return labels + self._lines[count:]
            if LABEL.fullmatch(" ".join(line.words)):
                labels.append(line)
        return []

    def _without_note(self, line: Line) -> Line:
        """A line without the remark that follows its cards. Labelled cards are no remark."""
        faces = [self._face(word) for word in line.words]
        first = next((n for n, face in enumerate(faces) if face), len(faces))
        end = next((n for n in range(first, len(faces)) if not faces[n]), len(faces))
        cards, note = (line._replace(words=part) for part in (line.words[:end], line.words[end:]))
        if cards.words[-1:] == ["-"]:  # it sets the note off, and is no gap
            cards = cards._replace(words=cards.words[:-1])
        if not note.words or not self._is_remark(note.words) or self._is_cards(note):
            return line
        is_a_sentence = any(map(_is_prose, line.words[:first])) and not self._is_cards(cards)
        return line if is_a_sentence or not cards.words else cards

    def _is_cards(self, line: Line) -> bool:
        return not isinstance(self._runs(line), ParseError)

    def _sheet(self, lines: list[Line], numbered: list[int], doubt: ParseError | None) -> Sheet:
        sheet = replace(self._facts, runs=[], doubt=doubt)
        section, count = Part.UNLABELLED, 0
        has_headed_columns = sum(map(_is_column_heading, lines)) > 1
        for index, line in enumerate(lines):
            is_numbered = index in numbered
            runs = self._runs(line._replace(words=line.words[is_numbered:]))
            if isinstance(runs, ParseError):
                is_remark = any(map(_is_prose, line.words)) and self._is_remark(line.words)
                if line.is_drawn or not is_remark:
                    raise runs
                if sheet.runs and any(isinstance(face_of(word), Card) for word in line.words):
                    sheet.doubt = runs
                continue
            for run in runs:
                count += len(run.entries)
                if run.part is not Part.UNLABELLED:
                    section = run.part
                elif section in PILES:  # a pile may run over several lines
                    run = run._replace(part=section)
                elif section is Part.COLUMN and has_headed_columns:
                    sheet.runs[-1].entries.extend(run.entries)
                    continue
                elif is_numbered:
                    run = run._replace(part=Part.ROW)
                if run.entries or (run.part is Part.COLUMN and has_headed_columns):
                    sheet.runs.append(run)
            if count > MAX_CARDS:
                raise too_many_cards(line.number)
        return sheet

    def _runs(self, line: Line) -> list[Run] | ParseError:
        """The cards before a line's first label and after each, or why they are not cards."""
        text, where = " ".join(line.words), f"line {line.number}"
        labels = list(LABEL.finditer(text))
        parts = [Part.UNLABELLED, *(Part[str(label.lastgroup)] for label in labels)]
        starts = [0, *(label.end() for label in labels)]
        ends = [*(label.start() for label in labels), len(text)]
        runs = []
        for part, start, end in zip(parts, starts, ends, strict=True):
            entries = []
            for word in text[start:end].split():
                # People remember the ranks that have left, but rarely their suits.
                if (face := face_of(word) if part is Part.GONE else self._face(word)) is None:
                    return not_a_card(word, where)
                entries.append(WrittenCard(face, where))
            runs.append(Run(part, entries, line.cells))
        return runs


def _is_prose(word: str) -> bool:
    return len(word) > 3 and word.rstrip(":.!").isalpha()


def _is_column_heading(line: Line) -> bool:
    """Whether a line is only "Column 3:", so that the column is empty or on the lines below."""
    label = LABEL.fullmatch(" ".join(line.words))
    return label is not None and label.lastgroup == Part.COLUMN.name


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


def _numberings(lines: list[Line], by_ranks: bool) -> list[list[int]]:
    """The ways to choose the lines that begin with their row's number, counted from 0 or 1."""
    starts = [
        (index, int(match[1]))
        for index, line in enumerate(lines)
        if (match := ROW_NUMBER.fullmatch(line.words[0])) and any(map(face_of, line.words[1:]))
    ]
    first = next((n for n, (_, row) in enumerate(starts) if row <= 1), None)
    if first is None:
        return [[]]
    numbered: list[int] = []
    for index, row in starts[first:]:
        if row == starts[first][1] + len(numbered):
            numbered.append(index)
        elif by_ranks:
            break
    if by_ranks:
        # A line that begins with 6 may be row 6, or a stock that begins with a six. And where
        # only one or two lines seem to be numbered, they more likely begin with an ace and a two.
        ways = [numbered, numbered[:-1], []]
        return ways if len(numbered) > 2 else ways[::-1]
    if len(numbered) < len(starts) > 2:
        stray = next(lines[index] for index, _ in starts if index not in numbered)
        raise ParseError(f"line {stray.number}: the rows are not in the order of their numbers")
    return [numbered]
