"""What would have followed a move of a review: the dead end, or the win after a better move."""

from collections.abc import Callable
from dataclasses import replace

from montecarlo_core.coaching import ReviewedMove
from montecarlo_core.display.cards import Marks
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.replay import Replay
from montecarlo_core.display.values import Action, Highlight, Message, Table
from montecarlo_core.games.record import Record
from montecarlo_core.games.wording import counted
from montecarlo_core.rules.grid import STOCK, WASTE
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session.state import Step, Tone


def retry_action(navigator: Navigator, offer: Offers, number: int, **fields: bool) -> Action:
    retry = navigator.at_the_table(lambda: navigator.session.retry(number))
    return offer("retry", "Retry", retry, keys=("r",), **fields)


class Future(Replay):
    """Both futures begin at the position before the reviewed move."""

    def __init__(self, navigator: Navigator, rules: Rules, move: ReviewedMove, wins: bool) -> None:
        line = move.winning_line if wins else move.dead_end
        super().__init__(navigator, Record(rules, move.position, line))
        self._move, self._wins = move, wins
        self._blamed = set() if wins else {rules.card_at(move.position, c) for c in move.blamed}

    def table(self, offer: Offers, number_of: Callable[[Step], int]) -> Table:
        title = "The win" if self._wins else "The dead end"
        table = super().table(offer, number_of)
        return replace(
            table, title=title, details=(f"from move {self._move.number}",), note=self._note()
        )

    def marked_moves(self) -> dict[Highlight, Move]:
        """A move toward the dead end must not look like advice."""
        mark = Highlight.HINTED if self._wins else Highlight.PICKED
        return {mark: self.coming} if self.coming else {}

    def marks(self) -> Marks:
        rules, position = self.record.rules, self.positions[self.played]
        cells = (*rules.layout.cells, STOCK, WASTE)
        blamed = [cell for cell in cells if rules.card_at(position, cell) in self._blamed - {None}]
        return {**super().marks(), Highlight.BLAMED: blamed}

    def actions(self, offer: Offers) -> tuple[Action, ...]:
        move, at_end = self._move, not self.coming
        other = offer(
            "other-future",
            "Dead end" if self._wins else "The win",
            self._show_other,
            keys=("w",),
            enabled=bool(move.dead_end if self._wins else move.winning_line),
            primary=at_end and not self._wins,
        )
        back, forward = self.stepping_actions(offer)
        retry = retry_action(self.navigator, offer, move.number, primary=at_end and self._wins)
        close = self.navigator.closer(offer)
        return back, replace(forward, primary=not at_end), other, retry, close

    def _show_other(self) -> None:
        other = Future(self.navigator, self.record.rules, self._move, not self._wins)
        self.navigator.layers[-1] = other

    def _note(self) -> Message:
        coming, left = self.coming, counted(self.positions[-1].left, "card")
        if coming and self.played:
            return Message(f"Next: {self.name(coming)}.")
        if self._wins:
            moves = counted(len(self.record.moves), "move")
            text = f"{self.name(coming)} wins, in {moves}." if coming else "The game is won."
            return Message(text, Tone.GOOD)
        if coming:
            return Message(self._move.reason or f"You played {self.name(coming)}.", Tone.BAD)
        return Message(f"No move is left, and the game ends with {left}.", Tone.BAD)
