"""All that a player can do at the table, and which of it gets a button in each state."""

from dataclasses import replace
from functools import partial

from montecarlo_core.common.phrases import Phrase, joined
from montecarlo_core.display.cards import legal_moves
from montecarlo_core.display.future import puzzle_dead_end, show_me_action
from montecarlo_core.display.navigator import CANCEL, Navigator
from montecarlo_core.display.offers import Handler, Offers
from montecarlo_core.display.replay import STOP
from montecarlo_core.display.sharing import command_of, share_text
from montecarlo_core.display.values import Action, Highlight, Priority
from montecarlo_core.notation.naming import deal_label
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.session.state import Mode, SessionState

REVIEW = Phrase.in_context("button and title: judge a game's moves", "Review")
PUZZLES, SAVED_GAMES, SETTINGS = Phrase("Puzzles"), Phrase("Saved games"), Phrase("Settings")
MENU, NEXT_PUZZLE = Phrase("Menu"), Phrase("Next puzzle")
_SHARE = Phrase.in_context("button", "Share")

# The buttons' ids in reading order. One in brackets shows only if there is room. Of ids with
# slashes between them, the first that exists gets the button, but Cancel only during a wait.
_BUTTONS = {
    "playing": "undo (redo) cancel/finish/hint (preview) (watch) (pause) (statistics) "
    "new help menu",
    "won": "undo (restart) review share cancel/another (new) (help) (statistics) menu",
    "lost": "(undo) (restart) review mistake/go-back (go-back) share cancel/another "
    "(new) (help) menu",
    "puzzle playing": "futures/undo (restart) cancel/finish/hint (preview) (watch) skip leave "
    "(puzzles) (help) menu",
    "puzzle won": "(restart) leave share cancel/another (puzzles) (help) menu",
    "puzzle lost": "undo (restart) leave cancel/another (puzzles) (help) menu",
    "paused": "resume",
    "watching": "stop",
    "previewing": "confirm cancel",
}
# An action's icon has the name of its id, except for these.
_ICONS = {
    "another": "next",
    "accept": "confirm",
    "cancel": "close",
    "deal": "",
    "go-back": "previous",
    "leave": "previous",
    "mistake": "puzzle",
    "puzzles": "puzzle",
    "quit": "close",
    "resume": "play",
    "skip": "jump",
    "watch": "play",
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
        keys, icon = (*keys, "enter", "space"), _ICONS.get(action_id, action_id)
        actions[action_id] = offer(action_id, label, handler, keys=keys, primary=True, icon=icon)

    if is_paused(navigator, state):
        situation = "paused"
        add("resume", Phrase.in_context("button", "Resume"), session.cancel, "escape", "p")
        del actions["cancel"]
        actions.pop("pause", None)
    elif state.mode in (Mode.WATCHING, Mode.FINISHING):
        situation = "watching"
        add("stop", STOP, session.cancel, "escape")
        del actions["cancel"]
    elif state.mode is Mode.PREVIEWING:
        situation = "previewing"
        add("confirm", Phrase("Play it"), session.confirm)
    else:
        situation = f"puzzle {state.status}" if state.puzzle else state.status
    places = _BUTTONS[situation]
    if not (state.thinking or state.dealing):
        places = places.replace("cancel/", "")
    buttons = []
    for place in places.split():
        if name := next((each for each in place.strip("()").split("/") if each in actions), None):
            priority = Priority.EXTRA if place.startswith("(") else Priority.MAIN
            buttons.append(replace(actions.pop(name), priority=priority))
    return (*buttons, *(action for action in actions.values() if action.keys))


def commands(navigator: Navigator, state: SessionState, offer: Offers) -> dict[str, Action]:
    """Every command by its id. The buttons, the Menu and the help on keys are taken from these."""
    session, is_playing = navigator.session, state.status is Status.PLAYING
    is_lost = state.status is Status.LOST and not state.puzzle
    primary = {"finish", "review" if is_lost else "another"}
    found: dict[str, Action] = {}

    def add(action_id: str, label: str, keys: str, handler: Handler, enabled: bool = True) -> None:
        found[action_id] = offer(
            action_id,
            label,
            handler,
            keys=tuple(keys.split()),
            enabled=enabled,
            priority=Priority.KEY_ONLY,
            primary=action_id in primary or (action_id == "preview" and state.previews_moves),
            icon=_ICONS.get(action_id, action_id),
        )

    def add_page(name: str, label: str, keys: str, enabled: bool = True) -> None:
        add(name, label, keys, partial(navigator.open_named, name), enabled)

    can_deal = Move() in legal_moves(state.rules, state.position)
    add("deal", deal_label(state.rules, state.position), "d", session.deal, can_deal)
    if state.hint == Move():
        found["deal"] = replace(found["deal"], marks=(Highlight.HINTED,))
    add("cancel", CANCEL, "escape", session.cancel)
    add("undo", Phrase("Undo"), "u ctrl+z backspace", session.undo, bool(state.moves))
    add("redo", Phrase("Redo"), "r ctrl+y", session.redo, state.can_redo)
    add("hint", Phrase.in_context("button", "Hint"), "h", session.hint, is_playing)
    add("accept", Phrase("Play the hint"), "a", session.accept_hint, is_playing)
    add("preview", Phrase.in_context("button", "Preview"), "v", session.preview, is_playing)
    add("watch", Phrase("Watch"), "w", session.watch, is_playing)
    add("restart", Phrase.in_context("button", "Restart"), "", session.restart)
    if state.can_finish:
        add(
            "finish", Phrase.in_context("button that plays the rest", "Finish"), "f", session.finish
        )
    if text := share_text(state):
        text = joined("\n", [text, command_of(state)])
        add("share", _SHARE, "c", partial(navigator.tell, _SHARE, text))
    if state.puzzle:
        # Translators: the button that leaves a puzzle, for the game that was being played.
        add("leave", Phrase("My game"), "g", session.leave_puzzle)
        if state.refusal:
            future = partial(puzzle_dead_end, navigator, state, state.refusal)
            found["futures"] = show_me_action(navigator, offer, future, "e")
        if is_playing:
            add("skip", Phrase.in_context("button", "Skip"), "k", session.puzzle)
        else:
            add("another", NEXT_PUZZLE, "enter", session.puzzle)
    else:
        can_go_back = state.can_go_back and state.status is not Status.WON
        # Translators: the button that undoes to the last position that could be won.
        add("go-back", Phrase("Go back"), "b", session.go_back, can_go_back)
        add("pause", Phrase.in_context("button", "Pause"), "p", session.pause, is_playing)
        add_page("review", REVIEW, "e", bool(state.moves) and not is_playing)
        if not is_playing:
            add("another", Phrase("Play another"), "enter", session.new_game)
        if is_lost and state.kept_as_puzzle:
            # Translators: the button that sets the ending of a lost game as a puzzle.
            add("mistake", Phrase("As a puzzle"), "x", session.open_mistake)
    add_page("puzzles", PUZZLES, "z")
    add_page("new", Phrase.in_context("button for a new game", "New"), "n")
    add_page("saved", SAVED_GAMES, "")
    add_page("statistics", Phrase.in_context("button, short for Statistics", "Stats"), "s")
    add_page("settings", SETTINGS, "o")
    add_page("menu", MENU, "m")
    add_page("help", Phrase("Help"), "question_mark f1")
    if navigator.front_end.is_local:
        add("quit", Phrase("Quit"), "q", session.quit)
    return found
