"""The frame that every dialog shares."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from montecarlo_core import Session
from montecarlo_textual_ui.screens.base import SessionScreen, bind
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile

_CHROME_ROWS = 6  # the frame, the title and the footer
_LEFT_BUTTON = 1


def paragraph(text: str, classes: str = "") -> Static:
    return Static(text, markup=False, classes=classes)


class Dialog(SessionScreen, ModalScreen[None]):
    """A title, a body that scrolls, and a footer whose first tile closes it."""

    CSS_PATH = "dialogs.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("escape,q", "cancel"),
        bind("enter", "press"),
        bind("down,right,tab", "move_focus(1)"),
        bind("up,left,shift+tab", "move_focus(-1)"),
        bind("pagedown,space", "page(1)"),
        bind("pageup", "page(-1)"),
    ]

    def __init__(
        self,
        session: Session,
        surroundings: Surroundings,
        title: str,
        body: Iterable[Widget],
        footer: Sequence[Tile] = (),
        close: str = "Close",
    ) -> None:
        super().__init__(session, surroundings)
        self._heading = title
        self.body = VerticalScroll(*body, can_focus=False)
        self._footer = [Tile(close, self.action_cancel), *footer]
        self._pressed: Tile | None = None
        self._grip: tuple[int, float] | None = None

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog"):
            yield paragraph(self._heading, "title")
            yield self.body
            yield Horizontal(*self._footer, classes="row")

    def on_mount(self) -> None:
        self.focus_main()

    def on_resize(self) -> None:
        self.body.styles.max_height = max(self.size.height - _CHROME_ROWS, 1)
        if self.focused:
            self.call_after_refresh(self.focused.scroll_visible, animate=False)

    def focus_main(self) -> None:
        # There is none if the app is already closing.
        if candidates := self.query(".-main") or self.query(Tile):
            self.set_focus(candidates.first())

    def closing(self, then: Callable[[], object]) -> Callable[[], None]:
        """A tile's action that first closes the dialog."""

        def close_and_go_on() -> None:
            self.action_close()
            then()

        return close_and_go_on

    def target_at(self, point: Offset) -> Hashable:
        return self, self._tile_at(point)

    def take_input(self, event: events.Event) -> bool:
        """Press a tile, or scroll under a dragging finger. The scroll bar is left to Textual."""
        if not isinstance(event, events.MouseDown | events.MouseMove | events.MouseUp):
            return False
        point = event.screen_offset
        on_bar = self.body.vertical_scrollbar.region.contains_point(point)
        if self.app.mouse_captured or (on_bar and isinstance(event, events.MouseDown)):
            return False
        if isinstance(event, events.MouseDown) and event.button == _LEFT_BUTTON:
            self._pressed = self._tile_at(point)
            can_scroll = self.body.region.contains_point(point) and self.body.max_scroll_y > 0
            self._grip = (point.y, self.body.scroll_y) if can_scroll else None
        elif isinstance(event, events.MouseMove) and event.button and self._grip:
            start, scrolled = self._grip
            if point.y != start:
                self._pressed = None
            self.body.scroll_to(y=scrolled + start - point.y, animate=False)
        elif isinstance(event, events.MouseUp):
            tile, self._pressed, self._grip = self._pressed, None, None
            if tile and tile is self._tile_at(point):
                if tile.can_focus:
                    self.set_focus(tile, scroll_visible=False)
                tile.pressed()
        return True

    def action_cancel(self) -> None:
        self.action_close()

    def action_press(self) -> None:
        if isinstance(self.focused, Tile):
            self.focused.pressed()

    def action_move_focus(self, by: int) -> None:
        tiles: list[Widget] = [tile for tile in self.query(Tile) if tile.can_focus]
        at = tiles.index(self.focused) if self.focused in tiles else -by * (by > 0)
        self.set_focus(tiles[(at + by) % len(tiles)])

    def action_page(self, direction: int) -> None:
        self.body.scroll_relative(y=direction * (self.body.size.height - 1), animate=False)

    def _tile_at(self, point: Offset) -> Tile | None:
        try:
            widget, _ = self.get_widget_at(*point)
        except NoWidget:
            return None
        return widget if isinstance(widget, Tile) else None
