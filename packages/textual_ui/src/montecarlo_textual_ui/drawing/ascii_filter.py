"""Reduce everything on the screen to ASCII."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_LOOKALIKES = str.maketrans(
    "←→♣♠♥♦★×●○◇·…─│╭╮╰╯┌┐└┘═║╔╗╚╝━┃┏┓┗┛▁▂▃▄▅▆▇█▀▌▐▊▎▔",
    "<>CSHD*x*ox..-|++++++++=#####******              ",
)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_as_ascii(text), style, control) for text, style, control in segments]


def _as_ascii(text: str) -> str:
    plain = text.translate(_LOOKALIKES)
    if plain.isascii():
        return plain
    return "".join(char if char.isascii() else "?" * cell_len(char) for char in plain)
