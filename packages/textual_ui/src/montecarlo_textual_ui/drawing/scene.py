"""Everything that the table shows at one moment."""

from enum import StrEnum, auto
from typing import NamedTuple

from textual.geometry import Offset

from montecarlo_core import Card, Cell, Grid, Note, Status


class Action(StrEnum):
    """What a button or key does. A screen that can do it has the method `action_<value>`."""

    ANOTHER = auto()
    BACK = auto()
    CANCEL = auto()
    CLOSE = auto()
    CONFIRM = auto()
    DEAL = auto()
    GO_BACK = auto()
    HELP = auto()
    HINT = auto()
    MENU = auto()
    NEW = auto()
    NEXT = auto()
    PAUSE = auto()
    PREVIEW = auto()
    QUIT = auto()
    REDO = auto()
    RESTART = auto()
    RUN = auto()
    SETTINGS = auto()
    STATISTICS = auto()
    UNDO = auto()
    UNFINISHED = auto()
    WATCH = auto()


class Key(NamedTuple):
    """A button: what it says, and the action that it stands for."""

    label: str
    action: Action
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
