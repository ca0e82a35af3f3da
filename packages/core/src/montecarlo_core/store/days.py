"""The days whose deal a player has won, or whose puzzle they have solved."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from montecarlo_core.games.game import Progress
from montecarlo_core.games.wording import DEAL, PUZZLE  # noqa: F401
from montecarlo_core.store.database import Statement
from montecarlo_core.store.seat import PLAYER, Seat


class Days(NamedTuple):
    """The days that were `done` in time, and those done `late`, which earn no streak."""

    done: frozenset[date]
    late: frozenset[date]


def marking_day(kind: str, progress: Progress) -> list[Statement]:
    """What marks a day as done, if the attempt has one."""
    query = f"""INSERT INTO days VALUES ({PLAYER}, :kind, :day, :late)
        ON CONFLICT (player, kind, day) DO UPDATE SET late = late AND excluded.late"""
    values = {"kind": kind, "day": progress.day, "late": progress.late}
    return [(query, values)] if progress.day else []


def days_done(seat: Seat, kind: str, late: bool = False) -> frozenset[date]:
    query = f"SELECT day FROM days WHERE player = {PLAYER} AND kind = :kind AND late = :late"
    rows = seat.read(query, kind=kind, late=late)
    return frozenset(day for (text,) in rows if (day := as_date(text)))


def as_date(text: object) -> date | None:
    """None for anything but an ISO date, since a store may have been edited."""
    with suppress(ValueError):
        return date.fromisoformat(str(text))
    return None
