"""A daily streak, and the calendar of its last weeks."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from montecarlo_core.common.phrases import Phrase, joined
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import Day, Row
from montecarlo_core.games.wording import DEAL, WEEKDAYS, daily_name, date_name
from montecarlo_core.store.store import Store

_WEEKS = 4
_ONE_DAY = timedelta(days=1)
_SPOKEN = {
    "done": Phrase.in_context("a day's deal or puzzle", "done"),
    "late": Phrase.in_context("a day's deal or puzzle", "done later"),
    "missed": Phrase.in_context("a day's deal or puzzle", "not done"),
    "today": Phrase.in_context("a day's deal or puzzle", "today, not done yet"),
    "future": Phrase.in_context("a day's deal or puzzle", "to come"),
}


class Streak:
    """`kind` is DEAL or PUZZLE. A streak lasts until a whole day has passed without one."""

    def __init__(self, store: Store, kind: str, today: date) -> None:
        self._kind, self._today = kind, today
        self._done, self._late = store.days(kind)
        self._days = max(self._run_up_to(today), self._run_up_to(today - _ONE_DAY))
        self.title = daily_name(kind, today, today)
        self.has_begun = bool(self._done)

    @property
    def in_short(self) -> str:
        """For under a button; empty if there is no streak."""
        if self._today in self._done:
            return Phrase("Done, streak {days}", days=self._days)
        return Phrase("Streak {days}", days=self._days) if self._days else ""

    @property
    def in_full(self) -> str:
        if not self.has_begun and self._kind == DEAL:
            return Phrase("Win today's deal to begin a streak.")
        if not self.has_begun:
            return Phrase("Solve today's puzzle to begin a streak.")
        ends = (day for day in self._done if day + _ONE_DAY not in self._done)
        return Phrase.counted(
            "Streak: {count} day. Longest: {longest}.",
            "Streak: {count} days. Longest: {longest}.",
            count=self._days,
            longest=max(map(self._run_up_to, ends)),
        )

    def calendar(self, offer: Offers, open_day: Callable[[date], object]) -> Row:
        def cell(day: date) -> Day:
            state = self._state_of(day)
            name = joined(", ", [WEEKDAYS[day.weekday()], date_name(day), _SPOKEN[state]])
            if state == "future":
                return Day(str(day.day), state, name)
            action = offer(f"day-{day}", name, partial(open_day, day))
            return Day(str(day.day), state, name, action.id)

        first = self._today - timedelta(days=self._today.weekday(), weeks=_WEEKS - 1)
        weeks = tuple(
            tuple(cell(first + timedelta(days=day, weeks=week)) for day in range(7))
            for week in range(_WEEKS)
        )
        past = Phrase("Pick a past day to play it. That earns no streak.")
        return Row(self.title, joined("\n", [self.in_full, past]), weekdays=WEEKDAYS, weeks=weeks)

    def _state_of(self, day: date) -> str:
        if day in self._done:
            return "done"
        if day in self._late:
            return "late"
        return "missed" if day < self._today else "today" if day == self._today else "future"

    def _run_up_to(self, last: date) -> int:
        days = 0
        while last - timedelta(days=days) in self._done:
            days += 1
        return days
