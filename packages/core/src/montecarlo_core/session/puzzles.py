"""Which puzzle comes next, and bringing it to the table."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import count

from montecarlo_core.coaching.puzzles import find_puzzle
from montecarlo_core.common.errors import InputError
from montecarlo_core.games.deals import number_of_day
from montecarlo_core.games.record import Record
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel
from montecarlo_core.session.hand import Hand
from montecarlo_core.session.jobs import ASKED_OF_THE_COACH, Report, Topic
from montecarlo_core.session.puzzle_attempt import PuzzleAttempt
from montecarlo_core.session.state import Note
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


class Puzzles:
    """The puzzles of one rule set. The game in hand waits while one is on the table."""

    def __init__(self, hand: Hand, rules: Rules | None = None) -> None:
        hand.attempt.check_open()
        self._hand, self._book = hand, hand.keeper.puzzles
        self._rules = rules or hand.attempt.game.rules

    @property
    def level(self) -> str:
        return self._hand.settings.puzzle_level or level_earned(self._book.results(self._rules))

    def open_next(self, level: str | None = None) -> None:
        """Unless a level is named, every second puzzle is a mistake of the player's own."""
        shown = self._hand.attempt.puzzle
        follows_mistake = shown is not None and shown.number is None
        if level or follows_mistake or not self.open_mistake():
            self._look_for(self._next_of(level or self.level))

    def open_numbered(self, number: int, level: str | None = None) -> None:
        self._look_for(PuzzleName(level or self.level, number))

    def open_daily(self, day: date) -> None:
        self._look_for(PuzzleName(_DAILY_LEVEL, number_of_day(day), day.isoformat()))

    def open_mistake(self) -> bool:
        """False if none is waiting."""
        for text in self._book.mistakes(self._rules):
            with suppress(InputError):  # it was made under a name that is gone
                self.begin(OpenPuzzle(Record.parse(text, self._hand.registry), PuzzleName()))
                return True
        return False

    def begin(self, puzzle: OpenPuzzle) -> None:
        hand = self._hand
        hand.begin_puzzle(PuzzleAttempt(puzzle, hand.keeper, hand.jobs, hand.clock, hand.typed))

    def _next_of(self, level: str) -> PuzzleName:
        """The lowest number that was not tried yet, and is past the one that is being skipped."""
        tried = {each.number for each in self._book.results(self._rules) if each.level == level}
        shown = self._hand.attempt.puzzle or PuzzleName()
        skipped = shown.number if shown.level == level and not shown.day else None
        return PuzzleName(level, next(n for n in count((skipped or 0) + 1) if n not in tried))

    def _look_for(self, name: PuzzleName) -> None:
        attempt = self._hand.attempt

        def begin(found: OpenPuzzle | InputError | None) -> None:
            if isinstance(found, InputError):
                attempt.note = Note.of(found)
            elif found:
                self.begin(found)

        if attempt.puzzle != name or attempt.game.rules != self._rules:
            self._hand.jobs.cancel(*ASKED_OF_THE_COACH)
            self._hand.jobs.start(Topic.DEAL, partial(_find, self._rules, name), begin)


def _find(
    rules: Rules, name: PuzzleName, report: Report, cancel: Cancel
) -> OpenPuzzle | InputError | None:
    try:
        puzzle = find_puzzle(rules, name.number or 0, name.level or "", cancel=cancel)
    except InputError as error:
        return error
    return OpenPuzzle(Record(rules, puzzle.position), name) if puzzle else None
