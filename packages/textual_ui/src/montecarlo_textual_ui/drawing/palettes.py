"""The colours of the table."""

from typing import NamedTuple

from textual.theme import Theme

from montecarlo_core import Suit
from montecarlo_core.display import ENGLISH, Language


class Palette(NamedTuple):
    dark: bool
    felt: str
    slot: str
    bar: str
    text: str
    muted: str
    accent: str
    on_accent: str
    alert: str
    on_alert: str
    button: str
    on_button: str
    face: str
    picked: str
    hinted: str
    blamed: str
    spent: str
    covered: tuple[str, str]  # layers alternate, so that their edges show
    shadow: str
    back: str
    back_pattern: str
    black: str
    red: str
    green: str
    blue: str


_DARK = Palette(
    dark=True,
    felt="#0b5a3a",
    slot="#094c31",
    bar="#073624",
    text="#f2f7f0",
    muted="#a3cdb5",
    accent="#ffd75f",
    on_accent="#1c1c1c",
    alert="#9e2a2a",
    on_alert="#ffffff",
    button="#1f8058",
    on_button="#ffffff",
    face="#fdfcf5",
    picked="#ffdf6e",
    hinted="#b4e6ff",
    blamed="#ffbfb3",
    spent="#c6cdc6",
    covered=("#cfd6ca", "#bcc6b9"),
    shadow="#4f7a64",
    back="#27479b",
    back_pattern="#8fa9ee",
    black="#16161d",
    red="#c8102e",
    green="#0a7030",
    blue="#1247c4",
)
_LIGHT = _DARK._replace(
    dark=False,
    felt="#a6d3b0",
    slot="#94c49f",
    bar="#e6f2e6",
    text="#10291b",
    muted="#35583f",
    accent="#174f9c",
    on_accent="#ffffff",
    button="#2a6b47",
    face="#ffffff",
    spent="#e0e4e0",
    covered=("#dfe2e0", "#cbd0cf"),
    shadow="#8fa596",
)
_HIGH_CONTRAST = _DARK._replace(
    felt="#000000",
    slot="#303030",
    bar="#000000",
    text="#ffffff",
    muted="#d0d0d0",
    accent="#ffff00",
    on_accent="#000000",
    alert="#af0000",
    button="#0000af",
    face="#ffffff",
    picked="#ffff00",
    hinted="#87ffff",
    blamed="#ffafd7",
    spent="#d0d0d0",
    covered=("#d0d0d0", "#bcbcbc"),
    shadow="#444444",
    back="#0000d7",
    back_pattern="#ffffff",
    black="#000000",
    red="#af0000",
    green="#005f00",
    blue="#0000d7",
)
# Exactly the sixteen standard colours, so that no two are rounded to the same one.
_SIXTEEN = Palette(
    dark=True,
    felt="#000000",
    slot="#555555",
    bar="#000000",
    text="#ffffff",
    muted="#aaaaaa",
    accent="#ffff55",
    on_accent="#000000",
    alert="#aa0000",
    on_alert="#ffffff",
    button="#00aa00",
    on_button="#000000",
    face="#ffffff",
    picked="#ffff55",
    hinted="#55ffff",
    blamed="#ff55ff",
    spent="#aaaaaa",
    covered=("#aaaaaa", "#aaaaaa"),
    shadow="#555555",
    back="#0000aa",
    back_pattern="#ffffff",
    black="#000000",
    red="#aa0000",
    green="#00aa00",
    blue="#0000aa",
)
_SIXTEEN_LIGHT = _SIXTEEN._replace(
    dark=False,
    felt="#00aa00",
    bar="#ffffff",
    text="#000000",
    muted="#000000",
    accent="#0000aa",
    on_accent="#ffffff",
    button="#aaaaaa",
)
# The 256-colour cube has few dark greens, and rounding would merge felt, slots and bars.
_DARK_256 = _DARK._replace(felt="#005f00", slot="#262626", bar="#1c1c1c", button="#00875f")
_LIGHT_256 = _LIGHT._replace(felt="#afd7af", slot="#87af87", bar="#eeeeee", button="#005f00")

_BY_THEME = {"dark": _DARK, "light": _LIGHT, "high-contrast": _HIGH_CONTRAST}
_BY_SYSTEM = {
    "256": _BY_THEME | {"dark": _DARK_256, "light": _LIGHT_256},
    "standard": dict.fromkeys(_BY_THEME, _SIXTEEN) | {"light": _SIXTEEN_LIGHT},
}


class Appearance(NamedTuple):
    """`outlined` draws shapes with lines, for terminals without colour or block characters."""

    palette: Palette
    four_colour: bool = False
    outlined: bool = False
    shows_keys: bool = False
    language: Language = ENGLISH

    def ink_for(self, colour: str, suit: Suit | None) -> str:
        """`colour` is a face's: black, red, blue or green."""
        if self.four_colour and suit in (Suit.CLUBS, Suit.DIAMONDS):
            colour = "green" if suit is Suit.CLUBS else "blue"
        return str(getattr(self.palette, colour))


def palette_for(theme: str, colour_system: str | None) -> Palette:
    return _BY_SYSTEM.get(colour_system or "", _BY_THEME)[theme]


def theme_of(name: str, palette: Palette) -> Theme:
    """The table's colours, for the dialog's style sheet."""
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
        variables={
            "on-button": palette.on_button,
            "on-accent": palette.on_accent,
            "muted": palette.muted,
        },
    )
