"""The frame that every dialog shares."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Static

_HALF_ROW = 14  # the label that fits half a row on a phone
_CHROME_ROWS = 6  # the frame, the title and the footer


class Option(NamedTuple):
    value: str
    label: str


class Tile(Button):
    """A button that takes its label as plain text, and misses no quick second tap."""

    def __init__(self, option: Option, *, primary: bool = False) -> None:
        super().__init__(Content(option.label), classes="-main" * primary)
        self.value = option.value
        self.active_effect_duration = 0


def paragraph(text: str, classes: str = "") -> Static:
    return Static(text, markup=False, classes=classes)


class Dialog(ModalScreen[str | None]):
    """Closes with the value of the tile that was pressed, or None."""

    CSS_PATH = "dialogs.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "close"),
        Binding("down,right", "app.focus_next"),
        Binding("up,left", "app.focus_previous"),
        Binding("pagedown,space", "page(1)"),
        Binding("pageup", "page(-1)"),
    ]

    def __init__(
        self, title: str, body: Iterable[Widget], footer: Sequence[Tile] = (), close: str = "Close"
    ) -> None:
        super().__init__()
        self._heading = title
        self.body = VerticalScroll(*body, can_focus=False)
        self._grip: tuple[int, float] | None = None
        self._dragged = False
        self._footer = [Tile(Option("", close)), *footer]

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog"):
            yield paragraph(self._heading, "title")
            yield self.body
            yield Horizontal(*self._footer, classes="row")

    def on_mount(self) -> None:
        # There is none if the app is already closing.
        if candidates := self.query("Input") or self.query(".-main") or self.query(Tile):
            candidates.first().focus()

    def on_resize(self) -> None:
        self.body.styles.max_height = max(self.size.height - _CHROME_ROWS, 1)

    def scrolls_with(self, event: events.MouseEvent) -> bool:
        """Scroll under a dragging finger. True if the event is used up, and presses no tile."""
        if isinstance(event, events.MouseDown):
            on_text = self.body.scrollable_content_region.contains(event.screen_x, event.screen_y)
            can_scroll = on_text and self.body.max_scroll_y > 0
            self._grip = (event.screen_y, self.body.scroll_y) if can_scroll else None
            self._dragged = False
        elif self._grip and isinstance(event, events.MouseMove) and event.button:
            start, scrolled = self._grip
            self._dragged |= event.screen_y != start
            self.body.scroll_to(y=scrolled + start - event.screen_y, animate=False)
        elif self._grip and isinstance(event, events.MouseUp):
            self._grip = None
            return self._dragged
        return False

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if isinstance(event.button, Tile) and self.is_active:
            self.choose(event.button)

    def choose(self, tile: Tile) -> None:
        self.dismiss(tile.value or None)

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss(None)

    def action_page(self, direction: int) -> None:
        self.body.scroll_relative(y=direction * (self.body.size.height - 1), animate=False)


def rows(*tiles: Tile, of: int = 1) -> list[Widget]:
    return [Horizontal(*tiles[i : i + of], classes="row") for i in range(0, len(tiles), of)]


def menu(title: str, options: Iterable[Option], text: str = "") -> Dialog:
    tiles = [Tile(option) for option in options]
    are_short = all(len(str(tile.label)) <= _HALF_ROW for tile in tiles)
    return Dialog(title, [*([paragraph(text)] if text else []), *rows(*tiles, of=1 + are_short)])


def question(title: str, text: str, yes: str, no: str) -> Dialog:
    """Closes with "yes", or None."""
    return Dialog(title, [paragraph(text)], [Tile(Option("yes", yes), primary=True)], close=no)
