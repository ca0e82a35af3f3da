"""The one dialog, which shows whichever page lies over the table."""

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.screen import ModalScreen
from textual.widgets import Static

from montecarlo_core import printable
from montecarlo_core.display import Action, Page, Phrase, labelled
from montecarlo_textual_ui.controls import Controls
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.text import wrapped
from montecarlo_textual_ui.keys import action_for
from montecarlo_textual_ui.page_parts import Keypad, RowView, Tile, Tiles, skeleton

_CHROME_ROWS, _CHROME_COLUMNS = 5, 4  # the frame, the title, the footer's edges and the scroll bar
_WIDTH, _COMPACT_WIDTH, _FLAT_WIDTH, _FLAT_ROWS = 60, 70, 110, 20
_TILE_EDGES = 2
_LEFT_BUTTON = 1
_LONGEST_ENTRY = 40
_FOCUS_KEYS = {"down": 1, "right": 1, "tab": 1, "up": -1, "left": -1, "shift+tab": -1}
_PAGE_KEYS = {"pagedown": 1, "space": 1, "pageup": -1}
# The keypad's ids are the dialog's own.
_DIGITS = [Action(f"keypad {digit}", digit) for digit in "1234567890"]
_DELETE = Action(
    "keypad delete", Phrase.in_context("the last digit", "Delete"), ("backspace", "delete")
)
_KEYPAD = {action.id for action in (*_DIGITS, _DELETE)}


