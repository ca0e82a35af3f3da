"""The widgets that show the parts of a page. All of their text is plain, never markup."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from montecarlo_core.display import Action, Counter, Day, Row

# How a calendar's day is written and styled. Each state also reads without colour.
_DAYS = {
    "done": ("★{:>2} ", "bold $on-accent on $accent"),
    "today": ("[{:>2}]", "bold $accent"),
    "missed": (" {:>2} ", "$muted"),
    "future": ("    ", ""),
}
_OPTION_SIGNS = {None: "", True: "● ", False: "○ "}


class Tile(Static, can_focus=True):
    """The button of an action, with its `about` under its label. The dialog handles its taps."""

    def __init__(self, action: Action, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.show(action)

    def show(self, action: Action) -> None:
        self.shown, self.disabled = action, not action.enabled
        about = (f"\n{action.about}", "not bold") if action.about else ""
        self.first_line = _OPTION_SIGNS[action.chosen] + action.label
        self.update(Content.assemble(self.first_line, about))
        self.set_class(bool(action.about), "-described")


class Tiles(Container):
    """Buttons in lines of `columns`, or of fewer if their labels would not fit."""

    def __init__(self, actions: Sequence[Action], columns: int) -> None:
        self._columns = columns
        cells = [
            HorizontalGroup(Tile(action), Tile(action.aside, "-aside"))
            if action.aside
            else Tile(action)
            for action in actions
        ]
        super().__init__(*cells)

    def show(self, actions: Sequence[Action]) -> None:
        with_asides = (each for action in actions for each in (action, action.aside) if each)
        for tile, action in zip(self.query(Tile), with_asides, strict=True):
            if tile.shown != action:
                tile.show(action)

    def fit(self, width: int, spread: int) -> None:
        """`spread` multiplies the columns, in a window that is wide and short."""
        widest = max(cell_len(tile.first_line) for tile in self.query(Tile)) + 1  # with the gap
        columns = min(self._columns * spread, len(self.children), width // (widest + 1))
        self.styles.grid_size_columns = max(columns, 1)


class RowView(VerticalGroup):
    def __init__(self, row: Row, is_first: bool) -> None:
        super().__init__(classes="-set-apart" if row.heading and not is_first else "")
        self._row = row
        self._texts = [Static(content, classes=kind) for kind, content in _texts(row)]
        self._tiles = Tiles(row.choices, row.columns) if row.choices else None

    def compose(self) -> ComposeResult:
        yield from self._texts
        if self._tiles:
            yield self._tiles

    def show(self, row: Row) -> None:
        """Takes a row with the same `skeleton` as the one that is shown."""
        if row == self._row:
            return
        self._row = row
        for static, (_, content) in zip(self._texts, _texts(row), strict=True):
            static.update(content)
        if self._tiles:
            self._tiles.show(row.choices)


def skeleton(row: Row) -> tuple[object, ...]:
    """Equal for two rows that need the same widgets."""
    asides = [choice.aside is not None for choice in row.choices]
    return *map(bool, (row.heading, row.text, row.facts, row.weeks)), asides, row.columns


def _texts(row: Row) -> Iterator[tuple[str, Content | Table]]:
    if row.heading:
        yield "heading", Content(row.heading)
    if row.text:
        yield "text", Content(row.text)
    if row.facts:
        yield "text", _facts(row.facts)
    if row.weeks:
        yield "calendar", _calendar(row.weeks)


def _facts(facts: Sequence[Counter]) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(overflow="fold")
    table.add_column(justify="right", style="bold", overflow="fold")
    for fact in facts:
        table.add_row(Text(fact.label), Text(fact.value))
    return table


def _calendar(weeks: Sequence[Sequence[Day]]) -> Content:
    def cell(day: Day) -> tuple[str, str]:
        form, style = _DAYS[day.state]
        return form.format(day.label), style

    weekdays = Content.styled(" Mo  Tu  We  Th  Fr  Sa  Su ", "$muted")
    return Content("\n").join([weekdays, *(Content.assemble(*map(cell, week)) for week in weeks)])
