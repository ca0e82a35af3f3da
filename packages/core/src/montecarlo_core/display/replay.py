"""Stepping through a game that has been played."""

from collections.abc import Callable

from montecarlo_core.display import links
from montecarlo_core.display.cards import Marks, cards_of, motion_of, spoken_step
from montecarlo_core.display.game_table import deals
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import Action, Counter, Highlight, Message, Table
from montecarlo_core.games.record import Record
from montecarlo_core.games.wording import deal_name
from montecarlo_core.notation.naming import deal_label, move_name
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.session.coach import WATCH_SECONDS
from montecarlo_core.session.state import Step

_ENDINGS = {
    Status.WON: "The end: the game was won.",
    Status.LOST: "The end: no move was left.",
    Status.PLAYING: "The end: the game was given up here.",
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
        return None if due is None else max(due - self.navigator.hand.clock(), 0.0)

    def update(self) -> None:
        if self.update_in == 0:
            self.go_to(self.played + 1)
            self._run()

    def go_to(self, played: int) -> None:
        before, self.played = self.played, min(max(played, 0), len(self.record.moves))
        self._next_move_at, first = None, min(before, self.played)
        if abs(self.played - before) == 1:
            self.step = Step(self.positions[first], self.record.moves[first], self.played < before)
        elif self.played != before:
            self.step = None

    def table(self, offer: Offers, number_of: Callable[[Step], int]) -> Table:
        """`number_of` tells a step that is new from one whose motion has been shown."""
        rules, position, coming = self.record.rules, self.positions[self.played], self.coming
        marks = self.marks()
        deal_marks = tuple(mark for mark, move in self.marked_moves().items() if move.is_deal)
        deal = Action("deal", deal_label(rules, position), enabled=False, marks=deal_marks)
        return Table(
            "replay",
            f"Replay: {rules.title}",
            (deal_name(self.record.seed, self.navigator.hand.typed),),
            (
                Counter("Left", str(position.left)),
                Counter("Move", f"{self.played}/{len(self.record.moves)}"),
            ),
            cards_of(rules, position, marks),
            self.actions(offer),
            deal=deal if deals(rules) else None,
            note=Message(f"Next: {self.name(coming)}." if coming else self.ending()),
            motion=self.step and motion_of(rules, self.step, number_of(self.step)),
            spoken=spoken_step(rules, self.step) if self.step else "",
            link=links.link_to(rules, self.record.seed),
        )

    def marked_moves(self) -> dict[Highlight, Move]:
        return {Highlight.HINTED: self.coming} if self.coming else {}

    def marks(self) -> Marks:
        return {mark: move.cells for mark, move in self.marked_moves().items()}

    def actions(self, offer: Offers) -> tuple[Action, ...]:
        is_running = self._next_move_at is not None
        run = offer(
            "run",
            "Stop" if is_running else "Play",
            (lambda: self.go_to(self.played)) if is_running else self._run,
            keys=("space", "enter"),
            enabled=bool(self.coming),
        )
        return (*self.stepping_actions(offer), run, self.navigator.closer(offer))

    def stepping_actions(self, offer: Offers) -> tuple[Action, Action]:
        played, has_next = self.played, bool(self.coming)
        return (
            offer(
                "back", "Back", lambda: self.go_to(played - 1), keys=("left",), enabled=played > 0
            ),
            offer(
                "next", "Next", lambda: self.go_to(played + 1), keys=("right",), enabled=has_next
            ),
        )

    def name(self, move: Move) -> str:
        """Of a move in the position that is shown."""
        position, typed = self.positions[self.played], self.navigator.hand.typed
        return move_name(self.record.rules, position, move, typed=typed)

    def ending(self) -> str:
        return _ENDINGS[self.record.rules.status(self.positions[-1])]

    def _run(self) -> None:
        if self.coming:
            self._next_move_at = self.navigator.hand.clock() + WATCH_SECONDS
