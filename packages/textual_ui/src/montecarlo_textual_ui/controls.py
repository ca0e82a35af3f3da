"""The way from a tap or a key to the presenter, past the guard against double taps."""

from collections.abc import Callable

from textual import events

from montecarlo_core.display import DoubleTapGuard, Presenter, Tap

_CELL_WIDTH, _CELL_HEIGHT = 8, 16  # in pixels, roughly, since a terminal does not tell


class Controls:
    def __init__(self, presenter: Presenter, copy: Callable[[str], None]) -> None:
        self.presenter, self._copy = presenter, copy
        self.guard = DoubleTapGuard(presenter.screen)

    def admits(self, action_id: str, event: events.Key | events.MouseEvent) -> bool:
        return self.guard.admits(action_id, _tap(event))

    def press(self, action_id: str, event: events.Key | events.MouseEvent, text: str = "") -> None:
        if not self.admits(action_id, event):
            return
        self.presenter.press(action_id, text)
        if action_id == "share" and (page := self.presenter.screen.page):
            self._copy(page.rows[0].text)  # the page shows it, since not every terminal can copy

    def pick(self, place: str | None, event: events.Key | events.MouseEvent) -> None:
        for admitted in self.guard.picks(place, _tap(event)):
            self.presenter.pick(admitted)


def _tap(event: events.Key | events.MouseEvent) -> Tap:
    if isinstance(event, events.Key):
        return Tap(event.time, key=event.key)
    return Tap(event.time, event.screen_x * _CELL_WIDTH, event.screen_y * _CELL_HEIGHT)
