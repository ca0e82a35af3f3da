"""Which saved game a session comes back to, and when a game is written or dropped."""

from collections.abc import Callable
from dataclasses import dataclass, field

from montecarlo_core.games.game import Game, progress_of
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.position import Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session.dealer import Deal
from montecarlo_core.store.puzzle_book import PuzzleBook
from montecarlo_core.store.results import noting_help
from montecarlo_core.store.saves import is_resumable
from montecarlo_core.store.statistics import PastGame
from montecarlo_core.store.store import Store, parts_of

_PATIENCE_SECONDS = 20


@dataclass(frozen=True)
class UnfinishedGame:
    """A saved game that the player can go back to."""

    rules: Rules
    seed: int | None
    left: int
    seconds: float
    _game: Game = field(repr=False, compare=False)


def game_of(listed: UnfinishedGame) -> Game:
    """To read, and not to play: only `Keeper.take` claims it."""
    return listed._game


class Keeper:
    """With `reconnects`, a session comes back to the very table that the player last saw.

    That may be a finished game or one without a move. But a server that is started with
    another deal must show that deal, so each save notes which deal was on offer.
    """

    seconds_between_saves = 5.0  # of a running clock

    def __init__(
        self,
        store: Store,
        registry: Registry,
        clock: Callable[[], float],
        offered: Deal | None,
        reconnects: bool,
    ) -> None:
        self._seat, self._saves, self._results = parts_of(store)
        self.puzzles = PuzzleBook(self._seat)
        self._registry, self._clock, self._offered = registry, clock, offered
        self._offer = _describe(offered) if reconnects else None

    def find(self, notify: Callable[[str], None]) -> Game | None:
        """The saved game to open with, if there is one."""
        if self._offered and self._offer is None:
            return None
        waiting = "Waiting for the store, which another program has locked…"
        self._seat.database.wait_while_locked(_PATIENCE_SECONDS, lambda: notify(waiting))
        return self._saves.resume(self._registry, self._clock, self._is_wanted)

    @property
    def has_newcomer(self) -> bool:
        """Whether the player has neither a counted game nor a saved one."""
        return self._results.is_empty and self._saves.is_empty and not self._seat.database.problem

    @property
    def has_unwritten_results(self) -> bool:
        return self._results.has_unwritten

    def save(self, game: Game) -> None:
        progress = progress_of(game)
        progress.offer = self._offer
        if self._is_worth_keeping(game) or progress.hinted:
            self._saves.keep(game)

    def give_up(self, game: Game) -> None:
        self._saves.give_up(game)

    def put_away(self, game: Game) -> None:
        """Stop playing a game, without giving it up."""
        if self._is_worth_keeping(game):
            self.save(game)
            if not self._seat.database.problem:
                self.release(game)
        else:
            self._saves.give_up(game)

    def release(self, game: Game) -> None:
        self._saves.release(game)

    def note_help(self, game: Game) -> None:
        self._seat.write(*noting_help(game))

    def best(self, rules: Rules) -> float | None:
        return self._results.best(rules)

    def result_of(self, game: Game) -> str | None:
        return self._results.result_of(game)

    def id_of(self, past: PastGame) -> str | None:
        return self._results.id_of(past)

    def unfinished(self) -> tuple[UnfinishedGame, ...]:
        return tuple(
            UnfinishedGame(game.rules, game.seed, game.position.left, game.elapsed, game)
            for game in self._saves.unfinished(self._registry, self._clock)
        )

    def take(self, listed: UnfinishedGame) -> Game:
        return self._saves.take(listed._game, self._registry, self._clock)

    def _is_worth_keeping(self, game: Game) -> bool:
        return self._offer is not None or bool(game.moves) or is_resumable(game)

    def _is_wanted(self, game: Game) -> bool:
        offer, deal = progress_of(game).offer, self._offered
        if self._offer is None:
            return is_resumable(game)
        if offer == self._offer:
            return True
        if deal is None:
            return is_resumable(game) or (offer is None and game.status is not Status.PLAYING)
        rules = deal.rules or self._registry.rules()
        is_that_deal = game.rules == rules and deal.seed in (None, game.seed)
        return game.in_progress and is_that_deal


def _describe(deal: Deal | None) -> str:
    return "" if deal is None else f"{deal.rules and deal.rules.name} {deal.seed} {deal.daily}"
