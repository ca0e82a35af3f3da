"""The rule that keeps the second half of a double tap off whatever the first half brought up.

Undo can be tapped as quickly as one likes, since it stays what it is. But a second tap does not
press the Again that has just replaced Turn, or pick the card that has just replaced a card.
"""

from dataclasses import dataclass
from math import dist, inf
from typing import NamedTuple

from montecarlo_core.display.values import Priority, Screen

DOUBLE_TAP_SECONDS = 0.5
# The table's buttons can spend a pass or deal anew, and a held key may first repeat after 0.66 s.
TABLE_BUTTON_SECONDS = 0.7
# A finger does not land twice on the same point. But a card that a tap uncovers lies very close.
_REACH, _REACH_BETWEEN_CARDS = 48, 12


@dataclass(frozen=True)
class Tap:
    """When a finger was lifted, in seconds, and where, in CSS pixels. Or else a `key`'s name."""

    time: float
    x: float = 0.0
    y: float = 0.0
    key: str = ""


class _Target(NamedTuple):
    """What a tap means. `within` is a page's id, or "card" or "button" on the table."""

    within: str
    id: str | None
    shows: object = None


class _Hit(NamedTuple):
    tap: Tap
    target: _Target
    screen: Screen


class DoubleTapGuard:
    """A front end asks this before it presses or picks, and tells it of each screen `shown`."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._last: _Hit | None = None
        self._ignored: _Hit | None = None
        self._asked_at = -inf

    def shown(self, screen: Screen, time: float) -> None:
        """`time` is on the same clock as the taps."""
        if screen.page and screen.page.is_question and screen.page != self._screen.page:
            self._asked_at = time
        self._screen = screen

    def admits(self, action_id: str, tap: Tap) -> bool:
        """Whether to press a button that was tapped, or whose key was typed."""
        return self._admits(_Hit(tap, _button(self._screen, action_id), self._screen))

    def picks(self, spot_id: str | None, tap: Tap) -> list[str | None]:
        """The places to pick now: none, this one, or one that was ignored and then this one."""
        hit, ignored = _Hit(tap, _place(self._screen, spot_id), self._screen), self._ignored
        if self._last and ignored and _is_a_run_of_cards(self._last, ignored, hit):
            self._last, self._ignored = hit, None
            return [ignored.target.id, spot_id]
        return [spot_id] if self._admits(hit) else []

    def _admits(self, hit: _Hit) -> bool:
        if hit.tap.key != "escape" and (self._is_early_answer(hit) or self._is_stray(hit)):
            self._ignored = hit
            return False
        self._last, self._ignored = hit, None
        return True

    def _is_early_answer(self, hit: _Hit) -> bool:
        return _asks(hit.screen) and hit.tap.time - self._asked_at < DOUBLE_TAP_SECONDS

    def _is_stray(self, hit: _Hit) -> bool:
        first, within = self._last, hit.target.within
        if not first or hit.target == first.target or not _is_aimed_alike(first, hit):
            return False
        if hit.tap.key and within != "button" and not _asks(hit.screen):
            return False  # keys may hurry over cards and through pages
        is_long = within == "button" or hit.tap.key
        until = first.tap.time + (TABLE_BUTTON_SECONDS if is_long else DOUBLE_TAP_SECONDS)
        if self._ignored and within != "card":  # a held key or a drumming finger has to stop first
            until = max(until, self._ignored.tap.time + DOUBLE_TAP_SECONDS)
        return hit.tap.time < until and _is_new(hit, first.screen)


def _is_a_run_of_cards(first: _Hit, ignored: _Hit, hit: _Hit) -> bool:
    """A quick player did mean the card that was ignored, if another card follows as quickly."""
    return (
        all(each.target.within == "card" and each.target.shows for each in (first, ignored, hit))
        and ignored.target.id != hit.target.id
        and hit.tap.time - ignored.tap.time < DOUBLE_TAP_SECONDS
    )


def _is_aimed_alike(first: _Hit, second: _Hit) -> bool:
    one, other = first.tap, second.tap
    if one.key or other.key:
        return one.key == other.key
    are_cards = first.target.within == second.target.within == "card"
    reach = _REACH_BETWEEN_CARDS if are_cards else _REACH
    return first.target.id == second.target.id or dist((one.x, one.y), (other.x, other.y)) <= reach


def _is_new(hit: _Hit, before: Screen) -> bool:
    """Whether the target was not there before, or is a button that may have moved."""
    target = hit.target
    if target.within == "card":
        return bool(before.page) or target != _place(before, target.id)
    return target != _button(before, target.id) or _toolbar(hit.screen) != _toolbar(before)


def _button(screen: Screen, action_id: str | None) -> _Target:
    if screen.page:
        return _Target(f"page {screen.page.id}", action_id)
    labels = {action.id: action.label for action in screen.table.actions}
    return _Target("button", action_id, labels.get(action_id or ""))


def _place(screen: Screen, spot_id: str | None) -> _Target:
    table, cards = screen.table, screen.table.cards
    spots = (*cards.places, cards.stock, cards.waste)
    spot = next((each for each in spots if each and each.id == spot_id), None)
    if spot and spot is cards.stock and table.deal and not spot.card:
        return _button(screen, table.deal.id)
    return _Target("card", spot_id, spot and spot.card and (spot.card, spot.free))


def _toolbar(screen: Screen) -> list[str]:
    return [each.id for each in screen.table.actions if each.priority is not Priority.KEY_ONLY]


def _asks(screen: Screen) -> bool:
    return bool(screen.page and screen.page.is_question)
