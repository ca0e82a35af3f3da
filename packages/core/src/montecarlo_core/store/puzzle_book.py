"""A player's puzzles, as the store keeps them. They have no part in the results of games."""

from contextlib import suppress
from typing import NamedTuple

from montecarlo_core.common.errors import InputError
from montecarlo_core.games.game import Progress, new_id
from montecarlo_core.games.record import Record
from montecarlo_core.games.wording import PUZZLE
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.rules import Rules
from montecarlo_core.store.database import Statement
from montecarlo_core.store.days import marking_day
from montecarlo_core.store.seat import PLAYER, Seat
from montecarlo_core.store.statistics import LEVELS

_OF_THE_RULES = f"player = {PLAYER} AND rules = :rules"
_NEXT_SERIAL = "(SELECT coalesce(max(serial), 0) + 1 FROM mistakes)"

_OPEN = "record, level, number, rating, slipped, watched, day, late"
_KEEP_OPEN = f"""
    INSERT OR REPLACE INTO open_puzzles (seat, {_OPEN})
    VALUES (:seat, :record, :level, :number, :rating, :slipped, :watched, :day, :late)
"""
# The first slip or the first solution makes the row, and so settles `first_try` for good.
_COUNT = f"""
    INSERT INTO puzzle_results (player, rules, level, number, rating, solved, first_try)
    VALUES ({PLAYER}, :rules, :level, :number, :rating, :solved, NOT :slipped)
    ON CONFLICT (player, rules, level, number) DO UPDATE SET solved = solved OR excluded.solved
"""
# A mistake goes to the back of the queue each time that it is shown.
_PRACTISE = f"""
    UPDATE mistakes SET serial = {_NEXT_SERIAL}, mastered = mastered OR (:solved AND NOT :slipped)
    WHERE player = {PLAYER} AND record = :start
"""


class PuzzleName(NamedTuple):
    """What a puzzle was asked for by. A mistake of the player's own has neither."""

    level: str | None = None
    number: int | None = None


class OpenPuzzle(NamedTuple):
    """A puzzle and the moves made in it.

    Its `progress` has the level that it really has, and is `hinted` after any help or losing move.
    """

    record: Record
    name: PuzzleName
    progress: Progress


class PuzzleResult(NamedTuple):
    """`level` was asked for, and `rating` is the level that the puzzle has."""

    level: str
    number: int
    solved: bool
    first_try: bool
    rating: str


class PuzzleBook:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def keep(self, puzzle: OpenPuzzle, solved: bool) -> None:
        """Save the puzzle that is on the table, and count it if it is solved or has slipped."""
        record, (level, number), progress = puzzle
        values = {
            "record": str(record),
            "start": str(Record(record.rules, record.start)),
            "rules": record.rules.fingerprint,
            "level": level,
            "number": None if number is None else str(number),  # too large for SQLite's integers
            "rating": progress.level,
            "slipped": progress.hinted,
            "watched": progress.watched,
            "day": progress.day,
            "late": progress.late,
            "solved": solved,
        }
        statements: list[Statement] = [(_KEEP_OPEN, values)]
        if number is None:
            statements.append((_PRACTISE, values))
        elif solved or progress.hinted:
            statements.append((_COUNT, values))
        self._seat.write(*statements, *(marking_day(PUZZLE, progress) if solved else []))

    def close(self) -> None:
        """The seat has gone back to its game."""
        self._seat.write(("DELETE FROM open_puzzles WHERE seat = :seat", {}))

    def left_open(self, registry: Registry) -> OpenPuzzle | None:
        query = f"SELECT {_OPEN} FROM open_puzzles WHERE seat = :seat"
        for text, level, number, rating, slipped, watched, day, late in self._seat.read(query):
            is_numbered = level in LEVELS and str(number).isdecimal()
            name = PuzzleName(level, int(number)) if is_numbered else PuzzleName()
            progress = Progress(new_id(), hinted=bool(slipped), watched=watched, day=day, late=late)
            progress.level = rating if rating in LEVELS else name.level
            with suppress(InputError):  # its plugin may be gone
                return OpenPuzzle(Record.parse(str(text), registry), name, progress)
        return None

    def results(self, rules: Rules) -> list[PuzzleResult]:
        """The numbered puzzles that were solved or have slipped, the oldest first."""
        query = f"""SELECT level, number, solved, first_try, coalesce(rating, level)
            FROM puzzle_results WHERE {_OF_THE_RULES} ORDER BY serial"""
        rows = self._seat.read(query, rules=rules.fingerprint)
        return [
            PuzzleResult(level, int(number), bool(solved), bool(first_try), rating)
            for level, number, solved, first_try, rating in rows
            if str(number).isdecimal()
        ]

    def add_mistake(self, start: Record) -> None:
        query = (
            f"INSERT OR IGNORE INTO mistakes VALUES ({PLAYER}, :rules, :start, {_NEXT_SERIAL}, 0)"
        )
        self._seat.write((query, {"rules": start.rules.fingerprint, "start": str(start)}))

    def mistakes(self, rules: Rules, mastered: bool = False) -> list[str]:
        """Their records, the one that has waited longest first."""
        query = f"SELECT record FROM mistakes WHERE {_OF_THE_RULES} AND mastered = :mastered"
        rows = self._seat.read(
            f"{query} ORDER BY serial", rules=rules.fingerprint, mastered=mastered
        )
        return [str(text) for (text,) in rows]
