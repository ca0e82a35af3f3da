"""Which action a key stands for, and how a button names its key."""

from collections.abc import Iterable

from textual import events
from textual.geometry import Offset

from montecarlo_core.display import Action

ARROWS = {"up": Offset(0, -1), "down": Offset(0, 1), "left": Offset(-1, 0), "right": Offset(1, 0)}

# The letters of a Russian keyboard, and the Latin ones on the same keys.
_LATIN = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")
_SIGNS = {"question_mark": "?", "enter": "Enter", "escape": "Esc", "left": "←", "right": "→"}


def key_of(action: Action) -> str:
    """The key that a button shows, if it has one with a short name."""
    short = (_SIGNS.get(key, key) for key in action.keys if len(key) == 1 or key in _SIGNS)
    return next(short, "")


def usual_name(key: str) -> str:
    """Neither Caps Lock nor a Russian keyboard changes what a key does."""
    return key.lower().translate(_LATIN)


def action_for(event: events.Key, actions: Iterable[Action]) -> Action | None:
    return next((each for each in actions if event.key in each.keys), None)
