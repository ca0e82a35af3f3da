"""What the table, the review and the dialogs have in common."""

from collections.abc import Hashable

from textual import events
from textual.binding import Binding
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import AwaitMount

from montecarlo_core import Session, SessionState
from montecarlo_textual_ui.surroundings import Surroundings


def bind(keys: str, action: str) -> Binding:
    """Only priority bindings run at once, in order with taps. Caps Lock changes nothing."""
    capitals = [key.upper() for key in keys.split(",") if len(key) == 1]
    return Binding(",".join([keys, *capitals]), action, priority=True)


class SessionScreen(Screen[None]):
    """A screen that acts on input at once, and is shown the session's state afterwards."""

    def __init__(self, session: Session, surroundings: Surroundings) -> None:
        super().__init__()
        self.session, self.surroundings = session, surroundings
        self._opening: AwaitMount | None = None

    @property
    def is_on_top(self) -> bool:
        return self.app.screen_stack[-1:] == [self]

    def take_input(self, event: events.Event) -> bool:
        """Whether the event is used up. If not, it goes on to the bindings and the widgets."""
        return False

    def target_at(self, point: Offset) -> Hashable:
        """What a tap here would hit. Equal for taps that may follow one another quickly."""
        return self

    def show(self, state: SessionState) -> None:
        """The session may have changed."""

    def open(self, screen: "SessionScreen") -> None:
        """Put another screen over the table, whose clock stops meanwhile."""
        self.session.step_away()
        screen._opening = self.app.push_screen(screen)

    async def wait_until_open(self) -> None:
        if self._opening:
            opening, self._opening = self._opening, None
            await opening

    def close_all(self) -> None:
        """Return to the table, from under however many screens."""
        app = self.app
        while len(app.screen_stack) > 1:
            app.pop_screen()
        self.session.come_back()

    def action_close(self) -> None:
        app = self.app
        app.pop_screen()
        if len(app.screen_stack) == 1:
            self.session.come_back()
