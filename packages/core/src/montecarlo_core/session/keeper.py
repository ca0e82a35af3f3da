"""Which saved game a session comes back to, and when a game is written or dropped."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.games.deals import is_deal_of_day
from montecarlo_core.games.game import Game, Progress, new_id, thaw
from montecarlo_core.games.record import Record
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.position import Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session.dealer import Deal
from montecarlo_core.store.days import as_date
from montecarlo_core.store.saves import is_resumable
from montecarlo_core.store.statistics import WATCHED, PastGame
from montecarlo_core.store.store import Store

_PATIENCE_SECONDS = 20
_LOCKED = Phrase("Waiting for the store, which another program has locked…")


@dataclass(frozen=True)
class UnfinishedGame:
    """A saved game that the player can go back to. A daily deal has its `day`."""

    rules: Rules
    seed: int | None
    left: int
    seconds: float
    day: date | None
    _game: Game = field(repr=False, compare=False)


class Keeper:
    """With `reconnects`, a session comes back to the very table that the player last saw.

    That may be a finished game or one without a move. But a server that is started with
    another deal must show that deal, so each save notes which deal was on offer.
    """

    def __init__(
        self,
        store: Store,
        registry: Registry,
        clock: Callable[[], float],
        today: Callable[[], date],
        offered: Deal | None,
        reconnects: bool,
    ) -> None:
        self.store, self.clock, self.today = store, clock, today
        self._saves, self._registry, self._offered = store.saves, registry, offered
        self._offer = _describe(offered) if reconnects else None

    def find(self, notify: Callable[[str], None]) -> Game | None:
        """The saved game to open with, if there is one."""
        if self._offered and self._offer is None:
            return None
        self.store.seat.database.wait_while_locked(_PATIENCE_SECONDS, lambda: notify(_LOCKED))
        return self._saves.resume(self._registry, self.clock, self._is_wanted)

    @property
    def has_newcomer(self) -> bool:
        """Whether the player has neither a counted game nor a saved one."""
        return self.store.results.is_empty and self._saves.is_empty and not self.store.problem

    def save(self, game: Game) -> None:
        progress = game.progress
        progress.offer = self._offer
        if not progress.day and self._is_of_day(game, self.today()):
            progress.day = self.today().isoformat()
        if self._is_worth_keeping(game) or progress.hinted:
            self._saves.keep(game)

    def put_away(self, game: Game) -> None:
        """Stop playing a game, without giving it up."""
        if self._is_worth_keeping(game):
            self.save(game)
            if not self.store.problem:
                self._saves.release(game)
        else:
            self._saves.give_up(game)

    def retried(self, record: Record, past: PastGame, played: int) -> Game:
        """A past game after some moves. It keeps its time, or a late retry would set a Best."""
        progress = Progress(new_id(), played, past.seconds, hinted=True, level=past.level)
        progress.watched = past.result == WATCHED
        progress.counts_as = self.store.results.id_of(past)
        return thaw(record, progress, self.clock)

    def is_of_deal(self, game: Game, deal: Deal) -> bool:
        if game.rules != (deal.rules or self._registry.rules()):
            return False
        day = self.day_of(deal)
        return self._is_of_day(game, day) if day else deal.seed in (None, game.seed)

    def day_of(self, deal: Deal) -> date | None:
        """Raises InputError for a day that is still to come."""
        if deal.day and deal.day > self.today():
            raise InputError(f"{deal.day} is still to come")
        return self.today() if deal.daily else deal.day

    def unfinished(self, deal: Deal | None = None) -> tuple[UnfinishedGame, ...]:
        return tuple(
            UnfinishedGame(
                game.rules,
                game.seed,
                game.position.left,
                game.elapsed,
                as_date(game.progress.day),
                game,
            )
            for game in self._saves.unfinished(self._registry, self.clock)
            if deal is None or self.is_of_deal(game, deal)
        )

    def take(self, listed: UnfinishedGame) -> Game:
        return self._saves.take(listed._game, self._registry, self.clock)

    def _is_of_day(self, game: Game, day: date) -> bool:
        return game.progress.day == day.isoformat() or is_deal_of_day(game.rules, game.seed, day)

    def _is_worth_keeping(self, game: Game) -> bool:
        return self._offer is not None or bool(game.moves) or is_resumable(game)

    def _is_wanted(self, game: Game) -> bool:
        offer, deal = game.progress.offer, self._offered
        if self._offer is None:
            return is_resumable(game)
        if offer == self._offer:
            return True
        if deal is None:
            return is_resumable(game) or (offer is None and game.status is not Status.PLAYING)
        return game.in_progress and self.is_of_deal(game, deal)


def _describe(deal: Deal | None) -> str:
    if deal is None:
        return ""
    return f"{deal.rules and deal.rules.name} {deal.seed} {deal.day or deal.daily}"
