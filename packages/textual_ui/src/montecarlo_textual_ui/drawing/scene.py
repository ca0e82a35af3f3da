"""Everything that the table shows at one moment."""

from enum import Enum, auto
from typing import NamedTuple

from textual.geometry import Offset

from montecarlo_core import Card, Cell, Grid, Status


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    BAD = auto()


class Note(NamedTuple):
    text: str = ""
    tone: Tone = Tone.PLAIN


class Key(NamedTuple):
    """A button: what it says, and the action that it stands for."""

    label: str
    action: str
    enabled: bool = True
    primary: bool = False


class Toolbar(NamedTuple):
    """Buttons for beside the grid and for under it, where a second row shows only if it fits."""

    beside: tuple[tuple[Key, ...], ...]
    under: tuple[tuple[Key, ...], ...]


class Drag(NamedTuple):
    cell: Cell
    by: Offset
    target: Cell | None


class Scene(NamedTuple):
    grid: Grid
    cells: tuple[Card | None, ...]
    stock: int
    title: str
    subtitle: str
    counters: tuple[tuple[str, str], ...]
    toolbar: Toolbar
    note: Note = Note()
    banner: Note | None = None
    status: Status = Status.PLAYING
    face_down: frozenset[Cell] = frozenset()
    picked: frozenset[Cell] = frozenset()
    hinted: frozenset[Cell] = frozenset()
    cursor: Cell | None = None
    can_deal: bool = False
    stock_hinted: bool = False
    celebrate: bool = False
