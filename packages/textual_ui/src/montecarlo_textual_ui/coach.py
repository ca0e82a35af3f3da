"""The help that the table gives: hints, the outlook, going back and watching a solution."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.timer import Timer

from montecarlo_core import Hint, Review, Status, Verdict
from montecarlo_textual_ui.context import Context
from montecarlo_textual_ui.drawing.scene import Note, Tone

if TYPE_CHECKING:
    from montecarlo_textual_ui.screens.table import TableScreen

WATCH_SECONDS = 0.7

# Decides nearly every default deal, and gives up on the hardest variants within seconds.
_MAX_NODES = 200_000


class Coach:
    def __init__(self, table: "TableScreen", context: Context) -> None:
        self._table, self._shared = table, context
        self._next_move: Timer | None = None

    def volunteer(self) -> None:
        """Review a lost game, or look ahead if the indicator is on."""
        table, sitting = self._table, self._table.sitting

        def reviewed(review: Review) -> None:
            sitting.review = review
            table.redraw()

        def foreseen(hint: Hint) -> None:
            sitting.outlook = hint.verdict
            table.redraw()

        if table.game.status is Status.LOST and not sitting.review:
            self._review("review", reviewed)
        elif table.game.status is Status.PLAYING and self._shared.settings.show_outlook:
            self._hint("outlook", foreseen)

    def give_hint(self) -> None:
        table, sitting, fair = self._table, self._table.sitting, self._shared.settings.fair_hints

        def show(hint: Hint) -> None:
            if hint.move:
                sitting.hint, sitting.hand.held = hint, None
                self._shared.store.save(table.game)  # it now counts as helped
                table.say(_hint_note(hint, sitting.name_of(hint.move), fair))

        if table.game.status is Status.PLAYING:
            table.game.start_clock()
            sitting.previewed = None
            table.say(Note("Thinking…"))
            self._hint("hint", show, fair)

    def go_back(self) -> None:
        table = self._table

        def rewind(review: Review) -> None:
            if review.last_winnable is None:
                table.say(Note(str(review)))
                return
            steps = len(table.game.moves) - review.last_winnable
            for _ in range(steps):
                table.game.undo()
            table.changed()
            went = f"Back {steps} move{'s' * (steps > 1)}. " if steps else ""
            table.say(Note(f"{went}The deal can be won from here.", Tone.GOOD))

        table.say(Note("Thinking…"))
        self._review("back", rewind)

    def watch(self) -> None:
        """Mark the solution's next move, play it after a moment, and go on."""
        table, sitting = self._table, self._table.sitting

        def show(hint: Hint) -> None:
            if hint.verdict is Verdict.WINNABLE:
                sitting.hint = hint
                self._next_move = table.set_timer(WATCH_SECONDS, lambda: play(hint))
                table.redraw()
                return
            sitting.watching = False
            why = "cannot be won" if hint.verdict is Verdict.UNWINNABLE else "is undecided"
            table.say(Note(f"There is nothing to watch: the deal {why} from here.", Tone.BAD))

        def play(hint: Hint) -> None:
            if hint.move and sitting.watching and sitting.hint is hint:
                table.play(hint.move, by_computer=True)
                self.watch()

        sitting.watching = table.game.status is Status.PLAYING
        sitting.previewed = sitting.hand.held = None
        if sitting.watching:
            self._hint("watch", show)

    def stop(self) -> None:
        """Drop what the player asked for; what the coach volunteers goes on."""
        if self._next_move:
            self._next_move.stop()
        self._table.thinker.forget("hint", "watch", "back")

    def _hint(self, topic: str, then: Callable[[Hint], None], fair: bool = False) -> None:
        game = self._table.game
        self._table.thinker.ask(
            topic, lambda cancel: game.hint(fair=fair, max_nodes=_MAX_NODES, cancel=cancel), then
        )

    def _review(self, topic: str, then: Callable[[Review], None]) -> None:
        game = self._table.game
        self._table.thinker.ask(
            topic, lambda cancel: game.review(max_nodes=_MAX_NODES, cancel=cancel), then
        )


def _hint_note(hint: Hint, what: str, fair: bool) -> Note:
    """`what` names the hinted move."""
    if hint.verdict is Verdict.UNWINNABLE:
        return Note(f"{what} is legal, but the deal cannot be won from here.", Tone.BAD)
    if fair:
        return Note(f"Hint: {what} looks best. This hint does not see the stock.", Tone.GOOD)
    if hint.verdict is Verdict.UNKNOWN:
        return Note(f"{what} is legal. Whether the deal can be won is undecided.")
    return Note(f"Hint: {what} keeps the deal winnable. This hint knows the stock.", Tone.GOOD)
