"""Do slow work in the background, and drop answers that come too late."""

from collections.abc import Callable
from typing import TypeVar

from textual.screen import Screen
from textual.worker import get_current_worker

T = TypeVar("T")
Cancel = Callable[[], bool]


class Thinker:
    """Each topic has one open question at a time. A new one, or `forget`, cancels the old."""

    def __init__(self, screen: Screen[None]) -> None:
        self._screen = screen
        self._open: dict[str, object] = {}

    @property
    def is_thinking(self) -> bool:
        return bool(self._open)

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
