"""Keep the second half of a double tap off whatever the first half brought up."""

from collections.abc import Hashable
from typing import NamedTuple

from textual import events
from textual.geometry import Offset

from montecarlo_textual_ui.screens.base import SessionScreen

DOUBLE_TAP_SECONDS = 0.45
_NEAR_COLUMNS, _NEAR_ROWS = 3, 1  # a finger does not land twice on the same spot


class _Tap(NamedTuple):
    point: Offset
    target: Hashable
    time: float


class DoubleTapGuard:
    """A quick tap in the same place is dropped if something else now lies there.

    So Undo can be tapped quickly, and so can cards, which all count as one target.
    """

    def __init__(self) -> None:
        self._last: _Tap | None = None
        self._is_dropping = False

    def swallows(self, event: events.Event, screen: SessionScreen) -> bool:
        if isinstance(event, events.MouseDown):
            tap = _Tap(event.screen_offset, screen.target_at(event.screen_offset), event.time)
            self._is_dropping = self._last is not None and _is_stray(self._last, tap)
            if not self._is_dropping:
                self._last = tap
        elif not isinstance(event, events.MouseUp):
            return False
        elif self._last and not self._is_dropping:
            self._last = self._last._replace(point=event.screen_offset, time=event.time)
        return self._is_dropping


def _is_stray(first: _Tap, second: _Tap) -> bool:
    x, y = second.point - first.point
    is_near = abs(x) <= _NEAR_COLUMNS and abs(y) <= _NEAR_ROWS
    is_soon = second.time - first.time < DOUBLE_TAP_SECONDS
    return is_near and is_soon and second.target != first.target
