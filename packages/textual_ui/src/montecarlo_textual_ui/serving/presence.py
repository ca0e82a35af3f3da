"""Whether the player can see the table, judged by what the page says and by its silence."""

import asyncio
import time
from collections.abc import Callable
from datetime import date

# A visible page reports once a second.
_LATE_SECONDS, _GONE_SECONDS = 1.5, 3.0

Notice = dict[str, str | float | bool]


class Presence:
    """Sends the table's process an `away`, `back` or `today` notice at each change."""

    def __init__(self, notify: Callable[[Notice], None]) -> None:
        self._notify = notify
        self._is_away = self._was_hidden = False
        self._today: date | None = None
        self._last_report = 0.0
        self._alarm: asyncio.TimerHandle | None = None

    def visible(self, today: date | None) -> None:
        if today and today != self._today:
            self._today = today
            self._notify({"type": "today", "date": today.isoformat()})
        if self._is_away:
            self._notify({"type": "back", "paused": self._was_hidden})
        self._is_away = self._was_hidden = False
        self._stop_alarm()
        self._last_report = time.monotonic()
        self._alarm = asyncio.get_running_loop().call_later(_GONE_SECONDS, self.gone)

    def hidden(self) -> None:
        self._was_hidden = True
        self.gone()

    def gone(self) -> None:
        """The table is out of sight, and has been since the last report if the next is overdue."""
        silence = time.monotonic() - self._last_report if self._alarm else 0.0
        self._stop_alarm()
        if not self._is_away:
            self._is_away = True
            self._notify({"type": "away", "seconds": silence if silence > _LATE_SECONDS else 0.0})

    def _stop_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None


def read_date(text: object) -> date | None:
    """The date that a browser reports, or None if it is not a date."""
    try:
        return date.fromisoformat(str(text))
    except ValueError:
        return None
