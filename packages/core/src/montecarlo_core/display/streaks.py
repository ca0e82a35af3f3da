"""A daily streak, and the calendar of its last weeks."""

from collections.abc import Collection
from datetime import date, timedelta

from montecarlo_core.display.values import Day, Row
from montecarlo_core.games.wording import counted
from montecarlo_core.store.days import days_done
from montecarlo_core.store.store import Store, parts_of

_WEEKS = 4
_ONE_DAY = timedelta(days=1)
_SPOKEN = {
    "done": "done",
    "missed": "not done",
    "today": "today, not done yet",
    "future": "to come",
}


class Streak:
    """`kind` is "deal" or "puzzle". A streak lasts until a whole day has passed without one."""

    def __init__(self, store: Store, kind: str, today: date) -> None:
        self._kind, self._today = kind, today
        self._done = days_done(parts_of(store)[0], kind)

    @property
    def has_begun(self) -> bool:
        return bool(self._done)

    @property
    def in_short(self) -> str:
        """For under a button; empty if there is no streak."""
        if not (days := self._days):
            return ""
        return f"{'Done, s' if self._today in self._done else 'S'}treak {days}"

    def row(self) -> Row:
        ends = (day for day in self._done if day + _ONE_DAY not in self._done)
        longest = max((_run_up_to(day, self._done) for day in ends), default=0)
        verb = "Win" if self._kind == "deal" else "Solve"
        text = f"Streak: {counted(self._days, 'day')}. Longest: {longest}."
        first = self._today - timedelta(days=self._today.weekday(), weeks=_WEEKS - 1)
        weeks = tuple(
            tuple(self._day(first + timedelta(days=day, weeks=week)) for day in range(7))
            for week in range(_WEEKS)
        )
        invitation = f"{verb} today's {self._kind} to begin a streak."
        return Row(f"Today's {self._kind}", text if self._done else invitation, weeks=weeks)

    @property
    def _days(self) -> int:
        return max(_run_up_to(day, self._done) for day in (self._today, self._today - _ONE_DAY))

    def _day(self, day: date) -> Day:
        if day in self._done:
            state = "done"
        else:
            state = "missed" if day < self._today else "today" if day == self._today else "future"
        return Day(str(day.day), state, f"{day:%A} {day.day} {day:%B}, {_SPOKEN[state]}")


def _run_up_to(last: date, done: Collection[date]) -> int:
    days = 0
    while last - timedelta(days=days) in done:
        days += 1
    return days
