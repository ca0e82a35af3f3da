"""Everything that has no button of its own on a small screen."""

from collections.abc import Callable
from functools import partial

from montecarlo_core import Session
from montecarlo_textual_ui.dialogs.base import Dialog
from montecarlo_textual_ui.drawing.scene import Action
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile, rows

_ENTRIES = {
    Action.REDO: "Redo",
    Action.RESTART: "Restart",
    Action.PREVIEW: "Preview on/off",
    Action.WATCH: "Watch solution",
    Action.GO_BACK: "Last winnable",
    Action.PAUSE: "Pause",
    Action.NEW: "New game",
    Action.UNFINISHED: "Saved games",
    Action.STATISTICS: "Statistics",
    Action.SETTINGS: "Settings",
    Action.HELP: "Help",
    Action.QUIT: "Quit",
}


class MenuDialog(Dialog):
    def __init__(
        self, session: Session, around: Surroundings, perform: Callable[[Action], None]
    ) -> None:
        tiles = [
            Tile(label, self.closing(partial(perform, action)))
            for action, label in _ENTRIES.items()
            if not (around.visitor and action is Action.QUIT)
        ]
        super().__init__(session, around, "Menu", rows(*tiles))
