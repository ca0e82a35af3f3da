"""The way from a tap or a key to the presenter, past the guard against double taps."""

from textual import events

from montecarlo_core.display import Presenter
from montecarlo_core.display.double_taps import DoubleTapGuard, Tap

_CELL_WIDTH, _CELL_HEIGHT = 8, 16  # in pixels, roughly, since a terminal does not tell


class Controls:
    def __init__(self, presenter: Presenter) -> None:
        self.presenter = presenter
        self.guard = DoubleTapGuard(presenter.screen)

    def admits(self, action_id: str, event: events.Key | events.MouseEvent) -> bool:
        return self.guard.admits(action_id, _tap(event))

    def press(self, action_id: str, event: events.Key | events.MouseEvent) -> None:
        if self.admits(action_id, event):
            self.presenter.press(action_id)

    def pick(self, place: str | None, event: events.Key | events.MouseEvent) -> None:
        for admitted in self.guard.picks(place, _tap(event)):
            self.presenter.pick(admitted)


def _tap(event: events.Key | events.MouseEvent) -> Tap:
    if isinstance(event, events.Key):
        return Tap(event.time, key=event.key)
    return Tap(event.time, event.screen_x * _CELL_WIDTH, event.screen_y * _CELL_HEIGHT)
