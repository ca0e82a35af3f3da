"""A puzzle on the table. It is played like a game, but a move that loses is refused."""

from collections.abc import Callable

from montecarlo_core.coaching.reasons import why_loses
from montecarlo_core.games.game import Progress, new_id, thaw
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.session.attempt import Attempt
from montecarlo_core.session.jobs import Jobs
from montecarlo_core.session.keeper import Keeper
from montecarlo_core.session.state import Note, Tone
from montecarlo_core.store.puzzle_book import OpenPuzzle, PuzzleName

_ONLY_ONE = "Only one of these {} moves wins. Find it, and then clear the cards."
_OWN_MISTAKE = "You once lost a game from here, but it can be won. Find the way."


class PuzzleAttempt(Attempt):
    puzzle: PuzzleName

    def __init__(
        self,
        puzzle: OpenPuzzle,
        keeper: Keeper,
        jobs: Jobs,
        clock: Callable[[], float],
        typed: bool,
    ) -> None:
        record, self.puzzle, self._slipped = puzzle
        self._typed = typed
        progress = Progress(new_id(), len(record.moves), level=self.puzzle.level)
        super().__init__(thaw(record, progress, clock), keeper, jobs)

    def play(self, *moves: Move, by_computer: bool = False) -> None:
        """A line with a move that loses is not played at all."""
        rules, position = self.game.rules, self.game.position
        for move in moves:
            if reason := why_loses(rules, position, move, typed=self._typed):
                self.cancel()
                self.mark_helped()
                self.note = Note(f"{reason.text} The move is taken back.", Tone.BAD)
                self.blamed = reason.blamed if position == self.game.position else ()
                return
            position = rules.play(position, move)
        super().play(*moves, by_computer=by_computer)

    def mark_helped(self) -> None:
        if self.game.status is Status.PLAYING:
            self._slipped = True
            self.save()

    def save(self) -> None:
        self.check_open()
        game = self.game
        solved = game.status is Status.WON and not game.watched
        self._keeper.puzzles.keep(OpenPuzzle(game.record, self.puzzle, self._slipped), solved)

    def save_clock_if_due(self) -> None:
        """Puzzles are not timed."""

    def read_results(self) -> None:
        self.best = self.result = None

    def ending(self) -> Note:
        return Note("That was the solution" if self.game.watched else "Solved!")

    def after_ending(self) -> Note:
        if not self._slipped:
            return Note("You solved it at the first try.", Tone.GOOD)
        is_own = self.puzzle.number is None
        return Note("It comes back until you solve it at the first try." if is_own else "")

    def invitation(self) -> Note:
        game = self.game
        if game.moves:
            return Note("So far, so good. Now clear the rest.", Tone.GOOD)
        is_own, choices = self.puzzle.number is None, len(game.rules.moves(game.position))
        return Note(_OWN_MISTAKE if is_own else _ONLY_ONE.format(choices))
