"""Change the settings."""

from collections.abc import Callable

from textual.content import Content

from montecarlo_textual_ui.context import Context
from montecarlo_textual_ui.dialogs.base import Dialog, Option, Tile, rows
from montecarlo_textual_ui.settings import THEMES

# A setting's title, and its words for false and true.
_SWITCHES = {
    "four_colour": ("Deck", "two colours", "four colours"),
    "motion": ("Motion", "off", "on"),
    "show_clock": ("Clock", "hidden", "shown"),
    "fair_hints": ("Hints", "know the stock", "fair"),
    "show_outlook": ("Winnable indicator", "off", "on"),
}


class SettingsDialog(Dialog):
    def __init__(self, context: Context, on_change: Callable[[], None]) -> None:
        self._shared, self._on_change = context, on_change
        tiles = [Tile(Option(name, self._label(name))) for name in ("theme", *_SWITCHES)]
        super().__init__("Settings", rows(*tiles))

    def choose(self, tile: Tile) -> None:
        if not (name := tile.value):
            super().choose(tile)
            return
        current = getattr(self._shared.settings, name)
        following = (
            THEMES[(THEMES.index(current) + 1) % len(THEMES)] if name == "theme" else not current
        )
        self._shared.change(name, following)
        tile.label = Content(self._label(name))
        self._on_change()

    def _label(self, name: str) -> str:
        value = getattr(self._shared.settings, name)
        if name == "theme":
            return f"Theme: {value}"
        title, *words = _SWITCHES[name]
        return f"{title}: {words[value]}"
