"""Which action a key stands for."""

from collections.abc import Iterable

from textual import events
from textual.geometry import Offset

from montecarlo_core.display import Action

ARROWS = {"up": Offset(0, -1), "down": Offset(0, 1), "left": Offset(-1, 0), "right": Offset(1, 0)}


def action_for(event: events.Key, actions: Iterable[Action]) -> Action | None:
    """Letters are compared in lower case, so that Caps Lock changes nothing."""
    return next((each for each in actions if event.key.lower() in each.keys), None)
