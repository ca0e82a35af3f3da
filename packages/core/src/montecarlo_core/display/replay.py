"""Stepping through a game that has been played."""

from collections.abc import Callable
from functools import partial

from montecarlo_core.coaching.words import Names
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.display.cards import Marks, cards_of, deals, left_counter, motion_of
from montecarlo_core.display.links import link_to
from montecarlo_core.display.navigator import CLOSE, Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.speech import spoken_step
from montecarlo_core.display.values import Action, Counter, Highlight, Message, Table
from montecarlo_core.games.record import Record
from montecarlo_core.games.wording import deal_name
from montecarlo_core.notation.naming import deal_label
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.session.state import Step

STOP = Phrase.in_context("button", "Stop")
_SECONDS_A_MOVE = 0.7
_ENDINGS = {
    Status.WON: Phrase("The game is won."),
    Status.LOST: Phrase("No move is left."),
    Status.PLAYING: Phrase("The game was given up here."),
}


class Replay:
    """Shows the position after `played` moves. `step` is how it got there, if by one move."""

    def __init__(self, navigator: Navigator, record: Record) -> None:
        self.navigator, self.record, self.positions = navigator, record, record.positions()
        self.played = 0
        self.step: Step | None = None
        self._next_move_at: float | None = None

    @property
    def coming(self) -> Move | None:
        return self.record.moves[self.played] if self.played < len(self.record.moves) else None

    @property
    def update_in(self) -> float | None:
        """The seconds until the next move, while the replay runs by itself."""
        due = self._next_move_at
        return None if due is None else max(due - self.navigator.session.clock(), 0.0)

    def update(self) -> None:
        if self.update_in == 0:
            self.go_to(self.played + 1)
            if self.coming:
                self.run()

    def run(self, wait: float = _SECONDS_A_MOVE) -> None:
        """Play on by itself, or from the end once more."""
        if not self.coming:
            self.go_to(0)
        self._next_move_at = self.navigator.session.clock() + wait

    def stop(self) -> None:
        self._next_move_at = None

    def go_to(self, played: int) -> None:
        self.stop()
        before, self.played = self.played, min(max(played, 0), len(self.record.moves))
        first = min(before, self.played)
        if abs(self.played - before) == 1:
            self.step = Step(self.positions[first], self.record.moves[first], self.played < before)
        elif self.played != before:
            self.step = None

    def table(self, offer: Offers, number_of: Callable[[Step], int]) -> Table:
        """`number_of` tells a step that is new from one whose motion has been shown."""
        rules, position, coming = self.record.rules, self.positions[self.played], self.coming
        deal_marks = tuple(mark for mark, move in self.marked_moves().items() if move.is_deal)
        deal = Action("deal", deal_label(rules, position), enabled=False, marks=deal_marks)
        count = f"{self.played}/{len(self.record.moves)}"
        return Table(
            "replay",
            Phrase("Replay: {game}", game=rules.title),
            (deal_name(self.record.seed, self.navigator.session.typed),),
            (left_counter(position), Counter(Phrase.in_context("counter", "Move"), count, "move")),
            cards_of(rules, position, self.marks()),
            self.actions(offer),
            deal=deal if deals(rules) else None,
            note=self.next_move(coming) if coming else Message(_ENDINGS[rules.status(position)]),
            motion=self.step and motion_of(rules, self.step, number_of(self.step)),
            spoken=spoken_step(rules, self.step) if self.step else "",
            link=link_to(rules, self.record.seed),
        )

    def marked_moves(self) -> dict[Highlight, Move]:
        return {Highlight.HINTED: self.coming} if self.coming else {}

    def marks(self) -> Marks:
        return {mark: move.cells for mark, move in self.marked_moves().items()}

    def actions(self, offer: Offers) -> tuple[Action, ...]:
        back, forward, close = self.stepping_actions(offer)
        run = partial(offer, "run", keys=("space", "enter"), enabled=bool(self.record.moves))
        play = Phrase.in_context("button that starts a replay", "Play")
        if self._next_move_at is None:
            return back, forward, run(play, self.run, icon="play"), close
        return back, forward, run(STOP, self.stop, icon="stop"), close

    def stepping_actions(self, offer: Offers) -> tuple[Action, Action, Action]:
        return (
            offer(
                "back",
                Phrase.in_context("button: one move earlier", "Back"),
                partial(self.go_to, self.played - 1),
                keys=("left",),
                enabled=self.played > 0,
                word="previous",  # back is a typed command with another meaning
                icon="previous",
            ),
            offer(
                "next",
                Phrase.in_context("button: one move later", "Next"),
                partial(self.go_to, self.played + 1),
                keys=("right",),
                enabled=bool(self.coming),
                icon="next",
            ),
            offer("close", CLOSE, self.navigator.close, keys=("escape", "q"), icon="close"),
        )

    def name(self, move: Move, played: int) -> str:
        names = Names(self.record.rules, self.positions[played], self.navigator.session.typed)
        return names.move(move)

    def next_move(self, move: Move) -> Message:
        return Message(Phrase("Next: {move}.", move=self.name(move, self.played)))
