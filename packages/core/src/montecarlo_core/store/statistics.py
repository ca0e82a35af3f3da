"""Finished games, and what they add up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from montecarlo_core.common.listing import Listed, Listing
from montecarlo_core.common.phrases import Phrase, joined, percent
from montecarlo_core.games.wording import LEVEL_NAMES, format_time

WON, LOST, ABANDONED, WATCHED = "won", "lost", "abandoned", "watched"
RESULT_NAMES = {
    WON: Phrase.in_context("how a game ended", "won"),
    LOST: Phrase.in_context("how a game ended", "lost"),
    ABANDONED: Phrase.in_context("how a game ended", "abandoned"),
    WATCHED: Phrase.in_context("how a game ended", "watched"),
}
LEVELS = tuple(LEVEL_NAMES)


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
    level: str | None = None


@dataclass(frozen=True)
class Statistics(Listed):
    """Totals for one rule set. Times are in seconds, and None until there is such a win.

    `levels` has (level, played, won) for each level that was chosen for a deal, easiest first.
    """

    variant: str
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best: float | None = None
    best_unaided: float | None = None
    levels: tuple[tuple[str, int, int], ...] = ()

    def _listings(self) -> list[Listing]:
        return [listing_of([self])]


def facts_of(totals: Statistics) -> dict[str, str]:
    """The totals by their labels. Every front end words them this way."""
    return {
        Phrase.in_context("number of games", "Played"): str(totals.played),
        Phrase.in_context("number of games", "Won"): _wins(totals.won, totals.played),
        Phrase.in_context("wins in a row", "Streak"): str(totals.streak),
        Phrase("Best streak"): str(totals.best_streak),
        Phrase("Best time"): format_time(totals.best),
        # Translators: the best time of a game won without hints or undo.
        Phrase("Best unaided"): format_time(totals.best_unaided),
    }


def listing_of(all_totals: Iterable[Statistics]) -> Listing:
    """A row for each rule set, and under it one for each level."""
    rows: list[tuple[object, ...]] = []
    for totals in all_totals:
        rows.append((totals.variant, *facts_of(totals).values()))
        rows += [(f"  {name}", n, _wins(won, n)) for name, n, won in totals.levels]
    return Listing(("Rules", *(f">{label}" for label in facts_of(Statistics("")))), rows)


def _wins(won: int, played: int) -> str:
    return joined("", [won, " (", percent(won / played), ")"]) if played else "0"


def add_up(variant: str, games: Iterable[tuple[str, float, bool, str | None]]) -> Statistics:
    """Totals of (result, seconds, unaided, level), oldest first."""
    streak = best_streak = 0
    played: Counter[str | None] = Counter()
    won: Counter[str | None] = Counter()
    times, unaided_times = [], []
    for result, seconds, unaided, level in games:
        played[level] += 1
        streak = streak + 1 if result == WON else 0
        best_streak = max(best_streak, streak)
        if result == WON:
            won[level] += 1
            times.append(seconds)
            if unaided:
                unaided_times.append(seconds)
    bests = min(times, default=None), min(unaided_times, default=None)
    levels = tuple((level, played[level], won[level]) for level in LEVELS if played[level])
    return Statistics(variant, played.total(), won.total(), streak, best_streak, *bests, levels)
