"""The application: it passes input to the screens in order, and keeps them true to the session."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.timer import Timer

from montecarlo_core import Mode, Session, Settings
from montecarlo_textual_ui.double_taps import DoubleTapGuard
from montecarlo_textual_ui.drawing.ascii_filter import AsciiFilter
from montecarlo_textual_ui.screens.base import SessionScreen
from montecarlo_textual_ui.screens.table import TableScreen
from montecarlo_textual_ui.signals import handle_signals
from montecarlo_textual_ui.surroundings import Surroundings, theme_of

INTERRUPTED = 130
_PRELOAD_SECONDS = 0.2


class TableApp(App[None]):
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
    ) -> None:
        super().__init__()
        self.session = session
        self._last_filters: list[LineFilter] = [AsciiFilter()] if ascii_only else []
        self._last_filters += [NoColor()] if self.no_color else []
        outlined = ascii_only or self.no_color
        self._surroundings = Surroundings(
            self.console.color_system, outlined, visitor, has_keyboard
        )
        self.table = TableScreen(session, self._surroundings)
        self._double_taps = DoubleTapGuard()
        self._next_update: Timer | None = None
        self.set_class(outlined, "-outlined")
        # Assigning the theme would have Textual parse every style sheet a second time.
        self.set_reactive(App.theme, self._registered_theme(session.state.settings))
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[None]:
        return self.table

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._last_filters]

    def on_ready(self) -> None:
        if not (self.is_web or self.is_headless):
            handle_signals(self, self.step_away, self.come_back)
        self.follow_session()
        # The dialogs are slow to import: neither the first cards nor the first tap should wait.
        preload = partial(import_module, f"{__package__}.dialogs.menu")
        self.set_timer(_PRELOAD_SECONDS, lambda: self.run_worker(preload, thread=True))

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
        screen = self.screen if self.screen_stack else None
        if not isinstance(screen, SessionScreen) or self.return_code is not None:
            return
        await screen.wait_until_open()
        if self._double_taps.swallows(event, screen):
            return
        if not screen.take_input(event):
            await super().on_event(event)
        if not isinstance(event, events.MouseMove):
            self.follow_session()

    def follow_session(self) -> None:
        """Show the session's state, and see to its jobs and its next update."""
        if self.return_code is not None or not self.screen_stack:
            return
        for job in self.session.take_jobs():
            work = partial(job.run, lambda: self.call_later(self._update))
            self.run_worker(work, thread=True)
        for notice in self.session.store.take_notices():
            self.notify(notice, severity="warning", timeout=15, markup=False)
        state = self.session.state
        if state.mode is Mode.CLOSED:
            self.exit()
            return
        self.theme = self._registered_theme(state.settings)
        for screen in self.screen_stack:
            if isinstance(screen, SessionScreen):
                screen.show(state)
        if self._next_update:
            self._next_update.stop()
        if state.update_in is not None:
            self._next_update = self.set_timer(max(state.update_in, 0.001), self._update)

    def step_away(self, unseen_seconds: float = 0.0) -> None:
        """The player cannot see the table, and has not for `unseen_seconds`."""
        self.session.step_away(unseen_seconds)
        self.follow_session()

    def come_back(self, paused: bool = False) -> None:
        """With `paused`, a clock that was running waits for the player's word."""
        if self.table.is_on_top and self.session.state.mode is Mode.WAITING:
            self.session.come_back()
            if paused and self.session.state.update_in is not None:
                self.session.pause()
        self.follow_session()

    def action_leave(self, code: int) -> None:
        if not self._surroundings.visitor:
            self.exit(return_code=code)

    def on_unmount(self) -> None:
        self.session.close()  # which also cancels the jobs, whose threads would delay the exit

    def _update(self) -> None:
        self.session.update()
        self.follow_session()

    def _registered_theme(self, settings: Settings) -> str:
        name = f"table-{settings.theme}"
        if not self.get_theme(name):
            self.register_theme(theme_of(name, self._surroundings.appearance(settings).palette))
        return name
