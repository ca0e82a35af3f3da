"""Turn a wish for a deal into a game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from montecarlo_core.play.deals import pick_seed
from montecarlo_core.play.game import Game, progress_of
from montecarlo_core.play.settings import Settings
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.solver import Verdict, solve

_QUIET_SECONDS, _SECONDS_BETWEEN_REPORTS = 1.0, 3.0


@dataclass(frozen=True)
class Deal:
    """A deal to play: that of a `seed`, the `daily` one, a `game` set up by hand, or a random one.

    Without `rules` it is of the variant in hand, or the one chosen last. With `winnable`, the
    solver must be able to win it.
    """

    rules: Rules | None = None
    seed: int | None = None
    daily: bool = False
    winnable: bool = False
    game: Game | None = None

    def __post_init__(self) -> None:
        if (self.seed is not None) + self.daily + (self.game is not None) > 1:
            raise InputError("choose a deal one way: by seed, daily or game")


@dataclass(frozen=True)
class Dealer:
    """Touches nothing that is stored, so a refusal costs nothing and any thread may deal."""

    registry: Registry
    clock: Callable[[], float]
    today: Callable[[], date]

    def deal(
        self,
        deal: Deal,
        settings: Settings,
        report: Callable[[str], None],
        cancel: Callable[[], bool] = lambda: False,
    ) -> Game:
        """Raises InputError if there is no such deal. A long search is reported now and then."""
        if deal.rules is None and deal.game is None:
            with suppress(InputError):  # the variant that was chosen last may be gone
                rules = self.registry.rules(settings.variant or None)
                return self.deal(replace(deal, rules=rules), settings, report, cancel)
        rules = deal.rules or self.registry.rules()
        poll = self._reporting(report, cancel)
        game = deal.game if deal.seed is None else Game(rules, deal.seed, clock=self.clock)
        if game is None:
            game = Game(rules, self._pick(rules, deal, settings, poll), clock=self.clock)
        elif deal.winnable:
            _check_winnable(game, poll)
        progress_of(game).disposable = True
        return game

    def _pick(self, rules: Rules, deal: Deal, settings: Settings, poll: Callable[[], bool]) -> int:
        if deal.daily or deal.winnable:
            day = self.today() if deal.daily else None
            return pick_seed(rules, day=day, winnable=True, cancel=poll)
        if settings.winnable_only:
            # A standing wish that these rules cannot meet must not leave the player without a game.
            with suppress(InputError):
                return pick_seed(rules, winnable=True, cancel=poll)
        return pick_seed(rules, cancel=poll)

    def _reporting(
        self, report: Callable[[str], None], cancel: Callable[[], bool]
    ) -> Callable[[], bool]:
        """Searches ask `cancel` often, which is also the moment to say that they go on."""
        began = self.clock()
        due = began + _QUIET_SECONDS

        def poll() -> bool:
            nonlocal due
            if (now := self.clock()) >= due:
                due = now + _SECONDS_BETWEEN_REPORTS
                report(f"Looking for a winnable deal… {now - began:.0f} s")
            return cancel()

        return poll


def _check_winnable(game: Game, cancel: Callable[[], bool]) -> None:
    verdict = solve(game.rules, game.position, cancel=cancel).verdict
    name = "this deal" if game.seed is None else f"seed {game.seed}"
    if verdict is Verdict.UNWINNABLE:
        raise InputError(f"a winnable deal was asked for, but {name} cannot be won")
    if verdict is Verdict.UNKNOWN:
        raise InputError(f"a winnable deal was asked for, but the solver cannot decide {name}")
