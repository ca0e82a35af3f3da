"""The one screen that shows cards: of a game, a puzzle, a replay or a review."""

from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, Offset
from textual.screen import Screen

from montecarlo_core.display import Action, Table
from montecarlo_textual_ui.board import Board, Gesture
from montecarlo_textual_ui.controls import Controls
from montecarlo_textual_ui.drawing.arrangement import WASTE
from montecarlo_textual_ui.drawing.cursor import step
from montecarlo_textual_ui.drawing.painter import arrange
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.scene import Scene
from montecarlo_textual_ui.keys import ARROWS, action_for


class TableScreen(Screen[None]):
    """Turns taps and keys into calls on the presenter, and draws the table that it is given."""

    def __init__(self, controls: Controls, table: Table, appearance: Appearance) -> None:
        super().__init__()
        self._controls, self._scene = controls, Scene(table)
        self.board = Board(self._scene, appearance)
        self._cursor = table.cards.places[0].id
        self._shows_cursor = False
        self._motions_seen = table.motion.number if table.motion else 0

    def compose(self) -> ComposeResult:
        yield self.board

    def show(self, table: Table, appearance: Appearance, with_motion: bool) -> None:
        motion = table.motion if table.motion and table.motion.number > self._motions_seen else None
        self._motions_seen = motion.number if motion else self._motions_seen
        self._scene = Scene(table)
        if self._cursor not in self._scene.pickable:
            self._move_cursor()
        if self._shows_cursor and self._cursor in self._scene.pickable:
            self._scene = replace(self._scene, cursor=self._cursor)
        self.board.show(self._scene, appearance, motion if with_motion else None)

    def chosen_point(self) -> Offset | None:
        """Where the terminal's own cursor belongs: on the label of the chosen card.

        In a replay or a review nothing can be chosen, so it goes to a card of the move in sight.
        """
        marked = (place for place, spot in self._scene.spots.items() if spot.marks)
        can_choose = self._scene.table.takes_picks
        return self.board.label_at(self._cursor if can_choose else next(marked, self._cursor))

    def take_input(self, event: events.Event) -> bool:
        """Returns whether the event is used up. If not, it goes on to Textual."""
        if isinstance(event, events.Key):
            return self._take_key(event)
        if isinstance(event, events.MouseEvent) and (gesture := self.board.follow(event)):
            self._take_gesture(gesture, event)
        return True

    def _take_key(self, event: events.Key) -> bool:
        controls, table = self._controls, self._scene.table
        if not self.board.arrangement and event.key not in ("q", "escape"):
            return False  # the window is too small for the cards, so a move would be made blindly
        if action := action_for(event, (*table.actions, *table.today)):
            controls.press(action.id, event)
        elif event.key in ARROWS:
            self._shows_cursor = True
            self._move_cursor(ARROWS[event.key])
        elif event.key in ("enter", "space"):
            self._shows_cursor = table.takes_picks
            controls.pick(self._cursor, event)
        else:
            return False
        return True

    def _take_gesture(self, gesture: Gesture, event: events.MouseEvent) -> None:
        if not self.board.arrangement:
            return
        controls, table = self._controls, self._scene.table
        start, end = gesture.target, self.board.target_at(gesture.up)
        self._shows_cursor = False
        if isinstance(start, Action):
            is_on_it = isinstance(end, Action) and end.id == start.id
            if is_on_it or (start == table.deal and end == WASTE):
                controls.press(start.id, event)
        elif start and start != end:
            controls.presenter.drag(start, end if isinstance(end, str) else None)
        elif (index := self.board.chart_move_at(gesture.up)) is not None:
            controls.presenter.go_to(index)
        else:
            self._cursor = start or self._cursor
            controls.pick(start, event)

    def _move_cursor(self, arrow: Offset = NULL_OFFSET) -> None:
        """With no arrow, the cursor only leaves a place that has no card to pick."""
        if arrangement := arrange(self._scene, self.app.size):
            self._cursor = step(arrangement, self._scene.pickable, self._cursor, arrow)
