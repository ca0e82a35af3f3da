"""What every screen shares."""

from dataclasses import dataclass, replace
from typing import Any

from montecarlo_core import Registry, Store
from montecarlo_textual_ui.drawing.palettes import Look, palette_for
from montecarlo_textual_ui.settings import Settings


@dataclass
class Context:
    """A `visitor` plays through the web server, and must see no path and write no file."""

    registry: Registry
    store: Store
    settings: Settings
    colour_system: str | None
    outlined: bool
    visitor: bool

    @property
    def look(self) -> Look:
        palette = palette_for(self.settings.theme, self.colour_system)
        return Look(palette, self.settings.four_colour, self.outlined)

    def change(self, name: str, value: Any) -> None:
        """Only this setting is stored, so that flags for one run do not stick."""
        self.settings = replace(self.settings, **{name: value})
        self.store.set_setting(name, value)
