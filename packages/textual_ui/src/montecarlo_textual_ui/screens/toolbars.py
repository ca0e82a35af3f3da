"""Which buttons show in each state of the table."""

from montecarlo_core import Mode, SessionState, Status
from montecarlo_textual_ui.drawing.scene import Action, Button, Toolbar


def _only(*buttons: Button) -> Toolbar:
    return Toolbar(tuple((button,) for button in buttons), (buttons,))


PAUSED = _only(Button("Resume", Action.CANCEL, primary=True))
_BY_MODE = {
    Mode.WATCHING: _only(Button("Stop", Action.CANCEL, primary=True)),
    Mode.PREVIEWING: _only(
        Button("Play it", Action.CONFIRM, primary=True), Button("Cancel", Action.CANCEL)
    ),
}


def for_state(state: SessionState) -> Toolbar:
    if state.mode in _BY_MODE:
        return _BY_MODE[state.mode]
    undo, new = Button("Undo", Action.UNDO, bool(state.moves)), Button("New", Action.NEW)
    help_, menu = Button("Help", Action.HELP), Button("Menu", Action.MENU)
    stats = Button("Stats", Action.STATISTICS)
    if state.status is Status.PLAYING:
        hint, redo = Button("Hint", Action.HINT), Button("Redo", Action.REDO, state.can_redo)
        preview = Button("Preview", Action.PREVIEW, primary=state.previews_moves)
        extras = preview, Button("Watch", Action.WATCH), Button("Pause", Action.PAUSE)
        return Toolbar(
            beside=((undo, redo, hint), extras, (new, help_, menu)),
            under=((undo, hint, new, help_, menu), (redo, *extras, stats)),
        )
    another = Button("Play another", Action.ANOTHER, primary=True)
    restart = Button("Restart", Action.RESTART)
    review = Button("Review", Action.REVIEW, bool(state.moves))
    if state.status is Status.WON:
        return Toolbar(
            beside=((undo, restart, stats), (review, another), (new, help_, menu)),
            under=((undo, review, another, menu), (restart, new, help_, stats)),
        )
    back = Button("Go back", Action.GO_BACK, state.can_go_back)
    return Toolbar(
        beside=((undo, restart, back), (review, another), (new, help_, menu)),
        under=((back, review, another, menu), (undo, restart, new, help_, stats)),
    )
