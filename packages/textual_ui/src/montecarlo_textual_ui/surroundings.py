"""Where the table is being shown, and how it looks there."""

from typing import NamedTuple

from textual.theme import Theme

from montecarlo_core import Settings
from montecarlo_textual_ui.drawing.palettes import Appearance, Palette, palette_for


class Surroundings(NamedTuple):
    """A `visitor` plays through the web server, and must see no path and write no file."""

    colour_system: str | None
    outlined: bool
    visitor: bool
    has_keyboard: bool

    def appearance(self, settings: Settings) -> Appearance:
        palette = palette_for(settings.theme, self.colour_system)
        return Appearance(palette, settings.four_colour, self.outlined)


def theme_of(name: str, palette: Palette) -> Theme:
    """The table's colours, for the dialogs' style sheet."""
    return Theme(
        name=name,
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