class PageDialog(ModalScreen[None]):
    """A title, a body that scrolls, and a line of buttons.

    It keeps an entry's text itself, since Textual's Input would take fast keys out of order.
    """

    CSS_PATH = "page_dialog.tcss"
    AUTO_FOCUS = ""

    def __init__(self, controls: Controls, page: Page, depth: int, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self._controls, self._page, self._depth = controls, page, depth
        self._text = ""
        self._left_at: dict[str, tuple[str | None, float]] = {}
        """The focus and the scroll position of pages that the player may come back to."""
        self._pressed: Tile | None = None
        self._grip: tuple[int, float] | None = None
        """The row on which a finger landed, and how far the body was scrolled then."""

    def compose(self) -> ComposeResult:
        page, appearance = self._page, self._appearance
        self._title = Static(page.title, markup=False, classes="title")
        self._rows = [RowView(row, not n, appearance) for n, row in enumerate(page.rows)]
        self._field = Static(markup=False, id="field")
        self._error = Static(markup=False, id="error")
        self._footer = [Tile(action, appearance) for action in page.buttons]
        entry = [self._field, self._error, Keypad(_DIGITS, 5, appearance)] if page.entry else []
        delete = [Tile(_DELETE, appearance)] if entry else []
        footer = [self._footer[0], *delete, *self._footer[1:]]
        self._body = VerticalScroll(*self._rows, *entry, can_focus=False)
        yield Vertical(self._title, self._body, HorizontalGroup(*footer, id="footer"), id="dialog")

    def on_mount(self) -> None:
        self._begin()

    async def show(self, page: Page, depth: int, appearance: Appearance) -> None:
        """Where only words have changed, the widgets stay, and with them focus and scrolling."""
        before, is_closed = self._page, depth < self._depth
        is_alike = (_skeleton(page), appearance) == (_skeleton(before), self._appearance)
        self._page, self._depth, self._appearance = page, depth, appearance
        if not is_alike:
            focused = self.focused.shown.id if isinstance(self.focused, Tile) else None
            if not is_closed:
                self._left_at[before.id] = focused, self._body.scroll_y
            self._text = self._text if page.id == before.id else ""
            with self.app.batch_update():
                await self.recompose()
                self._begin()
        elif page != before:
            self._title.update(page.title)
            for view, row in zip(self._rows, page.rows, strict=True):
                view.show(row)
            for tile, action in zip(self._footer, page.buttons, strict=True):
                tile.show(action)
            self._show_entry()
            self.on_resize()

    def on_resize(self) -> None:
        window = self.app.size
        is_flat = window.height <= _FLAT_ROWS and window.width > 4 * window.height
        # Fingers need tall buttons. With a keyboard, it is better to see the whole page.
        is_compact = self._appearance.shows_keys and 2 * window.height < window.width
        self.set_class(is_compact, "-compact")
        widest = _FLAT_WIDTH if is_flat else _COMPACT_WIDTH if is_compact else _WIDTH
        self.query_one("#dialog").styles.width = width = min(window.width, widest)
        inside, footer = width - _CHROME_COLUMNS, self.query_one("#footer")
        labels = [tile.first_line for tile in footer.query(Tile)]
        rows = max((len(wrapped(label, inside // len(labels) - 1)) for label in labels), default=1)
        footer.styles.height = rows + _TILE_EDGES
        self._body.styles.max_height = max(window.height - _CHROME_ROWS - rows - is_compact, 1)
        for tiles in self.query(Tiles):
            tiles.fit(inside, 2 if is_flat else 1)

    def chosen_point(self) -> Offset | None:
        """Where the terminal's own cursor belongs: on the label of the focused button."""
        if not (isinstance(tile := self.focused, Tile) and (area := tile.content_region)):
            return None
        spare = area.width - cell_len(tile.first_line) if tile.styles.text_align == "center" else 0
        return area.offset + Offset(max(spare, 0) // 2, 0)

    def take_input(self, event: events.Event) -> bool:
        """Returns whether the event is used up. If not, it goes on to Textual."""
        if isinstance(event, events.MouseDown | events.MouseMove | events.MouseUp):
            return self._take_pointer(event)
        if isinstance(event, events.Paste) and self._page.entry:
            self._type(printable(event.text[: 2 * _LONGEST_ENTRY].strip()))
            return True
        return isinstance(event, events.Key) and self._take_key(event)

    def _take_key(self, event: events.Key) -> bool:
        key, page, body = event.key, self._page, self._body
        if page.entry and event.is_printable:
            self._type(event.character or "")
        elif key == "enter" and isinstance(self.focused, Tile):
            self._press(self.focused.shown, event)
        elif action := action_for(event, (tile.shown for tile in self.query(Tile))):
            self._press(action, event)
        elif key in ("up", "down") and self._has_text_beyond(_FOCUS_KEYS[key]):
            self._scroll_body(body.scroll_y + _FOCUS_KEYS[key])
        elif key in ("up", "down"):
            self._focus_on_line(_FOCUS_KEYS[key])
        elif key in _FOCUS_KEYS:
            self.focus_next() if _FOCUS_KEYS[key] > 0 else self.focus_previous()
        elif key in _PAGE_KEYS:
            self._scroll_body(body.scroll_y + _PAGE_KEYS[key] * (body.size.height - 1))
        else:
            return False
        return True

    def _scroll_body(self, y: float) -> None:
        """At once: Textual would wait for the next frame, by when the body may be a new one."""
        self._body.scroll_to(y=y, animate=False, immediate=True)

    def _has_text_beyond(self, direction: int) -> bool:
        """Whether the body can scroll that way, with no button there for the focus to go to."""
        body, lines = self._body, self._lines()[:-1]
        can_scroll = body.scroll_y < body.max_scroll_y if direction > 0 else body.scroll_y > 0
        at_the_end = [*lines[-1:], self._footer] if direction > 0 else lines[:1] or [self._footer]
        return can_scroll and any(self.focused in line for line in at_the_end)

    def _lines(self) -> list[list[Tile]]:
        """The lines of buttons that have one to focus, ending with the footer."""
        lines = [line for tiles in self.query(Tiles) for line in tiles.lines]
        return [line for line in lines if any(tile.focusable for tile in line)] + [self._footer]

    def _focus_on_line(self, direction: int) -> None:
        """Go up or down, and stay as near to the same column as can be."""
        lines = self._lines()
        for number, line in enumerate(lines):
            if isinstance(focused := self.focused, Tile) and focused in line:
                column, there = line.index(focused), lines[(number + direction) % len(lines)]
                tiles = (tile for tile in there if tile.focusable)
                self.set_focus(min(tiles, key=lambda tile: abs(there.index(tile) - column)))
                return

    def _take_pointer(self, event: events.MouseEvent) -> bool:
        """Press a tile, or scroll under a dragging finger. The scroll bar is left to Textual."""
        point, body = event.screen_offset, self._body
        on_bar = body.vertical_scrollbar.region.contains_point(point)
        if self.app.mouse_captured or (on_bar and isinstance(event, events.MouseDown)):
            return False
        if isinstance(event, events.MouseDown) and event.button == _LEFT_BUTTON:
            self._pressed = self._tile_at(point)
            can_scroll = body.region.contains_point(point) and body.max_scroll_y > 0
            self._grip = (point.y, body.scroll_y) if can_scroll else None
        elif isinstance(event, events.MouseMove) and event.button and self._grip:
            start, scrolled = self._grip
            if point.y != start:
                self._pressed = None
            self._scroll_body(scrolled + start - point.y)
        elif isinstance(event, events.MouseUp):
            tile, self._pressed, self._grip = self._pressed, None, None
            if tile and tile is self._tile_at(point):
                if tile.focusable:
                    self.set_focus(tile, scroll_visible=False)
                self._press(tile.shown, event)
        return True

    def _press(self, action: Action, event: events.Key | events.MouseEvent) -> None:
        if action.id not in _KEYPAD:
            self._controls.press(action.id, event, self._text)
        elif not self._controls.admits(action.id, event):
            return
        elif action.id == _DELETE.id:
            self._text = self._text[:-1]
            self._show_entry()
        else:
            self._type(action.label)

    def _type(self, text: str) -> None:
        self._text = (self._text + text)[:_LONGEST_ENTRY]
        self._show_entry()

    def _show_entry(self) -> None:
        if entry := self._page.entry:
            text = labelled(entry.label, f"{self._text}_")
            self._field.update(self._appearance.language.say(text))
            self._error.update(entry.error)

    def _begin(self) -> None:
        """Size a page's new widgets, and focus where the player left it or on its main button."""
        for tile in self.query(Tile):
            tile.can_focus = tile.shown.id not in _KEYPAD  # so that Enter submits
        if not (tiles := [tile for tile in self.query(Tile) if tile.focusable]):
            return  # the app is closing
        self.on_resize()
        self._show_entry()
        left_on, scrolled = self._left_at.pop(self._page.id, (None, None))
        # With no main button, a page that begins with text is there to be read, and then closed.
        first = tiles[0] if self._page.rows[:1] and self._page.rows[0].choices else self._footer[0]
        focus = max(tiles, key=lambda t: (t.shown.id == left_on, t.shown.primary, t is first))
        self.set_focus(focus, scroll_visible=False)
        if scrolled is not None:
            self._body.scroll_to(y=scrolled, animate=False)
        elif focus.shown.primary and focus.shown.about:
            # A list opens on its current item. Any other page opens at its top.
            self.call_after_refresh(self._body.scroll_to_center, focus, animate=False)

    def _tile_at(self, point: Offset) -> Tile | None:
        try:
            widget, _ = self.get_widget_at(*point)
        except NoWidget:
            return None
        return widget if isinstance(widget, Tile) and widget.is_attached else None


def _skeleton(page: Page) -> tuple[object, ...]:
    return page.id, [*map(skeleton, page.rows)], len(page.buttons), page.entry is None
