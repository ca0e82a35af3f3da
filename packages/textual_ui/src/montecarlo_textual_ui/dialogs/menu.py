"""Everything that has no button of its own on a small screen."""

from collections.abc import Callable
from functools import partial

from montecarlo_core import Session, Status
from montecarlo_textual_ui.dialogs.base import Dialog
from montecarlo_textual_ui.drawing.scene import Action
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile, rows

_ENTRIES = {
    Action.UNDO: "Undo",
    Action.REDO: "Redo",
    Action.RESTART: "Restart",
    Action.PREVIEW: "Preview on/off",
    Action.REVIEW: "Review",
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
        self, session: Session, surroundings: Surroundings, perform: Callable[[Action], None]
    ) -> None:
        is_playing = session.state.status is Status.PLAYING
        # While playing, every toolbar has Undo.
        left_out = {Action.UNDO, Action.REVIEW} if is_playing else {Action.PREVIEW, Action.PAUSE}
        left_out |= {Action.QUIT} if surroundings.visitor else set()
        tiles = [
            Tile(label, self.closing(partial(perform, action)))
            for action, label in _ENTRIES.items()
            if action not in left_out
        ]
        super().__init__(session, surroundings, "Menu", rows(*tiles))
