"""Everything that the table shows at one moment."""

from enum import StrEnum, auto
from typing import NamedTuple

from textual.geometry import Offset

from montecarlo_core import STOCK, WASTE, Card, Cell, Mark, Note, Position, Rules, Status, View
from montecarlo_textual_ui.drawing.spread import TableShape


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
    JUMP = auto()
    MENU = auto()
    NEW = auto()
    NEXT = auto()
    PAUSE = auto()
    PREVIEW = auto()
    QUIT = auto()
    REDO = auto()
    RESTART = auto()
    RETRY = auto()
    REVIEW = auto()
    RUN = auto()
    SETTINGS = auto()
    STATISTICS = auto()
    UNDO = auto()
    UNFINISHED = auto()
    WATCH = auto()


class Button(NamedTuple):
    """A button: what it says, and the action that it stands for."""

    label: str
    action: Action
    enabled: bool = True
    primary: bool = False


class Toolbar(NamedTuple):
    """Buttons for beside the cards and for under it, where a second row shows only if it fits."""

    beside: tuple[tuple[Button, ...], ...]
    under: tuple[tuple[Button, ...], ...]


class Drag(NamedTuple):
    cell: Cell
    by: Offset
    target: Cell | None


class Waste(NamedTuple):
    """In a game with a waste, the top cards of both piles are face up."""

    stock_top: Card | None
    top: Card | None
    size: int
    this_pass: int
    passes: int

    @classmethod
    def of(cls, rules: Rules, position: Position | View) -> "Waste | None":
        if not (passes := rules.variant.passes):
            return None
        tops = rules.card_at(position, STOCK), rules.card_at(position, WASTE)
        return cls(*tops, len(position.waste), position.redeals + 1, passes)


class ChartPoint(NamedTuple):
    """A `chance` of None is still being worked out."""

    chance: float | None = None
    mark: Mark | None = None


class Chart(NamedTuple):
    """A point for each move of a game. `current` is one past the last at the game's end."""

    points: tuple[ChartPoint, ...]
    current: int


class Scene(NamedTuple):
    """A `chart` takes the place of the counters, and of a stock that has no waste."""

    shape: TableShape
    cells: tuple[Card | None, ...]
    stock: int
    waste: Waste | None = None
    title: str = ""
    subtitle: str = ""
    counters: tuple[tuple[str, str], ...] = ()
    toolbar: Toolbar = Toolbar((), ())
    note: Note = Note()
    banner: Note | None = None
    status: Status = Status.PLAYING
    face_down: frozenset[Cell] = frozenset()
    picked: frozenset[Cell] = frozenset()
    hinted: frozenset[Cell] = frozenset()
    cursor: Cell | None = None
    can_deal: bool = False
    stock_picked: bool = False
    stock_hinted: bool = False
    celebrate: bool = False
    chart: Chart | None = None

    @classmethod
    def of(cls, rules: Rules, position: Position) -> "Scene":
        """The cards alone; `_replace` adds the rest."""
        shape, waste = TableShape.of(rules), Waste.of(rules, position)
        return cls(shape, position.cells, len(position.stock), waste)

    @property
    def cards(self) -> dict[Cell, Card]:
        """Every card that is face up."""
        found = dict(zip(self.shape.layout.cells, self.cells, strict=True))
        if self.waste:
            found |= {STOCK: self.waste.stock_top, WASTE: self.waste.top}
        return {cell: card for cell, card in found.items() if card and cell not in self.face_down}
