"""Ask the solver in the background, and drop answers that come too late."""

from collections.abc import Callable
from typing import TypeVar

from textual.screen import Screen
from textual.worker import get_current_worker

from montecarlo_core import Game, Hint, Review, Verdict
from montecarlo_textual_ui.drawing.scene import Note, Tone

T = TypeVar("T")
Cancel = Callable[[], bool]

# Decides all but about one default deal in ten thousand, and gives up on the hardest
# variants within a few seconds.
_MAX_NODES = 200_000

OUTLOOKS = {
    Verdict.WINNABLE: "winnable",
    Verdict.UNWINNABLE: "not winnable",
    Verdict.UNKNOWN: "undecided",
}


class Coach:
    """Each topic has one open question at a time. A new one, or `forget`, cancels the old."""

    def __init__(self, screen: Screen[None]) -> None:
        self._screen = screen
        self._open: dict[str, object] = {}

    @property
    def is_thinking(self) -> bool:
        return bool(self._open)

    def hint(self, topic: str, game: Game, fair: bool, then: Callable[[Hint], None]) -> None:
        self.ask(topic, lambda stop: game.hint(fair=fair, max_nodes=_MAX_NODES, cancel=stop), then)

    def review(self, topic: str, game: Game, then: Callable[[Review], None]) -> None:
        self.ask(topic, lambda stop: game.review(max_nodes=_MAX_NODES, cancel=stop), then)

    def forget(self, *topics: str) -> None:
        """Call it whenever the position changes, so that no stale answer is delivered."""
        for topic in topics or list(self._open):
            self._open.pop(topic, None)

    def ask(self, topic: str, think: Callable[[Cancel], T], then: Callable[[T], None]) -> None:
        ticket = self._open[topic] = object()

        def is_stale() -> bool:
            return self._open.get(topic) is not ticket

        def deliver(answer: T) -> None:
            if not is_stale():  # on the screen's own turn, so no move can slip in between
                del self._open[topic]
                then(answer)

        def work() -> None:
            worker = get_current_worker()
            self._screen.call_later(deliver, think(lambda: worker.is_cancelled or is_stale()))

        self._screen.run_worker(work, group=topic, exclusive=True, thread=True)


def hint_note(hint: Hint, what: str, fair: bool) -> Note:
    """`what` names the hinted move."""
    if hint.verdict is Verdict.UNWINNABLE:
        return Note(f"{what} is legal, but the deal cannot be won from here.", Tone.BAD)
    if fair:
        return Note(f"Hint: {what} looks best. This hint does not see the stock.", Tone.GOOD)
    if hint.verdict is Verdict.UNKNOWN:
        return Note(f"{what} is legal. Whether the deal can be won is undecided.")
    return Note(f"Hint: {what} keeps the deal winnable. This hint knows the stock.", Tone.GOOD)
