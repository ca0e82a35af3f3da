"""The days whose deal a player has won, or whose puzzle they have solved."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from montecarlo_core.games.wording import DEAL, PUZZLE  # noqa: F401
from montecarlo_core.store.database import Statement
from montecarlo_core.store.seat import PLAYER, Seat


class Days(NamedTuple):
    """The days that were `done` in time, and those done `late`, which earn no streak."""

    done: frozenset[date]
    late: frozenset[date]


def marking_day(kind: str, day: str | None) -> list[Statement]:
    """What marks a day as done. `day` is an ISO date, or None for what was not a daily one."""
    query = f"INSERT OR IGNORE INTO days VALUES ({PLAYER}, :kind, :day)"
    return [(query, {"kind": kind, "day": day})] if day else []


def days_done(seat: Seat, kind: str) -> set[date]:
    rows = seat.read(f"SELECT day FROM days WHERE player = {PLAYER} AND kind = :kind", kind=kind)
    return {day for (text,) in rows if (day := as_date(text))}


def as_date(text: object) -> date | None:
    """None for anything but an ISO date, since a store may have been edited."""
    with suppress(ValueError):
        return date.fromisoformat(str(text))
    return None
