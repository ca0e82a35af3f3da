"""A grid of coloured characters that can be drawn on in layers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

# These make a sign a wide emoji, or join two. Terminals disagree on how many cells that takes,
# which would shift the rest of the row, so they are left out.
_EMOJI_MARKS = "\ufe0f\u200d"


class Ink(NamedTuple):
    """One screen cell. With no background, what lies beneath shows through."""

    char: str
    colour: str
    background: str | None = None
    bold: bool = False

    @property
    def style(self) -> Style:
        return _style(self.colour, self.background, self.bold)


@lru_cache(maxsize=512)
def _style(colour: str, background: str | None, bold: bool) -> Style:
    return Style(color=colour, bgcolor=background, bold=bold)


Sprite = Sequence[Sequence[Ink]]


def inks(text: str, colour: str, background: str | None = None, bold: bool = False) -> list[Ink]:
    """One Ink for each cell: a wide character is followed by an empty one."""
    signs: list[str] = []
    for char in text:
        if cell_len(char):
            signs.append(char)
        elif signs and char not in _EMOJI_MARKS:
            signs[-1] += char  # an accent
    return [
        Ink(char, colour, background, bold)
        for sign in signs
        for char in (sign, "")[: cell_len(sign)]
    ]


def _mend(row: list[Ink], at: int) -> None:
    """Blank the half of a wide character that has lost its other half, just before `at`."""
    has_head = at > 0 and cell_len(row[at - 1].char) == 2
    has_tail = at < len(row) and not row[at].char
    if has_head != has_tail:
        row[at - has_head] = row[at - has_head]._replace(char=" ")


class Canvas:
    def __init__(self, width: int, height: int, background: str) -> None:
        self.area = Region(0, 0, width, height)
        self.rows = [[Ink(" ", background, background)] * width for _ in range(height)]

    def ink_at(self, x: int, y: int) -> Ink | None:
        return self.rows[y][x] if self.area.contains(x, y) else None

    def paste(self, x: int, y: int, sprite: Sprite, clip: Region | None = None) -> None:
        area = self.area.intersection(clip) if clip else self.area
        for row_y, line in enumerate(sprite, y):
            if area.y <= row_y < area.bottom:
                row = self.rows[row_y]
                span = range(max(x, area.x), min(x + len(line), area.right))
                for at in span:
                    char, colour, background, bold = ink = line[at - x]
                    row[at] = ink if background else Ink(char, colour, row[at].background, bold)
                if span:
                    _mend(row, span.start)
                    _mend(row, span.stop)

    def fill(self, region: Region, background: str) -> None:
        line = [Ink(" ", background, background)] * region.width
        self.paste(region.x, region.y, [line] * region.height)

    def write(self, x: int, y: int, text: str, colour: str, bold: bool = False) -> None:
        self.paste(x, y, [inks(text, colour, None, bold)])

    def centre(self, region: Region, y: int, text: str, colour: str, bold: bool = False) -> None:
        self.paste_centred(region, y, inks(text, colour, None, bold))

    def paste_centred(self, region: Region, y: int, line: Sequence[Ink]) -> None:
        self.paste(region.x + max(region.width - len(line), 0) // 2, y, [line], region)
