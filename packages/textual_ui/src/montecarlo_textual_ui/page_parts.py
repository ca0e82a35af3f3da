"""The widgets that show the parts of a page. All of their text is plain, never markup."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.geometry import Size
from textual.visual import VisualType
from textual.widgets import Static

from montecarlo_core.display import Action, Cards, Counter, Day, Row, labelled
from montecarlo_textual_ui.drawing.canvas import Canvas
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.scene import front_of
from montecarlo_textual_ui.drawing.sprites import Outline, card_back, card_face
from montecarlo_textual_ui.drawing.text import wrapped
from montecarlo_textual_ui.keys import key_of

# How a calendar's day is written, so that each state also reads without colour.
_DAYS = {
    "weekday": "{}",
    "done": "★{:>2}",
    "late": "+{:>2}",
    "missed": " {:>2}",
    "today": "[{}]",
    "future": "",
}
_PICTURE_CARD = Size(6, 3)
_OPTION_SIGNS = {None: "", True: "● ", False: "○ "}


class Tile(Static, can_focus=True):
    """The button of an action, with its `about` under its label. The dialog handles its taps."""

    def __init__(self, action: Action, appearance: Appearance, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._appearance = appearance
        self.show(action)

    def show(self, action: Action) -> None:
        self.shown, self.disabled = action, not action.enabled
        label = self._appearance.language.say(labelled(action.label, action.value))
        label = _OPTION_SIGNS[action.chosen] + label
        key = f" ({key_of(action)})" if self._appearance.shows_keys and key_of(action) else ""
        about = f"\n{action.about}" if action.about else ""
        self.first_line = label + key
        self.update(Content.assemble(label, (key + about, "not bold")))


class Tiles(Container):
    """Buttons in lines of `columns`, or of fewer if their labels would not fit."""

    def __init__(self, actions: Sequence[Action], columns: int, appearance: Appearance) -> None:
        self._columns = self._fitting_columns = columns
        self._cells = [[Tile(action, appearance)] for action in actions]
        for cell, action in zip(self._cells, actions, strict=True):
            cell += [Tile(action.aside, appearance, "-aside")] if action.aside else []
        super().__init__(*(HorizontalGroup(*cell) if cell[1:] else cell[0] for cell in self._cells))
        self.set_class(any(action.about for action in actions), "-described")

    @property
    def lines(self) -> list[list[Tile]]:
        cells, columns = self._cells, self._fitting_columns
        return [
            [tile for cell in cells[n : n + columns] for tile in cell]
            for n in range(0, len(cells), columns)
        ]

    def show(self, actions: Sequence[Action]) -> None:
        with_asides = (each for action in actions for each in (action, action.aside) if each)
        for tile, action in zip(self.query(Tile), with_asides, strict=True):
            if tile.shown != action:
                tile.show(action)

    def fit(self, width: int, spread: int) -> None:
        """`spread` multiplies the columns, in a window that is wide and short."""
        widest = max(cell_len(tile.first_line) for tile in self.query(Tile)) + 2  # with its margins
        columns = min(self._columns * spread, len(self.children), width // (widest + 1))
        self.styles.grid_size_columns = self._fitting_columns = max(columns, 1)


class Keypad(Tiles):
    """The digits of a number, since a phone shows no keyboard here."""


class Calendar(Tiles):
    """A line for each week, under the weekdays. A day that can be played is a button."""

    def __init__(self, row: Row, appearance: Appearance) -> None:
        days = [Day(name, "weekday", name) for name in row.weekdays]
        days += [day for week in row.weeks for day in week]
        actions = [
            Action(day.id or "", _DAYS[day.state].format(day.label), enabled=bool(day.id))
            for day in days
        ]
        super().__init__(actions, 7, appearance)
        for (tile,), day in zip(self._cells, days, strict=True):
            tile.add_class(f"-{day.state}")

    def fit(self, width: int, spread: int) -> None:
        """A week has seven days at any width."""


class RowView(VerticalGroup):
    def __init__(self, row: Row, is_first: bool, appearance: Appearance) -> None:
        super().__init__(classes="" if is_first else "-headed" if row.heading else "-following")
        self._row, self._appearance = row, appearance
        self._texts = [Static(content, classes=kind) for kind, content in _texts(row, appearance)]
        self._tiles = Tiles(row.choices, row.columns, appearance) if row.choices else None

    def compose(self) -> ComposeResult:
        yield from self._texts
        if self._row.weeks:
            yield Calendar(self._row, self._appearance)
        if self._tiles:
            yield self._tiles

    def show(self, row: Row) -> None:
        """Takes a row with the same `skeleton` as the one that is shown."""
        if row == self._row:
            return
        self._row = row
        for static, (_, content) in zip(self._texts, _texts(row, self._appearance), strict=True):
            static.update(content)
        if self._tiles:
            self._tiles.show(row.choices)


def skeleton(row: Row) -> tuple[object, ...]:
    """Equal for two rows that need the same widgets."""
    parts = map(bool, (row.heading, row.picture, row.facts))
    asides = [choice.aside is not None for choice in row.choices]
    return *parts, row.weeks, asides, row.columns


class Paragraphs(NamedTuple):
    """Text that also wraps well in the languages that put no spaces between their words."""

    text: str

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        for paragraph in self.text.splitlines():
            yield Text("\n".join(wrapped(paragraph, options.max_width)))


def _texts(row: Row, appearance: Appearance) -> Iterator[tuple[str, VisualType]]:
    if row.heading:
        yield "heading", Content(row.heading)
    # Also when it is empty, so that a remark such as "Checking…" can go without a rebuilding.
    yield "text", Paragraphs(row.text)
    if row.picture:
        yield "picture", _picture(row.picture, appearance)
    if row.facts:
        yield "text", _facts(row.facts)


def _facts(facts: Sequence[Counter]) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(overflow="fold")
    table.add_column(justify="right", style="bold", overflow="fold")
    for fact in facts:
        table.add_row(Text(fact.label), Text(fact.value))
    return table


def _picture(cards: Cards, appearance: Appearance) -> Text:
    widest = max((cell_len(face.label) for face in cards.faces), default=0)
    size = _PICTURE_CARD.with_width(max(_PICTURE_CARD.width, widest))
    corners = {
        spot: (1 + round(spot.x * (size.width + 1)), round(spot.y * size.height))
        for spot in cards.places
    }
    right, bottom = map(max, zip(*corners.values(), strict=True))
    canvas = Canvas(right + size.width + 1, bottom + size.height, appearance.palette.bar)
    for spot in sorted(corners, key=lambda spot: -spot.depth):
        if spot.card:
            face = card_face(front_of(spot.card, cards), Outline(size), appearance, spot.marks)
            canvas.paste(*corners[spot], face)
        elif spot.face_down:
            canvas.paste(*corners[spot], card_back(Outline(size), appearance))
    lines = (Text.assemble(*((ink.char, ink.style) for ink in row)) for row in canvas.rows)
    return Text("\n", no_wrap=True).join(lines)
