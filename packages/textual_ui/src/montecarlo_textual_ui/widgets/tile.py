"""A dialog's button, and rows of them."""

from collections.abc import Callable

from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button

_HALF_ROW = 14  # the label that fits half a row on a phone


class Tile(Button):
    """Plain text, with `about` under the label. A dialog opens with its `main` tile focused."""

    def __init__(
        self, label: str, pressed: Callable[[], object], *, main: bool = False, about: str = ""
    ) -> None:
        content = Content.assemble(label, (f"\n{about}", "not bold") if about else "")
        super().__init__(content, classes=" ".join(["-main"] * main + ["-described"] * bool(about)))
        self.pressed = pressed

    def relabel(self, label: str) -> None:
        self.label = Content(label)


def rows(*tiles: Tile, of: int | None = None) -> list[Widget]:
    """By default two to a row, if their labels are short enough."""
    count = of or 1 + all(len(str(tile.label)) <= _HALF_ROW for tile in tiles)
    return [Horizontal(*tiles[i : i + count], classes="row") for i in range(0, len(tiles), count)]
