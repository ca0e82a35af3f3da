"""Text measured in the terminal's cells, of which a Chinese or Japanese character takes two."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from rich.cells import cell_len, chop_cells, set_cell_size

_WIDE = "\u2e80-\u9fff\uff00-\uff60"
_OPENING, _CLOSING = "（「『【《“", "、。，．：；！？）」』】》”・ーっゃゅょッャュョァィゥェォ"
# A line may end at a space or beside a wide character, but never inside of its punctuation.
_UNBROKEN = re.compile(f" *[{_OPENING}]*(?:[{_WIDE}]|[^ {_WIDE}]+)[{_CLOSING}]*")

Item = TypeVar("Item")


def wrapped(text: str, width: int, whole_words: bool = False) -> list[str]:
    """The lines of one paragraph. With `whole_words`, a long word overruns its line.

    >>> wrapped("K♠とK♦は、離れています。", 10)
    ['K♠とK♦は、', '離れていま', 'す。']
    """
    lines: list[str] = []
    for piece in _UNBROKEN.findall(text):
        if lines and cell_len(lines[-1] + piece) <= width:
            lines[-1] += piece
        elif whole_words:
            lines.append(piece.lstrip(" "))
        else:
            lines += chop_cells(piece.lstrip(" "), max(width, 2))
    return lines


def in_lines(items: Iterable[Item], size: Callable[[Item], int], width: int) -> list[list[Item]]:
    """As many items to a line as fit."""
    lines: list[list[Item]] = []
    for item in items:
        if not lines or sum(map(size, [*lines[-1], item])) > width:
            lines.append([])
        lines[-1].append(item)
    return lines


def shortened(text: str, width: int) -> str:
    return (
        text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)).rstrip() + "…"
    )


def centred(text: str, width: int) -> str:
    spare = max(width - cell_len(text), 0)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)
