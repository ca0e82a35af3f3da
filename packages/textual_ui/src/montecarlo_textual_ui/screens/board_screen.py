"""A screen that is one board."""

from collections.abc import Hashable

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset

from montecarlo_core import Session
from montecarlo_textual_ui.drawing.scene import Action, Scene
from montecarlo_textual_ui.screens.base import SessionScreen
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.board import Board


class BoardScreen(SessionScreen):
    """Turns a press and its release into a button's action, or a gesture on the cards."""

    def __init__(self, session: Session, surroundings: Surroundings, scene: Scene) -> None:
        super().__init__(session, surroundings)
        self.board = Board(scene, surroundings.appearance(session.state.settings))

    def compose(self) -> ComposeResult:
        yield self.board

    def take_input(self, event: events.Event) -> bool:
        if not isinstance(event, events.MouseEvent):
            return False
        gesture = self.board.follow(event)
        if gesture and self.board.arrangement:
            if gesture.action is None:
                self.touch(gesture.down, gesture.up)
            elif gesture.action is self.board.action_at(gesture.up):
                self.perform(gesture.action)
        return True

    def target_at(self, point: Offset) -> Hashable:
        action = self.board.action_at(point)
        return self, None if action is Action.DEAL else action

    def perform(self, action: Action) -> None:
        """Do what a key that is bound to the action does."""
        if method := getattr(self, f"action_{action}", None):
            method()

    def touch(self, down: Offset, up: Offset) -> None:
        """A press that was on no button has ended."""
