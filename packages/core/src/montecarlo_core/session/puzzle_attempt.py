"""A puzzle on the table. It is played like a game, but a move that loses is refused."""

from montecarlo_core.coaching.reasons import why_loses
from montecarlo_core.common.phrases import Phrase, sentences
from montecarlo_core.games.game import thaw
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.session.attempt import Attempt
from montecarlo_core.session.jobs import Jobs
from montecarlo_core.session.keeper import Keeper
from montecarlo_core.session.puzzles import day_of
from montecarlo_core.session.state import Note, Tone
from montecarlo_core.store.puzzle_book import OpenPuzzle, PuzzleName

_TAKEN_BACK = Phrase("The move is taken back.")


class PuzzleAttempt(Attempt):
    puzzle: PuzzleName

    def __init__(self, puzzle: OpenPuzzle, keeper: Keeper, jobs: Jobs, typed: bool) -> None:
        record, self.puzzle, progress = puzzle
        progress.played = len(record.moves)
        if not progress.day and (day := day_of(self.puzzle, keeper.today())):
            progress.day, progress.late = day.isoformat(), day < keeper.today()
        if not record.moves:  # only the first opening of a puzzle can be its first try
            tried = keeper.store.puzzles.results(record.rules)
            progress.hinted |= self.puzzle in {(each.level, each.number) for each in tried}
        super().__init__(thaw(record, progress, keeper.clock), keeper, jobs, typed)

    def refuses(self, moves: tuple[Move, ...]) -> bool:
        """A line with a move that loses is not played at all."""
        rules, position = self.game.rules, self.game.position
        for move in moves:
            if reason := why_loses(rules, position, move, typed=self.typed):
                self.cancel()
                self.mark_helped()
                self.note = Note(sentences(reason.text, _TAKEN_BACK), Tone.BAD)
                self.refusal = reason if position == self.game.position else None
                return True
            position = rules.play(position, move)
        return False

    def mark_helped(self) -> None:
        if self.game.status is Status.PLAYING:
            super().mark_helped()

    def save(self) -> None:
        self.check_open()
        game = self.game
        solved = game.status is Status.WON and not game.watched
        self.keeper.store.puzzles.keep(OpenPuzzle(game.record, self.puzzle, game.progress), solved)

    def save_clock_every(self, seconds: float) -> None:
        """Puzzles are not timed."""

    def read_results(self) -> None:
        super().read_results()
        self.best, self.unaided = None, not self.game.progress.hinted

    def ending(self) -> Note:
        return Note(Phrase("That was the solution") if self.game.watched else Phrase("Solved!"))

    def after_ending(self) -> Note:
        slipped = self.game.progress.hinted
        if self.puzzle.number is not None:
            return Note("" if slipped else Phrase("You solved it at the first try."), Tone.GOOD)
        if slipped:
            return Note(Phrase("It comes back until you solve it without a slip or a hint."))
        return Note(Phrase("You have put this mistake right."), Tone.GOOD)

    def invitation(self) -> Note:
        game = self.game
        if game.moves:
            return Note(Phrase("So far, so good. Now clear the rest."), Tone.GOOD)
        if self.puzzle.number is None:
            return Note(Phrase("You once lost a game from here, but it can be won. Find the way."))
        return Note(
            Phrase.counted(
                "Only one of {count} move wins. Find it, and then clear the cards.",
                "Only one of these {count} moves wins. Find it, and then clear the cards.",
                count=len(game.rules.moves(game.position)),
            )
        )
