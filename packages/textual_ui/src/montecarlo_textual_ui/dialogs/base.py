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


class DragScroll(VerticalScroll, can_focus=False):
    """Scrolls under a dragging finger, which a terminal reports as a mouse."""

    _grip: tuple[int, float] | None = None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._grip = event.screen_y, self.scroll_y

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._grip and event.button and self.max_scroll_y and event.screen_y != self._grip[0]:
            self.capture_mouse()  # so that the tile under the finger is not pressed
            self.scroll_to(y=self._grip[1] + self._grip[0] - event.screen_y, animate=False)

    def on_mouse_up(self) -> None:
        self._grip = None
        self.release_mouse()


def paragraph(text: str, classes: str = "") -> Static:
    return Static(text, markup=False, classes=classes)


class Dialog(ModalScreen[str | None]):
    """Closes with the value of the tile that was pressed, or None."""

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
        self._heading, self._body = title, list(body)
        self._footer = [Tile(Option("", close)), *footer]

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog"):
            yield paragraph(self._heading, "title")
            yield DragScroll(*self._body)
            yield Horizontal(*self._footer, classes="row")

    def on_mount(self) -> None:
        (self.query("Input") or self.query(".-main") or self.query(Tile)).first().focus()

    def on_resize(self) -> None:
        self.query_one(DragScroll).styles.max_height = max(self.size.height - _CHROME_ROWS, 1)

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
        body = self.query_one(DragScroll)
        body.scroll_relative(y=direction * (body.size.height - 1), animate=False)


def pairs(tiles: Sequence[Tile]) -> list[Widget]:
    """Tiles in rows of two."""
    return [Horizontal(*tiles[i : i + 2], classes="row") for i in range(0, len(tiles), 2)]


def menu(title: str, options: Iterable[Option], text: str = "") -> Dialog:
    tiles = [Tile(option) for option in options]
    return Dialog(title, [*([paragraph(text)] if text else []), *pairs(tiles)])


def question(title: str, text: str, yes: str, no: str) -> Dialog:
    """Closes with "yes", or None."""
    return Dialog(title, [paragraph(text)], [Tile(Option("yes", yes), primary=True)], close=no)
