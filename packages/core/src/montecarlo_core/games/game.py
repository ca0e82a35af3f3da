"""One game: undo, the clock and hints, shared by every front end."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass

from montecarlo_core.games.record import Record
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.fair import HINT_EFFORT
from montecarlo_core.search.hints import Adviser, Hint, Review
from montecarlo_core.search.solver import DEFAULT_MAX_NODES


@dataclass
class Progress:
    """Everything about an attempt that the store keeps beside its record.

    A `disposable` game is not worth resuming until it has a move. `offer` is the deal that a
    server was offering when the game was saved. `level` is the one that the player chose, and
    `day` the date of a daily deal, which is `late` if it was opened afterwards. A retry of a past
    game `counts_as` that game, by its id. A newcomer's game is `guided` for its first moves.
    """

    id: str
    played: int = 0
    seconds: float = 0.0
    hinted: bool = False
    undone: bool = False
    watched: bool = False
    paused: bool = False
    disposable: bool = False
    offer: str | None = None
    level: str | None = None
    counts_as: str | None = None
    day: str | None = None
    late: bool = False
    guided: bool = False


def new_id() -> str:
    return os.urandom(8).hex()


class Game:
    """A deal being played. It does no I/O, and reads the time only from `clock`.

    `deal` is a seed or an opening position.

    >>> from montecarlo_core import Registry
    >>> game = Game(Registry.load().rules(), 42)
    >>> while move := game.hint().move:
    ...     game.play(move)
    >>> str(game.status), game.undo(), game.position.left
    ('won', True, 2)
    """

    def __init__(
        self, rules: Rules, deal: int | Position, *, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.rules = rules
        self.seed = None if isinstance(deal, Position) else deal
        self._clock = clock
        self._adviser = Adviser(rules)
        self._positions = [deal if isinstance(deal, Position) else rules.deal(deal)]
        self._line: list[Move] = []  # the moves played, then those that can be redone
        self._last_status = rules.status(self._positions[0])  # at the end of the line
        self.progress = Progress(new_id())  # for the store and the session; not promised
        self._running_since: float | None = None
        self._started = self._paused = False

    @property
    def position(self) -> Position:
        return self._positions[self.progress.played]

    @property
    def status(self) -> Status:
        return Status.PLAYING if self.can_redo else self._last_status

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that led to this position."""
        return tuple(self._line[: self.progress.played])

    @property
    def record(self) -> Record:
        return Record(self.rules, self._positions[0], self.moves, self.seed)

    @property
    def can_redo(self) -> bool:
        return self.progress.played < len(self._line)

    @property
    def in_progress(self) -> bool:
        """Whether moves were made and the game is not over, so that leaving gives it up."""
        return bool(self._line) and self.status is Status.PLAYING

    @property
    def watched(self) -> bool:
        """Whether the computer made a move. Such a game never counts as a win."""
        return self.progress.watched

    @property
    def clock_runs(self) -> bool:
        return self._running_since is not None

    @property
    def elapsed(self) -> float:
        """Seconds on the clock."""
        running = 0.0 if self._running_since is None else self._clock() - self._running_since
        return self.progress.seconds + running

    def play(self, move: Move, *, by_computer: bool = False) -> None:
        """Make a move, or raise IllegalMove. Any other move than the next to redo ends redo."""
        after, played = self.rules.play(self.position, move), self.progress.played
        if self._line[played : played + 1] != [move]:
            self._last_status = self.rules.status(after)  # first, since a faulty policy may raise
            self._line[played:] = [move]
            self._positions[played + 1 :] = [after]
        self.progress.watched |= by_computer
        self._step(1)

    def undo(self) -> bool:
        """Take a move back; false if there is none."""
        if not self.progress.played:
            return False
        self.progress.undone = True
        self._step(-1)
        return True

    def redo(self) -> bool:
        """Make the last undone move again; false if there is none."""
        if not self.can_redo:
            return False
        self._step(1)
        return True

    def restart(self) -> None:
        """Begin a new attempt at the same deal. Help that was given is not forgotten."""
        old = self.progress
        helped = old.hinted or old.watched
        self.progress = Progress(
            new_id(), hinted=helped, level=old.level, day=old.day, late=old.late
        )
        self._last_status = self.rules.status(self._positions[0])
        del self._line[:], self._positions[1:]
        self._started, self._running_since = False, None

    def start_clock(self) -> None:
        """Start the clock at an action that is no move, such as picking a card up."""
        self._started = True
        self._sync_clock()

    def pause(self) -> None:
        """Stop the clock until `resume`."""
        self._paused = True
        self._sync_clock()

    def resume(self) -> None:
        self._paused = False
        self._sync_clock()

    def hint(
        self,
        *,
        fair: bool = False,
        effort: int = HINT_EFFORT,
        max_nodes: int = DEFAULT_MAX_NODES,
        cancel: Callable[[], bool] | None = None,
    ) -> Hint:
        """A move on a winning line if one is found, else any legal move.

        A `fair` hint does not look at the stock. Safe to call from another thread; the
        answer is for the position at the time of the call.
        """
        position = self.position
        self.progress.hinted |= self.status is Status.PLAYING
        if fair:
            return self._adviser.fair_hint(position, effort, cancel)
        return self._adviser.hint(position, max_nodes, cancel)

    def review(
        self, *, max_nodes: int = DEFAULT_MAX_NODES, cancel: Callable[[], bool] | None = None
    ) -> Review:
        """Find the last position of this game that could be won. Safe in another thread."""
        self.progress.hinted |= self.status is Status.PLAYING
        return self._adviser.review(self._positions[: self.progress.played + 1], max_nodes, cancel)

    def _step(self, moves: int) -> None:
        self.progress.played += moves
        self.start_clock()

    def _sync_clock(self) -> None:
        self.progress.seconds = self.elapsed
        runs = self._started and not self._paused and self.status is Status.PLAYING
        self._running_since = self._clock() if runs else None


def freeze(game: Game) -> tuple[Record, Progress]:
    """A game as the store keeps it: its whole line, redo included, and its progress."""
    game._sync_clock()
    return Record(game.rules, game._positions[0], tuple(game._line), game.seed), game.progress


def thaw(record: Record, progress: Progress, clock: Callable[[], float]) -> Game:
    """The game that `freeze` described. Its clock waits for the next action."""
    game = Game(record.rules, record.start if record.seed is None else record.seed, clock=clock)
    game._positions, game._line = list(record.positions()), list(record.moves)
    game.progress, game._last_status = progress, record.rules.status(game._positions[-1])
    return game
