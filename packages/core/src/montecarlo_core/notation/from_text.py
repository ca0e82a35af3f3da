"""Read text that was typed, saved by a spreadsheet or drawn by us, however it spells cards."""

from collections.abc import Iterator

from montecarlo_core.common.errors import ParseError
from montecarlo_core.notation.facts import without_facts
from montecarlo_core.notation.line_reader import LABEL, MOST_TITLES, ROW_NUMBER, LineReader
from montecarlo_core.notation.lines import Line, split_lines, too_many_cards
from montecarlo_core.notation.sheet import Sheet
from montecarlo_core.notation.spelling import (
    face_of,
    is_packed,
    spells_out_a_card,
    unpacked,
    with_lettered_ranks,
)
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.tables import MAX_CARDS

_MOST_LINES = 4 * MAX_CARDS
_MOST_WORDS = 20 * MAX_CARDS
_INDENT = 4  # spaces; fewer may only line up a 9 with a 10


def text_readings(text: str) -> Iterator[Sheet | ParseError]:
    """The ways to read a text, the likeliest first. That one says best what is wrong."""
    facts = Sheet()
    lines = _lines_within_the_limit(text, facts)
    faces = (face_of(word) for line in lines for word in line.words)
    # A slip of 1C for 10C must not pass for an ace, unless no picture is named by its letter.
    if not any(isinstance(face, Card) and not 2 <= face.rank <= 10 for face in faces):
        lines = [line._replace(words=with_lettered_ranks(line.words)) for line in lines]
    suited = sum(isinstance(face_of(word), Card) for line in lines for word in line.words)
    words = [word for line in lines for word in _card_like(line.words)]
    ranks = sum(isinstance(face_of(word), int) for word in words)
    packed = sum(len(word) for word in words if is_packed(word))
    # Beside cards with suits, a bare 7 is a row number or a slip, and never a card.
    by_ranks = not suited or suited * 3 < ranks + packed
    lines = [line for line in without_facts(lines, facts, by_ranks) if line.words]
    facts.is_a_picture |= _has_centred_last_row(lines)

    spellings = [lines]
    if by_ranks and any(is_packed(word) for line in lines for word in line.words):
        apart = [list(_unpacked(lines, has_10)) for has_10 in (True, False)]
        spellings = [*apart, lines] if packed > ranks else [lines, *apart]
    for spelled in spellings:
        if titles := _spelled_out_titles(spelled):
            yield from LineReader(spelled[titles:], facts, by_ranks).readings()
        yield from LineReader(spelled, facts, by_ranks).readings()


def _lines_within_the_limit(text: str, facts: Sheet) -> list[Line]:
    lines, size = [], 0
    for line in split_lines(text, facts):
        lines.append(line)
        size += sum(len(word) if is_packed(word) else 1 for word in line.words)
        if len(lines) > _MOST_LINES or size > _MOST_WORDS:
            list(without_facts(lines, facts, by_ranks=False))  # a whole replay has a better cause
            raise too_many_cards(line.number)
    return lines


def _has_centred_last_row(lines: list[Line]) -> bool:
    """Whether a short last row is set in, as in a printed position and never in a wrapped list."""
    rows = [line.text for line in lines if all(map(face_of, line.words))]
    indents = [len(row) - len(row.lstrip(" ")) for row in rows]
    return len(indents) > 1 and indents[-1] - max(indents[:-1]) >= _INDENT


def _card_like(words: list[str]) -> list[str]:
    """The words that show how cards are spelled here: no title's, and no row's number."""
    cards = [word for word in words if face_of(word) or is_packed(word)]
    if len(cards) * 2 <= len(words):
        return []
    return words[1:] if len(words) > 1 and ROW_NUMBER.fullmatch(words[0]) else words


def _unpacked(lines: list[Line], has_10: bool) -> Iterator[Line]:
    """The lines with packed ranks set apart. Words of three different lengths are rows."""
    for line in lines:
        label = LABEL.match(text := " ".join(line.words))
        start = label.end() if label else 0
        cards = text[start:].split()
        if not cards or not all(is_packed(word) or face_of(word) for word in cards):
            yield line
            continue
        groups = [unpacked(word, has_10=has_10) for word in cards]
        if len(set(map(len, groups))) < 3:
            groups = [[rank for group in groups for rank in group]]
        groups[0][:0] = text[:start].split()
        yield from (line._replace(words=group) for group in groups)


def _spelled_out_titles(lines: list[Line]) -> int:
    """How many lines are titles like "Queen of hearts", above cards that are not spelled out."""
    last = max((n for n, line in enumerate(lines, 1) if spells_out_a_card(line.text)), default=0)
    titles = lines[:last]
    has_one_card = all(sum(map(bool, map(face_of, line.words))) <= 2 for line in titles)
    return last if last <= MOST_TITLES and last < len(lines) and has_one_card else 0
