"""Find a board that one of our commands printed, among what the command said around it."""

import re
from collections.abc import Iterable, Iterator

from montecarlo_core.common.errors import ParseError
from montecarlo_core.notation.facts import PILE_LABELS
from montecarlo_core.notation.lines import CELL, Line
from montecarlo_core.notation.remarks import could_be_a_fact
from montecarlo_core.notation.sheet import Sheet
from montecarlo_core.notation.spelling import face_of

_HEADING = re.compile(r"(.{1,200}), (?:seed [0-9]+|your own deck|own deck)(?:, \w+)?")
_COUNTS = re.compile(r"(Left [0-9]+(?: stock [0-9]+)?(?: waste .* of [0-9]+)?)( time \S+)?")
_FREE = re.compile(rf"Free: (?:{CELL}|stock|waste|none)\b")
_TOP_CARD = re.compile(r"\b(?:stock|waste) \S+")
_PILE = re.compile(rf"(?i)(?:{'|'.join(PILE_LABELS.values())})\b")
_ABOUT_MOVES = re.compile(r"Legal moves:|Hint:|Move [0-9]+:|[0-9]+\. ")
_LONGEST_FACT = 4  # words


def find_board(lines: Iterable[Line], sheet: Sheet) -> tuple[list[Line], str | None]:
    """The lines to read, and the title of the game if we printed them. Other text stays whole."""
    board: list[Line] = []
    title, start, is_ours = None, 0, False
    remaining = iter(lines)
    for line in remaining:
        text = " ".join(line.words)
        is_ours = is_ours or line.is_drawn or bool(_FREE.match(text))
        if heading := _HEADING.fullmatch(line.text.strip()):
            title, start = heading[1], len(board) + 1
        if _FREE.match(text):
            sheet.is_a_picture = True
            line = line._replace(words=" ".join(_TOP_CARD.findall(text)).split())
        if (counts := _COUNTS.fullmatch(text)) and (is_ours or counts[2] or title):
            counted = line._replace(words=counts[1].split())
            return [*board[start:], counted, *_added_lines(remaining, sheet)], title
        board.append(line)
    return board, title if is_ours else None


def _added_lines(lines: Iterable[Line], sheet: Sheet) -> Iterator[Line]:
    """What a person wrote under a board. Our own sentences there name cards, but list none."""
    for line in lines:
        text = " ".join(line.words)
        if line.is_drawn or (_COUNTS.fullmatch(text) and "stock" in text):
            raise ParseError(f"line {line.number}: a second board begins here; keep only one")
        if text.startswith("Legal moves:"):
            sheet.may_deal = text.endswith(" deal")
        is_terse = len(line.words) <= _LONGEST_FACT and not text.endswith(".")
        is_a_fact = is_terse and could_be_a_fact(text) and not _ABOUT_MOVES.match(text)
        if is_a_fact or _PILE.match(text) or all(map(face_of, line.words)):
            yield line
