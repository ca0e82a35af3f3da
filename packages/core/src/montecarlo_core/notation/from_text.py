"""Read the lines of a deck file once, as titles, cards, labels, facts and remarks."""

import re
from collections.abc import Sequence

from montecarlo_core.common.errors import ParseError
from montecarlo_core.common.text import quoted
from montecarlo_core.notation.facts import BARE_SIZE, Facts, without_facts
from montecarlo_core.notation.lines import Line, too_many_cards
from montecarlo_core.notation.pieces import Piece, packed_rows, pieces_of
from montecarlo_core.notation.row_numbers import without_row_numbers
from montecarlo_core.notation.sheet import PILES, Part, Remark, Run, Sheet
from montecarlo_core.notation.spelling import (
    Spelling,
    face_of,
    is_surely_a_card,
    looks_mistyped,
    not_a_card,
    spells_out_a_card,
)
from montecarlo_core.rules.decks import Blank, WrittenCard
from montecarlo_core.rules.tables import MAX_CARDS

_INDENT = 4  # spaces; fewer may only line up a 9 with a 10


def read_lines(lines: list[Line], sheet: Sheet, rows: Sequence[int], deck_size: int) -> None:
    """Add what the lines say to the sheet. `rows` are the lengths of the layout's, if known."""
    spelling = Spelling.of([line.words for line in lines])
    lines = [
        line._replace(words=words)
        for line in lines
        for words in packed_rows(spelling.respelled(line.words), spelling)
        if words
    ]
    sheet.is_a_picture |= _has_centred_last_row(lines)
    reader = _Reader(sheet, spelling, lines)
    for line in without_row_numbers(lines, spelling.by_ranks, rows, deck_size):
        reader.read(line)
    if sheet.lists_a_whole_deck(deck_size):  # it has no gaps, so a line of dashes is a rule
        sheet.runs = [run for run in sheet.runs if not _is_blank(run)]


class _Reader:
    def __init__(self, sheet: Sheet, spelling: Spelling, lines: list[Line]) -> None:
        self._sheet, self._spelling = sheet, spelling
        self._section: Part | None = Part.UNLABELLED  # where cards without a label go, if anywhere
        self._last_labels: dict[Part, tuple[int, str]] = {}
        firsts = [next(pieces_of(" ".join(line.words), spelling)) for line in lines]
        self._has_headed_columns = sum(p.part is Part.COLUMN and not p.cards for p in firsts) > 1
        self._labels_the_layout = any(p.part not in (None, *PILES, Part.OTHER) for p in firsts)
        self._is_spelled_out = 2 * sum(spells_out_a_card(line.text) for line in lines) > len(lines)

    def read(self, line: Line) -> None:
        text, facts = without_facts(" ".join(line.words), self._spelling.by_ranks)
        pieces = list(pieces_of(text, self._spelling))
        if not (self._sheet.runs or line.is_drawn) and self._is_title(line, pieces, facts):
            self._remark(line, is_title=True)
            return
        for name, number in facts:
            self._sheet.note(name, number, line.where)
        if (bare := BARE_SIZE.search(text)) and bare["stock"] and "stock" not in dict(facts):
            size = bare["size"]
            self._remark(
                line, f"it may be a card or a size, so write '{size} cards' or '1 card, {size}'"
            )
        for piece in pieces:
            self._check_words(piece, line)
            # A size above the layout must not claim the layout's lines for its pile.
            if piece.cards or self._sheet.runs or not facts or line.words[-1].endswith(":"):
                self._take(piece, line)

    def _is_title(self, line: Line, pieces: list[Piece], facts: Facts) -> bool:
        """Whether a line above the first card is a title, although it may name a card or a fact."""
        cards, first = sum(len(piece.cards) for piece in pieces), line.words[0]
        if spells_out_a_card(line.text) and not self._is_spelled_out:
            return cards <= 2
        if any(piece.rest for piece in pieces):
            known = sum(bool(self._spelling.face_of(word)) for word in line.words)
            if looks_mistyped(first):
                return not known and len(line.words) > 1
            begins_with_cards = is_surely_a_card(first) or (cards and pieces[0].part in PILES)
            return 2 * known < len(line.words) + (not begins_with_cards)
        if cards or facts:
            return [name for name, _ in facts] == ["left"]
        # A label alone, such as "Waste", heads the lines below only if it clearly is a label.
        is_a_heading = self._labels_the_layout or pieces[0].label.endswith(":")
        return not (is_a_heading and pieces[0].is_label_known)

    def _check_words(self, piece: Piece, line: Line) -> None:
        """Refuse a mistyped card, and keep what else is not understood as a remark."""
        rest, pile = piece.rest, piece.part.value if piece.part else ""
        cards = sum(bool(self._spelling.face_of(word)) for word in rest)
        if rest and (line.is_drawn or looks_mistyped(rest[0]) or 2 * cards >= len(rest)):
            raise not_a_card(rest[0], line.where)
        if rest or not piece.is_label_known:
            self._remark(line)
        elif piece.ends_on_top and len(piece.cards) == 1 and pile not in self._sheet.facts:
            self._remark(line, f"add its size, as in '{pile.title()}: 9 cards, 7D on top'")

    def _remark(self, line: Line, advice: str = "", *, is_title: bool = False) -> None:
        self._sheet.remarks.append(Remark(line.where, line.tidy_text, is_title, advice))

    def _take(self, piece: Piece, line: Line) -> None:
        runs, entries = self._sheet.runs, [WrittenCard(face, line.where) for face in piece.cards]
        if piece.part:
            self._check_label(piece, piece.part, line)
            self._section = piece.part
        elif entries and self._section is None:
            raise ParseError(f"{line.where}: {quoted(line.tidy_text)} follows the card on top")
        is_headed = self._section is Part.COLUMN and self._has_headed_columns
        if is_headed and not piece.part:
            runs[-1].entries.extend(entries)
        elif entries or is_headed:
            unlabelled = Part.ROW if line.is_numbered else Part.UNLABELLED
            pile = self._section if self._section in PILES else None  # it may take several lines
            runs.append(Run(piece.part or pile or unlabelled, entries, line.cells))
        if piece.ends_on_top:
            self._section = None
        if sum(len(run.entries) for run in runs) > MAX_CARDS:
            raise too_many_cards(line.number)

    def _check_label(self, piece: Piece, part: Part, line: Line) -> None:
        """Refuse a pile that is listed twice, and "Row 3" before "Row 2"."""
        if part in PILES and any(run.part is part for run in self._sheet.runs):
            if piece.cards or part.value not in self._sheet.facts:  # its size may stand apart
                raise ParseError(f"{line.where}: '{part.name.title()}:' is given twice")
        elif part in (Part.ROW, Part.COLUMN) and piece.cards:
            key = re.findall("(?:row|column|col|pile) ?([0-9]+|[a-z])", piece.label.lower())[0]
            if (len(key), key) <= self._last_labels.get(part, (0, "")):
                raise ParseError(f"{line.where}: the labels are not in order")
            self._last_labels[part] = len(key), key


def _is_blank(run: Run) -> bool:
    return all(isinstance(entry.face, Blank) for entry in run.entries)


def _has_centred_last_row(lines: list[Line]) -> bool:
    """Whether a short last row is set in, as in a printed position and never in a wrapped list."""
    rows = [line.text for line in lines if all(map(face_of, line.words))]
    indents = [len(row) - len(row.lstrip(" ")) for row in rows]
    return len(indents) > 1 and indents[-1] - max(indents[:-1]) >= _INDENT
