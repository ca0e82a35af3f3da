"""Finished games, and what they add up to."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

WON, LOST, ABANDONED, WATCHED = "won", "lost", "abandoned", "watched"


@dataclass(frozen=True)
class PastGame:
    """A counted game. `result` is won, lost, abandoned, or watched (the computer played)."""

    number: int
    variant: str
    seed: int | None
    result: str
    left: int
    seconds: float
    unaided: bool
    ended: datetime
    record: str


@dataclass(frozen=True)
class Statistics:
    """Totals for one rule set. Times are in seconds, and None until there is such a win."""

    variant: str
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best: float | None = None
    best_unaided: float | None = None


def add_up(variant: str, games: Iterable[tuple[str, float, bool]]) -> Statistics:
    """Totals of (result, seconds, unaided), oldest first."""
    played = streak = best_streak = 0
    times, unaided_times = [], []
    for result, seconds, unaided in games:
        played += 1
        streak = streak + 1 if result == WON else 0
        best_streak = max(best_streak, streak)
        if result == WON:
            times.append(seconds)
            if unaided:
                unaided_times.append(seconds)
    best, best_unaided = min(times, default=None), min(unaided_times, default=None)
    return Statistics(variant, played, len(times), streak, best_streak, best, best_unaided)
