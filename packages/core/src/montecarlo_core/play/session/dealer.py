"""Turn a wish for a deal into a game."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from montecarlo_core.common.errors import InputError
from montecarlo_core.play.deals import candidate_seeds, pick_seed
from montecarlo_core.play.game import Game, progress_of
from montecarlo_core.play.session.first_deals import FIRST_DEALS
from montecarlo_core.play.session.state import Note
from montecarlo_core.play.settings import Settings
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.solver import Verdict, solve

_QUIET_SECONDS, _SECONDS_BETWEEN_REPORTS = 1.0, 2.0
_EASY = Settings.LEVELS[0]


@dataclass(frozen=True)
class Deal:
    """A deal to play: that of a `seed`, the `daily` one, a `game` set up by hand, or a random one.

    Without `rules` it is of the variant in hand, or the one chosen last. With `winnable`, the
    solver must be able to win it. A random deal is of the level in the settings.
    """

    rules: Rules | None = None
    seed: int | None = None
    daily: bool = False
    winnable: bool = False
    game: Game | None = None

    def __post_init__(self) -> None:
        if (self.seed is not None) + self.daily + (self.game is not None) > 1:
            raise InputError("choose a deal one way: by seed, daily or game")


class Dealt(NamedTuple):
    """A game, and what to tell the player if a standing wish could not be met."""

    game: Game
    note: Note = Note()


class Dealer(NamedTuple):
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
        *,
        for_newcomer: bool = False,
    ) -> Dealt:
        """Raises InputError if there is no such deal. A long search is reported now and then."""
        search = _Search(self.clock, report, cancel)
        if deal.game or deal.seed is not None or deal.daily:
            dealt = Dealt(self._given(deal, settings, search))
        else:
            dealt = self._random(deal, settings, search, for_newcomer)
        progress_of(dealt.game).disposable = True
        return dealt

    def _rules(self, deal: Deal, settings: Settings) -> Rules:
        with suppress(InputError):  # the variant that was chosen last may be gone
            return deal.rules or self.registry.rules(settings.variant or None)
        return self.registry.rules()

    def _given(self, deal: Deal, settings: Settings, search: "_Search") -> Game:
        game = deal.game
        if game is None:
            rules, seed = self._rules(deal, settings), deal.seed
            if seed is None:
                seed = pick_seed(rules, day=self.today(), winnable=True, cancel=search.poll)
            game = Game(rules, seed, clock=self.clock)
        if deal.winnable and not deal.daily:
            _check_winnable(game, search.poll)
        return game

    def _random(self, deal: Deal, settings: Settings, search: "_Search", is_new: bool) -> Dealt:
        rules, note = self._rules(deal, settings), Note()
        level = settings.level or (_EASY if is_new and _has_quick_levels(rules) else "")
        # A standing wish that these rules cannot meet must not leave the player without a game.
        if level:
            try:
                seed = _seed_of_level(rules, level, search, is_new)
            except InputError as error:
                note = Note(Note.of(error).text)
            else:
                game = Game(rules, seed, clock=self.clock)
                progress_of(game).level = level
                return Dealt(game)
        if level or deal.winnable or settings.winnable_only:
            try:
                seed = pick_seed(rules, winnable=True, cancel=search.poll)
                return Dealt(Game(rules, seed, clock=self.clock), note)
            except InputError as error:
                if deal.winnable:
                    raise
                note = Note.of(error)
        return Dealt(Game(rules, pick_seed(rules, cancel=search.poll), clock=self.clock), note)


class _Search:
    """Searches ask often whether they are cancelled, which is also when to say that they go on."""

    def __init__(
        self, clock: Callable[[], float], report: Callable[[str], None], cancel: Callable[[], bool]
    ) -> None:
        self._clock, self._report, self._cancel = clock, report, cancel
        self._began = clock()
        self._due = self._began + _QUIET_SECONDS
        self.wanted = "a winnable deal"
        self.measured: float | None = None

    def poll(self) -> bool:
        if (now := self._clock()) >= self._due:
            self._due = now + _SECONDS_BETWEEN_REPORTS
            if self.measured is None:
                self._report(f"Looking for {self.wanted}… {now - self._began:.0f} s")
            else:
                self._report(f"Measuring the levels of these rules… {self.measured:.0%}")
        return self._cancel()


def _has_quick_levels(rules: Rules) -> bool:
    if rules.fingerprint in FIRST_DEALS:
        return True
    from montecarlo_core.coaching.levels import has_levels  # not needed for most first cards

    return bool(has_levels(rules))


def _seed_of_level(rules: Rules, level: str, search: _Search, is_new: bool) -> int:
    if is_new and level == _EASY and rules.fingerprint in FIRST_DEALS:
        return random.choice(FIRST_DEALS[rules.fingerprint])
    from montecarlo_core.coaching.levels import has_levels, seed_of_level

    def note_progress(share: float) -> None:
        search.measured = share if has_levels(rules) is None else None

    search.wanted = f"{'an' if level == _EASY else 'a'} {level} deal"
    seeds = candidate_seeds()
    try:
        seed = seed_of_level(rules, level, seeds, cancel=search.poll, progress=note_progress)
    finally:
        search.wanted, search.measured = "a winnable deal", None
    if seed is None:
        raise InputError(f"found no {level} deal of {rules.title}")
    return seed


def _check_winnable(game: Game, cancel: Callable[[], bool]) -> None:
    verdict = solve(game.rules, game.position, cancel=cancel).verdict
    name = "this deal" if game.seed is None else f"seed {game.seed}"
    if verdict is Verdict.UNWINNABLE:
        raise InputError(f"a winnable deal was asked for, but {name} cannot be won")
    if verdict is Verdict.UNKNOWN:
        raise InputError(f"a winnable deal was asked for, but the solver cannot decide {name}")
