"""The application: its theme, and the screen that it opens with."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.theme import Theme
from textual.worker import Worker

from montecarlo_core import Game, Registry, Store
from montecarlo_textual_ui.context import Context
from montecarlo_textual_ui.drawing.ascii_filter import AsciiFilter
from montecarlo_textual_ui.screens.table import TableScreen
from montecarlo_textual_ui.settings import Settings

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
        game: Game,
        registry: Registry,
        store: Store,
        settings: Settings,
        *,
        ascii_only: bool = False,
        visitor: bool = False,
    ) -> None:
        super().__init__()
        self._last_filters: list[LineFilter] = [AsciiFilter()] if ascii_only else []
        self._last_filters += [NoColor()] if self.no_color else []
        outlined = ascii_only or self.no_color
        self._shared = Context(
            registry, store, settings, self.console.color_system, outlined, visitor
        )
        self.table = TableScreen(game, self._shared)
        self.set_class(outlined, "-outlined")
        self._errand: Worker[None] | None = None
        self._use_theme()

    def get_default_screen(self) -> Screen[None]:
        return self.table

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._last_filters]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppBlur):
            return  # the board keeps the focus, or the first key after a blur would be lost
        # Only here are mouse events still in order, whichever widgets they are over.
        if isinstance(event, events.MouseEvent) and not event.is_forwarded:
            scrolls_with = getattr(self.screen, "scrolls_with", None)
            if scrolls_with and scrolls_with(event):
                return
        await super().on_event(event)

    def on_ready(self) -> None:
        # The dialogs are slow to import: neither the first cards nor the first tap should wait.
        preload = partial(import_module, f"{__package__}.errands")
        self.set_timer(_PRELOAD_SECONDS, lambda: self.run_worker(preload, thread=True))

    def on_table_screen_wants(self, wish: TableScreen.Wants) -> None:
        from montecarlo_textual_ui.errands import Errands

        if self._errand is None or self._errand.is_finished:
            errands = Errands(self, self.table, self._shared, self._restyle)
            self._errand = self.run_worker(getattr(errands, wish.action))

    def action_leave(self, code: int) -> None:
        if not self._shared.visitor:
            self.exit(return_code=code)

    def _restyle(self) -> None:
        self._use_theme()
        self.table.redraw()

    def _use_theme(self) -> None:
        palette = self._shared.look.palette
        theme = Theme(
            name=f"table-{self._shared.settings.theme}",
            primary=palette.button,
            accent=palette.accent,
            warning=palette.accent,
            error=palette.alert,
            foreground=palette.text,
            background=palette.felt,
            surface=palette.bar,
            panel=palette.bar,
            dark=palette.dark,
            variables={"on-button": palette.on_button, "on-accent": palette.on_accent},
        )
        self.register_theme(theme)
        self.theme = theme.name
