"""Tell the numbers of rows from cards that are written as numbers."""

import re
from collections.abc import Sequence

from montecarlo_core.common.errors import ParseError
from montecarlo_core.notation.lines import Line
from montecarlo_core.notation.spelling import ROW_NUMBER, face_of


def without_row_numbers(
    lines: list[Line], by_ranks: bool, rows: Sequence[int], deck_size: int
) -> list[Line]:
    """`rows` are the lengths of the layout's. Rows are counted from 0 or from 1."""
    starts = [
        (index, int(match[1]))
        for index, line in enumerate(lines)
        if (match := re.fullmatch(ROW_NUMBER, line.words[0]))
        and 2 * sum(map(bool, map(face_of, line.words[1:]))) >= max(len(line.words) - 1, 1)
    ]
    first = next((n for n, (_, row) in enumerate(starts) if row <= 1), len(starts))
    numbered: list[int] = []
    for index, row in starts[first:]:
        if row == starts[first][1] + len(numbered):
            numbered.append(index)
        elif by_ranks:
            break
    if by_ranks and numbered and lines[numbered[0]].words[0].isdigit():
        lengths = [len(lines[index].words) for index in numbered]
        has_one_more = lengths[: len(rows)] == [row + 1 for row in rows]
        # Lines that are just as long as the layout's rows begin with an ace, a two and so on.
        is_as_long = lengths[: len(rows)] == list(rows[: len(lengths)])
        if is_as_long or (len(numbered) < 3 and not has_one_more):
            return lines
        # One line after the rows is the stock, which may begin with a card of that number.
        if len(numbered) == len(rows) + 1 and lengths[-1] - 1 != deck_size - sum(rows):
            numbered.pop()
    elif numbered and len(numbered) < len(starts) > 2 and not by_ranks:
        stray = next(lines[index] for index, _ in starts if index not in numbered)
        raise ParseError(f"line {stray.number}: the rows are not in the order of their numbers")
    return [
        line._replace(words=line.words[1:], is_numbered=True) if index in numbered else line
        for index, line in enumerate(lines)
    ]
