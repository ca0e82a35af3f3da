"""Which numbered puzzle comes next, and finding its cards."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from itertools import count

from montecarlo_core.coaching.puzzles import find_puzzle
from montecarlo_core.games.deals import number_of_day
from montecarlo_core.games.game import Progress, new_id
from montecarlo_core.games.record import Record
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel
from montecarlo_core.session.jobs import Report
from montecarlo_core.store.puzzle_book import OpenPuzzle, PuzzleName, PuzzleResult
from montecarlo_core.store.statistics import LEVELS

_FIRST_TRIES_TO_RISE, _SLIPS_TO_FALL = 3, 2
_DAILY_LEVEL = "medium"  # so that it is the same puzzle for everyone


def level_earned(results: Iterable[PuzzleResult]) -> str:
    """Begins easy. It rises after three first tries in a row, and falls after two slips."""
    level = first_tries = slips = 0
    for result in results:
        if result.level != LEVELS[level]:
            continue
        first_tries, slips = (first_tries + 1, 0) if result.first_try else (0, slips + 1)
        if first_tries == _FIRST_TRIES_TO_RISE or slips == _SLIPS_TO_FALL:
            level = min(max(level + (1 if first_tries else -1), 0), len(LEVELS) - 1)
            first_tries = slips = 0
    return LEVELS[level]


def daily(day: date) -> PuzzleName:
    return PuzzleName(_DAILY_LEVEL, number_of_day(day))


def day_of(name: PuzzleName, today: date) -> date | None:
    """The day whose puzzle this is, unless it is still to come."""
    with suppress(ValueError):
        day = date.fromisoformat(str(name.number))
        if daily(day) == name and day <= today:
            return day
    return None


def next_of(level: str, results: Iterable[PuzzleResult], shown: PuzzleName | None) -> PuzzleName:
    """The lowest number that was not tried yet, and is past the one that is being skipped."""
    tried = {each.number for each in results if each.level == level}
    skipped = shown.number if shown and shown.level == level else None
    return PuzzleName(level, next(n for n in count((skipped or 0) + 1) if n not in tried))


def find(rules: Rules, name: PuzzleName, report: Report, cancel: Cancel) -> OpenPuzzle | None:
    """The work of a job. It gives None once it is cancelled."""
    puzzle = find_puzzle(rules, name.number or 0, name.level or "", cancel=cancel)
    if not puzzle:
        return None
    return OpenPuzzle(
        Record(rules, puzzle.position), name, Progress(new_id(), level=puzzle.level.value)
    )
