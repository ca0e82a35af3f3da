"""Text measured in the terminal's cells, of which a Chinese or Japanese character takes two."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TypeVar

from rich.cells import cell_len, chop_cells, set_cell_size

_OPENING, _CLOSING = "（「『【《“", "、。，．：；！？）」』】》”・ーっゃゅょッャュョァィゥェォ"

Item = TypeVar("Item")


def wrapped(text: str, width: int, whole_words: bool = False) -> list[str]:
    """The lines of one paragraph. With `whole_words`, a long word overruns its line.

    >>> wrapped("K♠とK♦は、離れています。", 10)
    ['K♠とK♦は、', '離れていま', 'す。']
    """
    lines: list[str] = []
    for piece in _unbroken_pieces(text):
        if lines and cell_len(lines[-1] + piece) <= width:
            lines[-1] += piece
        elif whole_words:
            lines.append(piece.lstrip(" "))
        else:
            lines += chop_cells(piece.lstrip(" "), max(width, 2))
    return lines


def _unbroken_pieces(text: str) -> list[str]:
    """A line may end before a space or beside a wide character, but not inside its punctuation."""
    pieces = [""]
    for before, char in pairwise(f" {text.rstrip(' ')}"):
        is_beside_wide = 2 in (cell_len(before), cell_len(char))
        is_bound = before in _OPENING or char in _CLOSING or not cell_len(char)
        if before != " " and (char == " " or (is_beside_wide and not is_bound)):
            pieces.append("")
        pieces[-1] += char
    return pieces if text else []


def in_lines(items: Iterable[Item], size: Callable[[Item], int], width: int) -> list[list[Item]]:
    """As many items to a line as fit."""
    lines: list[list[Item]] = []
    for item in items:
        if not lines or sum(map(size, [*lines[-1], item])) > width:
            lines.append([])
        lines[-1].append(item)
    return lines


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, max(width - 1, 0)).rstrip() + "…"


def centred(text: str, width: int) -> str:
    spare = max(width - cell_len(text), 0)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)
