"""The actions on a table or a page, each with what pressing it does."""

from collections.abc import Callable
from typing import Any

from montecarlo_core.display.values import Action

Handler = Callable[[], object]


class Offers:
    """An `Action` is plain data, so its handler stays here, under the action's id."""

    def __init__(self) -> None:
        self.handlers: dict[str, Handler] = {}

    def __call__(self, action_id: str, label: str, handler: Handler, **fields: Any) -> Action:
        action = Action(action_id, label, **{"word": label.lower(), **fields})
        if action.enabled:
            self.handlers[action_id] = handler
        return action
