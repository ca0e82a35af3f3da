"""The days whose deal a player has won, or whose puzzle they have solved."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from montecarlo_core.games.game import Progress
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


def days_of(seat: Seat, kind: str) -> Days:
    query = f"SELECT day, late FROM days WHERE player = {PLAYER} AND kind = :kind"
    lateness = {day: late for text, late in seat.read(query, kind=kind) if (day := as_date(text))}
    late = frozenset(filter(lateness.get, lateness))
    return Days(frozenset(lateness) - late, late)


def as_date(text: object) -> date | None:
    """None for anything but an ISO date, since a store may have been edited."""
    with suppress(ValueError):
        return date.fromisoformat(str(text))
    return None
