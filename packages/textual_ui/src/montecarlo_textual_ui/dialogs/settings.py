"""Change the settings."""

from functools import partial

from montecarlo_core import Session, SessionState, Settings
from montecarlo_textual_ui.dialogs.base import Dialog
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile, rows

# A setting's title, and the word for each of its values.
_CHOICES: dict[str, tuple[str, dict[object, str]]] = {
    "theme": ("Theme", {theme: theme for theme in Settings.THEMES}),
    "four_colour": ("Deck", {False: "two colours", True: "four colours"}),
    "motion": ("Motion", {False: "off", True: "on"}),
    "show_clock": ("Clock", {False: "hidden", True: "shown"}),
    "fair_hints": ("Hints", {False: "know the stock", True: "fair"}),
    "show_outlook": ("Winnable indicator", {False: "off", True: "on"}),
    "warn_of_crossroads": ("It warns of crossroads", {False: "off", True: "on"}),
    "as_host": ("Play as the host", {False: "off", True: "on"}),
}


class SettingsDialog(Dialog):
    def __init__(self, session: Session, surroundings: Surroundings) -> None:
        names = [name for name in _CHOICES if getattr(session.state.settings, name) is not None]
        self._tiles = {name: Tile("", partial(self._step, name)) for name in names}
        super().__init__(session, surroundings, "Settings", rows(*self._tiles.values(), of=1))

    def show(self, state: SessionState) -> None:
        for name, tile in self._tiles.items():
            title, words = _CHOICES[name]
            tile.relabel(f"{title}: {words[getattr(state.settings, name)]}")

    def _step(self, name: str) -> None:
        values = list(_CHOICES[name][1])
        current = values.index(getattr(self.session.state.settings, name))
        self.session.change_setting(name, values[(current + 1) % len(values)])
