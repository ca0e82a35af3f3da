"""Which buttons show in each state of the table."""

from montecarlo_core import Mode, SessionState, Status
from montecarlo_textual_ui.drawing.scene import Action, Key, Toolbar


def _only(*keys: Key) -> Toolbar:
    return Toolbar(tuple((key,) for key in keys), (keys,))


PAUSED = _only(Key("Resume", Action.CANCEL, primary=True))
_BY_MODE = {
    Mode.WATCHING: _only(Key("Stop", Action.CANCEL, primary=True)),
    Mode.PREVIEWING: _only(
        Key("Play it", Action.CONFIRM, primary=True), Key("Cancel", Action.CANCEL)
    ),
}


def for_state(state: SessionState) -> Toolbar:
    if state.mode in _BY_MODE:
        return _BY_MODE[state.mode]
    undo, new = Key("Undo", Action.UNDO, bool(state.moves)), Key("New", Action.NEW)
    help_, menu = Key("Help", Action.HELP), Key("Menu", Action.MENU)
    stats = Key("Stats", Action.STATISTICS)
    if state.status is Status.PLAYING:
        hint, redo = Key("Hint", Action.HINT), Key("Redo", Action.REDO, state.can_redo)
        preview = Key("Preview", Action.PREVIEW, primary=state.previews_moves)
        extras = preview, Key("Watch", Action.WATCH), Key("Pause", Action.PAUSE)
        return Toolbar(
            beside=((undo, redo, hint), extras, (new, help_, menu)),
            under=((undo, hint, new, help_, menu), (redo, *extras, stats)),
        )
    another = Key("Play another", Action.ANOTHER, primary=True)
    restart = Key("Restart", Action.RESTART)
    review = Key("Review", Action.REVIEW, bool(state.moves))
    if state.status is Status.WON:
        return Toolbar(
            beside=((undo, restart, stats), (review, another), (new, help_, menu)),
            under=((undo, review, another, menu), (restart, new, help_, stats)),
        )
    back = Key("Go back", Action.GO_BACK, state.can_go_back)
    return Toolbar(
        beside=((undo, restart, back), (review, another), (new, help_, menu)),
        under=((back, review, another, menu), (undo, restart, new, help_, stats)),
    )
