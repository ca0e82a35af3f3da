"""Keep the second half of a double tap off whatever the first half brought up."""

from collections.abc import Callable, Hashable
from math import inf
from typing import NamedTuple

from textual import events
from textual.geometry import Offset

DOUBLE_TAP_SECONDS = 0.45
_NEAR_COLUMNS, _NEAR_ROWS = 4, 2  # a finger does not land twice on exactly the same spot


class CardTarget(NamedTuple):
    place: str
    card: str
    can_pick: bool


class _Tap(NamedTuple):
    point: Offset
    target: Hashable
    time: float


class DoubleTapGuard:
    """Drops a quick second tap near the first, if the first one's target has gone.

    So Undo can be tapped quickly, but a double tap does not press the Again that replaced Turn,
    or pick the card that replaced a card. A fast player may really mean that card, though. So
    such a tap is held back, and counts after all if a tap on another card follows as quickly.
    """

    def __init__(self, target_at: Callable[[Offset], Hashable]) -> None:
        self._target_at = target_at
        self._last: _Tap | None = None
        self._held: list[events.MouseEvent] = []
        self._is_dropping = False
        self._deaf_until = -inf

    def ignore_first_moments(self) -> None:
        """A question has opened. No tap that comes this soon, anywhere, can be an answer."""
        self._deaf_until = events.Event().time + DOUBLE_TAP_SECONDS

    def admit(self, event: events.InputEvent | events.Paste) -> list[events.Event]:
        """The events to act on now: none, this one, or those held back and then this one."""
        if isinstance(event, events.Key):
            self._last, self._held = None, []
        if not isinstance(event, events.MouseEvent) or not _is_part_of_press(event):
            return [event]
        point, is_down = event.screen_offset, isinstance(event, events.MouseDown)
        held, self._held = self._held, []
        if is_down and held and event.time - held[-1].time >= DOUBLE_TAP_SECONDS:
            held = []
        if held and self._goes_on_from(held[0].screen_offset, point, is_down):
            self._last, self._is_dropping = None, False
            return [*held, event]
        if is_down:
            tap = _Tap(point, self._target_at(point), event.time)
            self._is_dropping = event.time < self._deaf_until or self._is_stray(tap)
            if not self._is_dropping:
                self._last = tap
            elif self._is_between_cards(tap):
                self._held = [event]
        elif self._is_dropping:
            self._held = [*held, event] if held else []
        elif self._last and isinstance(event, events.MouseUp):
            was_a_tap = _is_near(self._last.point, point)
            self._last = self._last._replace(time=event.time) if was_a_tap else None
        return [] if self._is_dropping else [event]

    def _goes_on_from(self, held: Offset, point: Offset, is_down: bool) -> bool:
        is_other_card = is_down and self._target_at(point) != self._target_at(held)
        return is_other_card or not _is_near(held, point)

    def _is_stray(self, tap: _Tap) -> bool:
        first = self._last
        return (
            first is not None
            and tap.time - first.time < DOUBLE_TAP_SECONDS
            and _is_aimed_alike(first, tap)
            and first.target not in (tap.target, self._target_at(first.point))
        )

    def _is_between_cards(self, tap: _Tap) -> bool:
        first = self._last and self._last.target
        return isinstance(first, CardTarget) and isinstance(tap.target, CardTarget)


def _is_part_of_press(event: events.MouseEvent) -> bool:
    is_drag = isinstance(event, events.MouseMove) and event.button != 0
    return is_drag or isinstance(event, events.MouseDown | events.MouseUp)


def _is_aimed_alike(first: _Tap, second: _Tap) -> bool:
    """A card that the first tap uncovered lies very close, so there the spot must be the same."""
    places = {tap.target.place for tap in (first, second) if isinstance(tap.target, CardTarget)}
    if len(places) < 2:
        return _is_near(first.point, second.point)
    return abs(first.point.x - second.point.x) <= 1 and first.point.y == second.point.y


def _is_near(one: Offset, other: Offset) -> bool:
    return abs(one.x - other.x) <= _NEAR_COLUMNS and abs(one.y - other.y) <= _NEAR_ROWS
