"""The session: everything about playing that is not drawing or reading input."""

import time
from collections.abc import Callable, Mapping
from datetime import date
from typing import TYPE_CHECKING, Self

from montecarlo_core.common.errors import InputError
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.shuffle import check_seed
from montecarlo_core.session.attempt import Attempt
from montecarlo_core.session.dealer import Deal
from montecarlo_core.session.hand import Hand
from montecarlo_core.session.jobs import Job
from montecarlo_core.session.keeper import Keeper, UnfinishedGame
from montecarlo_core.session.report import state_of
from montecarlo_core.session.reviewer import retry_move, start_review
from montecarlo_core.session.state import SessionState
from montecarlo_core.store.settings import Settings, changed
from montecarlo_core.store.statistics import PastGame
from montecarlo_core.store.store import Store

if TYPE_CHECKING:
    from montecarlo_core.session.puzzles import Puzzles


class Session:
    """A player at the game. A front end calls its methods, and then draws its `state`.

    It opens with `deal`, or else with the unfinished game (from its start, with `restart`), or
    else with a random deal. If that raises InputError, nothing stored has changed.

    - `settings` are changes for this session only.
    - `reconnects` is for a server, which opens a session for each connection: the game that the
      seat last saw returns, and `deal` is dealt only the first time.
    - `typed` is for a front end of typed lines: sentences name cells, and watching has no pauses.
    - `notify` hears why opening takes long.

    It has no thread or timer: see `take_jobs` and `update`. Call it from one thread.
    """

    def __init__(
        self,
        registry: Registry,
        store: Store,
        deal: Deal | None = None,
        *,
        restart: bool = False,
        settings: Mapping[str, object] | None = None,
        reconnects: bool = False,
        typed: bool = False,
        clock: Callable[[], float] = time.monotonic,
        today: Callable[[], date] = date.today,
        notify: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.registry, self.store = registry, store
        keeper = Keeper(store, registry, clock, deal, reconnects)
        self._hand = Hand(registry, store, keeper, clock, today, typed)
        self._previews_moves = False
        self._hand.open(deal or Deal(), restart, settings or {}, notify)
        if reconnects and (left_open := keeper.puzzles.left_open(registry)):
            self._puzzles(None).begin(left_open)

    @property
    def _attempt(self) -> Attempt:
        return self._hand.attempt

    # What a front end draws, and the two things that it must do in time.

    @property
    def state(self) -> SessionState:
        return state_of(
            self._attempt,
            self._hand.coach,
            self._hand.settings,
            problem=self.store.problem,
            previews_moves=self._previews_moves,
            typed=self._hand.typed,
        )

    def take_jobs(self) -> list[Job]:
        """Slow work that has come up. Call `run` on each, in any thread, and then `update`."""
        self._hand.coach.volunteer(self._hand.settings)
        return self._hand.jobs.take()

    def update(self) -> None:
        """Take in the news of jobs, and do what the passing of time asks for."""
        self._hand.coach.move_if_due()
        self._hand.jobs.deliver_answers()
        self._attempt.save_clock_if_due()

    # Moves. While the game is paused or being watched, each of these only ends that.

    def pick(self, cell: Cell | None) -> None:
        """Pick a card up or put it down; None puts all down. A refusal becomes the note."""
        attempt = self._attempt
        attempt.gesture(lambda: attempt.selection.pick(cell), self._previews_moves)

    def drag(self, start: Cell, end: Cell | None) -> None:
        """Drop one card on another, or with None on nothing."""
        attempt = self._attempt
        attempt.gesture(lambda: attempt.selection.join(start, end), self._previews_moves)

    def deal(self) -> None:
        """Deal from the stock, where that is a move."""
        attempt = self._attempt
        attempt.gesture(lambda: attempt.checked(Move())[0], self._previews_moves)

    def play(self, moves: Move | str) -> None:
        """Make a move, or a typed line of them: all, or none and an InputError."""
        if self._attempt.takes_input():
            self._attempt.play(*self._attempt.checked(moves))

    def preview(self, move: Move | str | None = None) -> None:
        """Show where a move's cards would land. With no move, do so for each move, or stop."""
        attempt = self._attempt
        if not attempt.takes_input():
            return
        if move is None:
            self._previews_moves = not self._previews_moves
            move = attempt.advice.hint if self._previews_moves else None
        if move is not None:
            attempt.show_preview(attempt.checked(move)[0])

    def confirm(self) -> None:
        """Make the move that is being previewed."""
        preview = self._attempt.preview
        if self._attempt.takes_input() and preview:
            self._attempt.play(preview.move)

    def undo(self) -> None:
        if self._attempt.takes_input():
            self._attempt.undo()

    def redo(self) -> None:
        if self._attempt.takes_input():
            self._attempt.redo()

    def cancel(self) -> None:
        """End a pause, a preview, watching or the wait for a job, and put the cards down."""
        self._attempt.cancel()

    # The coach.

    def hint(self, *, fair: bool | None = None) -> None:
        """Mark a move. A `fair` hint does not see the stock; by default the setting decides."""
        self._hand.coach.hint(self._hand.settings.fair_hints if fair is None else fair)

    def go_back(self) -> None:
        """Undo to the last position that could be won."""
        self._hand.coach.go_back()

    def watch(self) -> None:
        """Have the computer play a win from here, once there is one and the player agrees."""
        self._hand.coach.watch()

    def review(self, past: PastGame | None = None) -> None:
        """Judge every move of the game in hand, or of a past one, into the state's `reviewing`.

        The deal counts as aided from then on. Raises InputError if `past` cannot be replayed.
        """
        start_review(self._hand, past)

    def retry(self, number: int) -> None:
        """Play on from before that move of the reviewed game, counting from 1."""
        retry_move(self._hand, number)

    # The clock.

    def pause(self) -> None:
        """Hide the cards and stop the clock, until `cancel`. A pause is saved with the game."""
        self._attempt.pause()

    def step_away(self, unseen_seconds: float = 0.0) -> None:
        """Stop the clock while the game is out of sight, as it has been for `unseen_seconds`."""
        self._attempt.step_away(unseen_seconds)

    def come_back(self) -> None:
        """The game is in sight again."""
        self._attempt.come_back()

    # The game's life.

    def new_game(self, deal: Deal | None = None) -> None:
        """Give this game up, with the player's consent, for another deal."""
        self._hand.new_game(deal or Deal())

    def restart(self, rules: Rules | None = None) -> None:
        """Give this attempt up, with consent, and begin its seed again, also under other rules."""
        self._hand.restart(rules)

    def unfinished_games(self) -> tuple[UnfinishedGame, ...]:
        """The player's other games in progress, the latest first."""
        return self._hand.keeper.unfinished()

    def switch_to(self, game: UnfinishedGame) -> None:
        """Go on with one of the `unfinished_games`. The game in hand is kept."""
        self._hand.switch_to(game)

    def puzzle(
        self,
        number: int | None = None,
        *,
        level: str | None = None,
        daily: bool = False,
        rules: Rules | None = None,
    ) -> None:
        """Bring a puzzle to the table: that of a `number`, the `daily` one, or the next.

        The state is then the puzzle's, and the game in hand waits for `leave_puzzle`. Without a
        `level`, the setting or the player's results decide. If there is none, the note says why.
        """
        changed(Settings(), puzzle_level=level or "")
        if daily and (number is not None or level):
            raise InputError("today's puzzle has its own number and level")
        if daily:
            self._puzzles(rules).open_daily(self._hand.today())
        elif number is None:
            self._puzzles(rules).open_next(level)
        else:
            self._puzzles(rules).open_numbered(check_seed(number), level)

    def leave_puzzle(self) -> None:
        """Go back to the game in hand. Every call that changes games does this first."""
        self._hand.leave_puzzle()

    def answer(self, yes: bool) -> None:
        """Answer the state's `question`."""
        self._attempt.answer(yes)

    def keep_for_later(self) -> None:
        """Answer "Give up this game?" by going on, but keeping it among the `unfinished_games`.

        It does nothing at any other question, or if the same deal is to be restarted.
        """
        self._hand.keep_for_later()

    def change_setting(self, name: str, value: object) -> None:
        """Change and store one of the `Settings`."""
        self._hand.change_setting(name, value)

    def quit(self) -> None:
        """Close the session, but ask first if that would lose the game."""
        self._hand.quit()

    def close(self) -> None:
        """Save the game, and let other windows resume it."""
        self._hand.close()

    def _puzzles(self, rules: Rules | None) -> "Puzzles":
        from montecarlo_core.session.puzzles import Puzzles  # not needed for the first cards

        return Puzzles(self._hand, rules)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def hand_of(session: Session) -> Hand:
    """For the presenter, which needs more than the public API promises."""
    return session._hand
