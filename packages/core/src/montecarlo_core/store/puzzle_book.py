"""A player's puzzles, as the store keeps them. They have no part in the results of games."""

from contextlib import suppress
from typing import NamedTuple

from montecarlo_core.common.errors import InputError
from montecarlo_core.games.record import Record
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.rules import Rules
from montecarlo_core.store import days
from montecarlo_core.store.database import Statement
from montecarlo_core.store.seat import PLAYER, Seat
from montecarlo_core.store.statistics import LEVELS

_OF_THE_RULES = f"player = {PLAYER} AND rules = :rules"
_LAST_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM mistakes)"

_KEEP_OPEN = (
    "INSERT OR REPLACE INTO open_puzzles VALUES (:seat, :record, :level, :number, :day, :slipped)"
)
# The first slip or the first solution makes the row, and so settles `first_try` for good.
_COUNT = f"""
    INSERT INTO puzzle_results (player, rules, level, number, solved, first_try)
    VALUES ({PLAYER}, :rules, :level, :number, :solved, NOT :slipped)
    ON CONFLICT (player, rules, level, number) DO UPDATE SET solved = solved OR excluded.solved
"""
# A mistake goes to the back of the queue each time that it is shown.
_PRACTISE = f"""
    UPDATE mistakes SET turn = {_LAST_TURN}, mastered = mastered OR (:solved AND NOT :slipped)
    WHERE player = {PLAYER} AND record = :start
"""


class PuzzleName(NamedTuple):
    """A mistake of the player's own has no `level` or `number`. A daily puzzle has its `day`."""

    level: str | None = None
    number: int | None = None
    day: str | None = None


class OpenPuzzle(NamedTuple):
    """A puzzle and the moves made in it. It has `slipped` after a losing move or any help."""

    record: Record
    name: PuzzleName
    slipped: bool = False


class PuzzleResult(NamedTuple):
    level: str
    number: int
    solved: bool
    first_try: bool

    @property
    def rating(self) -> str:
        return self.level


class PuzzleBook:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def keep(self, puzzle: OpenPuzzle, solved: bool) -> None:
        """Save the puzzle that is on the table, and count it if it is solved or has slipped."""
        record, (level, number, day), slipped = puzzle
        values = {
            "record": str(record),
            "start": str(Record(record.rules, record.start)),
            "rules": record.rules.fingerprint,
            "level": level,
            "number": None if number is None else str(number),  # too large for SQLite's integers
            "day": day,
            "slipped": slipped,
            "solved": solved,
        }
        statements: list[Statement] = [(_KEEP_OPEN, values)]
        if number is None:
            statements.append((_PRACTISE, values))
        elif solved or slipped:
            statements.append((_COUNT, values))
        self._seat.write(*statements, *days.marking_day(days.PUZZLE, day if solved else None))

    def close(self) -> None:
        """The seat has gone back to its game."""
        self._seat.write(("DELETE FROM open_puzzles WHERE seat = :seat", {}))

    def left_open(self, registry: Registry) -> OpenPuzzle | None:
        query = "SELECT record, level, number, day, slipped FROM open_puzzles WHERE seat = :seat"
        for text, level, number, day, slipped in self._seat.read(query):
            is_numbered = level in LEVELS and str(number).isdecimal()
            name = PuzzleName(level, int(number), day) if is_numbered else PuzzleName()
            with suppress(InputError):  # its plugin may be gone
                return OpenPuzzle(Record.parse(str(text), registry), name, bool(slipped))
        return None

    def results(self, rules: Rules) -> list[PuzzleResult]:
        """The numbered puzzles that were solved or have slipped, the oldest first."""
        query = f"""SELECT level, number, solved, first_try FROM puzzle_results
            WHERE {_OF_THE_RULES} ORDER BY turn"""
        return [
            PuzzleResult(level, int(number), bool(solved), bool(first_try))
            for level, number, solved, first_try in self._seat.read(query, rules=rules.fingerprint)
            if str(number).isdecimal()
        ]

    def add_mistake(self, start: Record) -> None:
        query = f"INSERT OR IGNORE INTO mistakes VALUES ({PLAYER}, :rules, :start, {_LAST_TURN}, 0)"
        self._seat.write((query, {"rules": start.rules.fingerprint, "start": str(start)}))

    def mistakes(self, rules: Rules, mastered: bool = False) -> list[str]:
        """Their records, the one that has waited longest first."""
        query = f"SELECT record FROM mistakes WHERE {_OF_THE_RULES} AND mastered = :mastered"
        rows = self._seat.read(f"{query} ORDER BY turn", rules=rules.fingerprint, mastered=mastered)
        return [str(text) for (text,) in rows]
