"""The application: it passes input on in order, and then shows what the presenter has."""

from collections.abc import Sequence
from datetime import tzinfo
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor
from textual.geometry import Region
from textual.notifications import SeverityLevel
from textual.screen import Screen
from textual.timer import Timer

from montecarlo_core import Session
from montecarlo_core.display import Look, Page, Phrase, Presenter
from montecarlo_textual_ui.controls import Controls
from montecarlo_textual_ui.drawing.ascii_filter import AsciiFilter
from montecarlo_textual_ui.drawing.palettes import Appearance, palette_for, theme_of
from montecarlo_textual_ui.keys import usual_name
from montecarlo_textual_ui.page_dialog import PageDialog
from montecarlo_textual_ui.signals import handle_signals
from montecarlo_textual_ui.table_screen import TableScreen

INTERRUPTED = 130


class TableApp(App[None]):
    """A `visitor` plays through the web server, and may neither quit nor write a file."""

    TITLE = "Monte Carlo Solitaire"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", f"leave({INTERRUPTED})", priority=True),
        Binding("ctrl+q", "leave(0)", priority=True),
    ]

    def __init__(
        self,
        session: Session,
        *,
        ascii_only: bool = False,
        visitor: bool = False,
        has_keyboard: bool = True,
        zone: tzinfo | None = None,
        languages: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.session, self._visitor, self._has_keyboard = session, visitor, has_keyboard
        self.presenter = Presenter(
            session,
            has_keyboard=has_keyboard,
            is_local=not visitor,
            zone=zone,
            languages=languages,
            encoding="ascii" if ascii_only else "utf-8",
        )
        self._last_filters: list[LineFilter] = [AsciiFilter()] if ascii_only else []
        self._last_filters += [NoColor()] if self.no_color else []
        self._outlined = ascii_only or self.no_color
        screen = self.presenter.screen
        self._controls = Controls(self.presenter, self._copy)
        self.table = TableScreen(self._controls, screen.table, self._appearance(screen.look))
        self._dialog: PageDialog | None = None
        self._next_update: Timer | None = None
        self.set_class(self._outlined, "-outlined")
        self.theme = self._registered_theme(screen.look)

    @property
    def _top(self) -> TableScreen | PageDialog:
        return self._dialog or self.table

    def get_default_screen(self) -> Screen[None]:
        return self.table

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._last_filters]

    async def on_ready(self) -> None:
        if not (self.is_web or self.is_headless):
            handle_signals(self, self.step_away, self.come_back)
        await self._show()

    async def on_event(self, event: events.Event) -> None:
        """Deal with each input whole before the next.

        Textual would queue it at a widget, where a burst of keys and taps can overtake one
        another, or reach the table although an earlier key has opened a dialog over it.
        """
        if isinstance(event, events.AppBlur):
            return  # a dialog would lose its focused tile, and with it the next key
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if not self._is_open:
            return
        if isinstance(event, events.Key):
            event.key = usual_name(event.key)
        if not self._top.take_input(event):
            await super().on_event(event)
        if not isinstance(event, events.MouseMove | events.MouseDown):
            await self._show()

    def step_away(self, unseen_seconds: float = 0.0) -> None:
        """The player cannot see the table, and has not for `unseen_seconds`."""
        self.presenter.step_away(unseen_seconds)
        self.call_later(self._show)

    def come_back(self, paused: bool = False) -> None:
        """With `paused`, a game whose clock would run again waits for Resume instead."""
        self.presenter.come_back()
        if paused and self.session.state.update_in is not None:
            self.session.pause()
        self.call_later(self._show)

    def action_leave(self, code: int) -> None:
        if not self._visitor:
            self.exit(return_code=code)

    def on_unmount(self) -> None:
        self.session.close()  # which also cancels the jobs, whose threads would delay the exit

    @property
    def _is_open(self) -> bool:
        return self.return_code is None and bool(self.screen_stack)

    async def _update(self) -> None:
        self.presenter.update()
        await self._show()

    async def _show(self) -> None:
        """Start the presenter's jobs, draw its screen, and set a timer for its next update."""
        if not self._is_open:
            return
        for job in self.presenter.take_jobs():
            self.run_worker(partial(job.run, lambda: self.call_later(self._update)), thread=True)
        for notice in self.session.store.take_notices():
            self._toast(notice, severity="warning", timeout=15)
        screen = self.presenter.screen
        if screen.closed:
            self.exit()
            return
        self.theme = self._registered_theme(screen.look)
        appearance = self._appearance(screen.look)
        self.table.show(screen.table, appearance, screen.look.motion)
        await self._show_page(screen.page, screen.depth, appearance)
        self._controls.guard.shown(screen, events.Event().time)  # the clock that input has
        self._place_cursor()
        if self._dialog:
            self._dialog.call_after_refresh(self._place_cursor)  # its buttons are placed by then
        if self._next_update:
            self._next_update.stop()
        if screen.update_in is not None:
            self._next_update = self.set_timer(max(screen.update_in, 0.001), self._update)

    async def _show_page(self, page: Page | None, depth: int, appearance: Appearance) -> None:
        if page and self._dialog:
            await self._dialog.show(page, depth, appearance)
        elif page:
            self._dialog = PageDialog(self._controls, page, depth, appearance)
            await self.push_screen(self._dialog)
        elif self._dialog:
            self._dialog = None
            self.pop_screen()

    def _copy(self, text: str) -> None:
        self.copy_to_clipboard(text)
        if not self._visitor:
            self._toast(Phrase("Copied, if your terminal allows it."))

    def _toast(self, text: str, severity: SeverityLevel = "information", timeout: int = 3) -> None:
        said = self.presenter.language.say(text)
        self.notify(said, severity=severity, timeout=timeout, markup=False)

    def _place_cursor(self) -> None:
        """A braille display shows the text at the terminal's cursor, even while that is hidden."""
        if (point := self._top.chosen_point()) is not None and point != self.cursor_position:
            self.cursor_position = point
            # Textual moves it only when it draws. Refreshing part of a screen would make it forget
            # what the screen's widgets have yet to draw, so a dialog is drawn whole.
            if self._dialog:
                self._dialog.refresh()
            else:
                self.table.board.refresh(Region(*point, 1, 1))

    def _appearance(self, look: Look) -> Appearance:
        palette = palette_for(look.theme, self.console.color_system)
        language = self.presenter.language
        return Appearance(palette, look.four_colour, self._outlined, self._has_keyboard, language)

    def _registered_theme(self, look: Look) -> str:
        name = f"table-{look.theme}"
        if not self.get_theme(name):
            self.register_theme(theme_of(name, self._appearance(look).palette))
        return name
