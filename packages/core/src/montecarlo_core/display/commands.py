"""All that a player can do at the table, and which of it gets a button in each state."""

from dataclasses import replace
from functools import partial

from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Handler, Offers
from montecarlo_core.display.values import Action, Highlight, Priority
from montecarlo_core.notation.naming import deal_label
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.session.state import Mode, SessionState

# The buttons' ids in reading order. One in brackets shows only if there is room.
_BUTTONS = {
    "playing": "undo (redo) hint (preview) (watch) (pause) (statistics) new help menu",
    "won": "undo (restart) review another (new) (help) (statistics) menu",
    "lost": "(undo) (restart) go-back review another (new) (help) (statistics) menu",
    "puzzle playing": "undo (restart) hint (preview) (watch) skip leave (puzzles) (help) menu",
    "puzzle won": "(restart) leave another (puzzles) (help) menu",
    "puzzle lost": "undo (restart) leave another (puzzles) (help) menu",
    "paused": "resume",
    "watching": "stop",
    "previewing": "confirm cancel",
}


def is_paused(navigator: Navigator, state: SessionState) -> bool:
    """A game that waits with nothing over it is out of its player's sight."""
    is_covered = bool(navigator.layers or state.question)
    return state.mode is Mode.PAUSED or (state.mode is Mode.WAITING and not is_covered)


def table_actions(navigator: Navigator, state: SessionState, offer: Offers) -> tuple[Action, ...]:
    """The buttons in the order to show them, and then the actions that have only a key."""
    actions = commands(navigator, state, offer)
    session = navigator.session

    def add(action_id: str, label: str, handler: Handler, *keys: str) -> None:
        keys += ("enter", "space")
        actions[action_id] = offer(action_id, label, handler, keys=keys, primary=True)

    if is_paused(navigator, state):
        situation = "paused"
        add("resume", "Resume", session.cancel, "escape", "p")
        del actions["cancel"]
        actions.pop("pause", None)
    elif state.mode is Mode.WATCHING:
        situation = "watching"
        add("stop", "Stop", session.cancel, "escape")
        del actions["cancel"]
    elif state.mode is Mode.PREVIEWING:
        situation = "previewing"
        add("confirm", "Play it", session.confirm)
    else:
        situation = "puzzle " * bool(navigator.hand.attempt.puzzle) + state.status
    buttons = [
        replace(
            actions.pop(word.strip("()")),
            priority=Priority.EXTRA if word.startswith("(") else Priority.MAIN,
        )
        for word in _BUTTONS[situation].split()
    ]
    return (*buttons, *(action for action in actions.values() if action.keys))


def commands(navigator: Navigator, state: SessionState, offer: Offers) -> dict[str, Action]:
    """Every command by its id. The buttons, the Menu and the help on keys are taken from these."""
    session, is_playing = navigator.session, state.status is Status.PLAYING
    found: dict[str, Action] = {}

    def add(action_id: str, label: str, keys: str, handler: Handler, enabled: bool = True) -> None:
        found[action_id] = offer(
            action_id,
            label,
            handler,
            keys=tuple(keys.split()),
            enabled=enabled,
            priority=Priority.KEY_ONLY,
            primary=action_id == "another" or (action_id == "preview" and state.previews_moves),
        )

    def add_page(name: str, label: str, keys: str, enabled: bool = True) -> None:
        add(name, label, keys, partial(navigator.open_named, name), enabled)

    can_deal = Move() in state.rules.moves(state.position)
    add("deal", deal_label(state.rules, state.position), "d", session.deal, can_deal)
    if state.hint == Move():
        found["deal"] = replace(found["deal"], marks=(Highlight.HINTED,))
    add("cancel", "Cancel", "escape", session.cancel)
    add("undo", "Undo", "u ctrl+z backspace", session.undo, bool(state.moves))
    add("redo", "Redo", "r ctrl+y", session.redo, state.can_redo)
    add("hint", "Hint", "h", session.hint, is_playing)
    add("preview", "Preview", "v", session.preview, is_playing)
    add("watch", "Watch", "w", session.watch, is_playing)
    can_go_back = state.can_go_back and state.status is not Status.WON
    add("go-back", "Go back", "b", session.go_back, can_go_back)
    add("pause", "Pause", "p", session.pause, is_playing)
    add("restart", "Restart", "", session.restart)
    if navigator.hand.attempt.puzzle:
        del found["go-back"], found["pause"]
        add("leave", "My game", "g", session.leave_puzzle)
        if is_playing:
            add("skip", "Skip", "k", session.puzzle)
        else:
            add("another", "Next puzzle", "enter", session.puzzle)
    else:
        add_page("review", "Review", "e", bool(state.moves) and not is_playing)
        if not is_playing:
            add("another", "Play another", "enter", session.new_game)
    add_page("puzzles", "Puzzles", "z")
    add_page("new", "New", "n")
    add_page("saved", "Saved games", "")
    add_page("statistics", "Stats", "s")
    add_page("settings", "Settings", "o")
    add_page("menu", "Menu", "m")
    add_page("help", "Help", "question_mark f1")
    if navigator.is_local:
        add("quit", "Quit", "q", session.quit)
    return found
