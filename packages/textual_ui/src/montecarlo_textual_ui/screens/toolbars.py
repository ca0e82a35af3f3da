"""Which buttons show in each state of the table, and the keys that do the same."""

from montecarlo_core import Game, Status
from montecarlo_textual_ui.drawing.scene import Key, Toolbar

KEYS = {
    "u": "undo",
    "ctrl+z": "undo",
    "backspace": "undo",
    "r": "redo",
    "ctrl+y": "redo",
    "h": "hint",
    "d": "deal",
    "v": "preview",
    "w": "watch",
    "b": "go_back",
    "p": "pause",
    "n": "new",
    "s": "statistics",
    "o": "settings",
    "m": "menu",
    "question_mark": "help",
    "f1": "help",
    "q": "quit",
    "escape": "cancel",
}


def only(*keys: Key) -> Toolbar:
    return Toolbar(tuple((key,) for key in keys), (keys,))


PAUSED = only(Key("Resume", "pause", primary=True))
WATCHING = only(Key("Stop", "cancel", primary=True))
PREVIEWING = only(Key("Play it", "commit", primary=True), Key("Cancel", "cancel"))


def for_game(game: Game, previews: bool, can_go_back: bool) -> Toolbar:
    undo, new = Key("Undo", "undo", bool(game.moves)), Key("New", "new")
    help_, menu, stats = Key("Help", "help"), Key("Menu", "menu"), Key("Stats", "statistics")
    if game.status is Status.PLAYING:
        hint, redo = Key("Hint", "hint"), Key("Redo", "redo", game.can_redo)
        extras = Key("Preview", "preview", primary=previews), Key("Watch", "watch")
        pause = Key("Pause", "pause")
        return Toolbar(
            beside=((undo, redo, hint), (*extras, pause), (new, help_, menu)),
            under=((undo, hint, new, help_, menu), (redo, *extras, pause, stats)),
        )
    another, restart = Key("Play another", "another", primary=True), Key("Restart", "restart")
    if game.status is Status.WON:
        return Toolbar(
            beside=((undo, restart, stats), (another,), (new, help_, menu)),
            under=((undo, another, menu), (restart, new, help_, stats)),
        )
    back = Key("Go back", "go_back", can_go_back)
    return Toolbar(
        beside=((undo, restart, back), (another,), (new, help_, menu)),
        under=((undo, back, another, menu), (restart, new, help_, stats)),
    )
