"""What would have followed a move: the dead end, or the win after a better move."""

from collections.abc import Callable
from dataclasses import replace

from montecarlo_core.coaching.reasons import Reason
from montecarlo_core.coaching.reviewed import BLAMED_LABEL, ReviewedMove
from montecarlo_core.common.phrases import Phrase, sentences
from montecarlo_core.display.cards import Marks
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.replay import Replay
from montecarlo_core.display.speech import cards_left
from montecarlo_core.display.values import Action, Counter, Highlight, Message, Priority, Table
from montecarlo_core.games.record import Record
from montecarlo_core.rules.grid import STOCK, WASTE
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session.state import SessionState, Step, Tone

_THE_WIN, _DEAD_END = Phrase("The win"), Phrase("Dead end")
_SECONDS_TO_READ = 2.0


class Future(Replay):
    """It begins at the position before the move, and plays by itself. A puzzle has no Retry."""

    def __init__(
        self,
        navigator: Navigator,
        rules: Rules,
        move: ReviewedMove,
        wins: bool,
        is_puzzle: bool = False,
    ) -> None:
        line = move.winning_line if wins else move.dead_end
        super().__init__(navigator, Record(rules, move.position, line))
        self._move, self._wins, self._is_puzzle = move, wins, is_puzzle
        self._blamed = () if wins else move.blamed_cards
        if not navigator.session.typed:
            self.run(_SECONDS_TO_READ)

    def table(self, offer: Offers, number_of: Callable[[Step], int]) -> Table:
        origin = Phrase("from move {number}", number=self._move.number)
        return replace(
            super().table(offer, number_of),
            title=_THE_WIN if self._wins else _DEAD_END,
            details=() if self._is_puzzle else (origin,),
            note=self._note(),
            link=None,
            legend=(Counter("", BLAMED_LABEL, Highlight.BLAMED),) if self._blamed else (),
        )

    def marked_moves(self) -> dict[Highlight, Move]:
        """A move toward the dead end must not look like advice."""
        mark = Highlight.HINTED if self._wins else Highlight.PICKED
        return {mark: self.coming} if self.coming else {}

    def marks(self) -> Marks:
        rules, position = self.record.rules, self.positions[self.played]
        cells = (*rules.layout.cells, STOCK, WASTE)
        blamed = [cell for cell in cells if rules.card_at(position, cell) in self._blamed]
        return {**super().marks(), Highlight.BLAMED: blamed}

    def actions(self, offer: Offers) -> tuple[Action, ...]:
        back, forward, run, close = super().actions(offer)
        move, at_end = self._move, not self.coming
        if self._is_puzzle:
            return back, forward, run, replace(close, primary=at_end)
        other = offer(
            "other-future",
            _DEAD_END if self._wins else _THE_WIN,
            self._show_other,
            keys=("w",),
            enabled=bool(move.dead_end if self._wins else move.winning_line),
            primary=at_end and not self._wins,
            icon="preview",
        )
        retry = retry_action(self.navigator, offer, move.number, primary=at_end and self._wins)
        if at_end:
            return back, replace(forward, priority=Priority.EXTRA), run, other, retry, close
        return back, forward, run, other, replace(retry, priority=Priority.EXTRA), close

    def _show_other(self) -> None:
        other = Future(self.navigator, self.record.rules, self._move, not self._wins)
        self.navigator.layers[-1] = other

    def _note(self) -> Message:
        """While it plays by itself, the first note stays, so that it can be read."""
        if not self.coming and self._wins:
            return Message(Phrase("The game is won."), Tone.GOOD)
        if not self.coming:
            left = cards_left(self.positions[-1].left)
            return Message(sentences(Phrase("No move is left."), left), Tone.BAD)
        if self.played and self.update_in is None:
            return self.next_move(self.coming)
        first = self.name(self.record.moves[0], played=0)
        if not self._wins:
            return Message(self._move.reason or Phrase("You played {move}.", move=first), Tone.BAD)
        text = Phrase.counted(
            "Playing {move} leads to a win in {count} move.",
            "Playing {move} leads to a win in {count} moves.",
            count=len(self.record.moves),
            move=first,
        )
        return Message(text, Tone.GOOD)


def puzzle_dead_end(navigator: Navigator, state: SessionState, reason: Reason) -> Future:
    """Where the move that a puzzle has refused would have led."""
    move = ReviewedMove(
        len(state.moves) + 1,
        state.position,
        reason.dead_end[0],
        reason=reason.text,
        dead_end=reason.dead_end,
        blamed_cards=reason.blamed_cards,
    )
    return Future(navigator, state.rules, move, wins=False, is_puzzle=True)


def show_me_action(
    navigator: Navigator, offer: Offers, future: Callable[[], Future], key: str
) -> Action:
    label = Phrase("Show me")
    return offer("futures", label, lambda: navigator.open(future()), keys=(key,), icon="play")


def retry_action(navigator: Navigator, offer: Offers, number: int, **fields: bool) -> Action:
    retry = navigator.at_the_table(lambda: navigator.session.retry(number))
    label = Phrase.in_context("button: play on from this move", "Retry")
    return offer("retry", label, retry, keys=("r",), icon="restart", **fields)
