"""Finds the deal that the player asked for: by seed, by date or at random."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from montecarlo_core.coaching.levels import has_levels, seed_of_level
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase, percent, sentences
from montecarlo_core.games.deals import candidate_seeds, pick_seed
from montecarlo_core.games.game import Game
from montecarlo_core.games.wording import LEVEL_NAMES
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel
from montecarlo_core.search.solver import Verdict, solve
from montecarlo_core.session.first_deals import FIRST_DEALS, first_seeds
from montecarlo_core.session.state import Note, Tone
from montecarlo_core.store.settings import Settings, changed

_QUIET_SECONDS, _SECONDS_BETWEEN_REPORTS = 1.0, 2.0
_EASY = Settings.LEVELS[0]


@dataclass(frozen=True)
class Deal:
    """A deal to play: that of a `seed`, the `daily` one, a `game` set up by hand, or a random one.

    Without `rules` it is of the variant in hand, or the one chosen last. With `winnable`, the
    solver must be able to win it. A random deal is of the level in the settings. A `level`, or
    "" for any, replaces that setting once the deal is on the table. A past `day` has its daily
    deal too, which earns no streak.
    """

    rules: Rules | None = None
    seed: int | None = None
    daily: bool = False
    winnable: bool = False
    game: Game | None = None
    level: str | None = None
    day: date | None = None

    def __post_init__(self) -> None:
        if self.daily + sum(way is not None for way in (self.seed, self.game, self.day)) > 1:
            raise InputError("choose a deal one way: by seed, daily, day or game")
        changed(Settings(), level=self.level or "")


class Found(NamedTuple):
    """The deal's seed and chosen level. `note` says so if it is not what the settings ask for."""

    seed: int | None
    level: str | None = None
    note: Note = Note()
    guided: bool = False


class DealSearch(NamedTuple):
    """All that is needed to find a deal. It touches nothing stored, so a refusal costs nothing.

    The deal is the `position` given, which is that of `seed` if it has one. Without a position it
    is that of the `day`, or else a random one. `must_win` refuses any deal that is not proven
    winnable, while `prefers_win` only says so.
    """

    rules: Rules
    position: Position | None
    seed: int | None
    day: date | None
    level: str
    must_win: bool
    prefers_win: bool
    clock: Callable[[], float]
    for_newcomer: bool = False
    first_seed: int | None = None

    def find(self, report: Callable[[str], None], cancel: Cancel) -> Found:
        """A long search is reported now and then."""
        watch = _SearchWatch(self.clock, report, cancel)
        if self.position:
            return self._given(self.position, watch)
        if self.day:
            return Found(pick_seed(self.rules, day=self.day, winnable=True, cancel=watch.poll))
        if self.for_newcomer and (seed := self._first(watch)) is not None:
            return Found(seed, _EASY if has_levels(self.rules) else None, guided=True)
        return self._random(watch)

    def _first(self, watch: "_SearchWatch") -> int | None:
        """A newcomer does not wait for the levels to be measured."""
        if self.first_seed is not None:
            return self.first_seed
        if shipped := FIRST_DEALS.get(self.rules.fingerprint):
            return random.choice(shipped)
        if not has_levels(self.rules):
            return None
        return next(first_seeds(self.rules, list(candidate_seeds()), watch.poll), None)

    def _given(self, position: Position, watch: "_SearchWatch") -> Found:
        self.rules.status(position)  # a faulty policy raises while the game in hand is still there
        if not (self.must_win or self.prefers_win):
            return Found(self.seed)
        verdict = solve(self.rules, position, cancel=watch.poll).verdict
        if verdict is Verdict.WINNABLE:
            return Found(self.seed)
        is_lost = verdict is Verdict.UNWINNABLE
        if self.must_win:
            name = "this deal" if self.seed is None else f"seed {self.seed}"
            fault = f"{name} cannot be won" if is_lost else f"the solver cannot decide {name}"
            raise InputError(f"a winnable deal was asked for, but {fault}")
        text = Phrase("Winnable deals only is on, but the solver cannot decide this one.")
        if is_lost:
            text = Phrase("Winnable deals only is on, but this one cannot be won.")
        return Found(self.seed, note=Note(text, Tone.BAD))

    def _random(self, watch: "_SearchWatch") -> Found:
        """A setting that these rules cannot meet must not leave the player without a game."""
        rules, level, note = self.rules, self.level, Note()
        if level:
            try:
                return Found(_seed_of_level(rules, level, watch), level)
            except InputError as error:
                note = Note(Note.of(error).text)
        if level or self.must_win or self.prefers_win:
            try:
                return Found(pick_seed(rules, winnable=True, cancel=watch.poll), note=note)
            except InputError as error:
                if self.must_win:
                    raise
                note = Note.of(error)
        return Found(pick_seed(rules, cancel=watch.poll), note=note)


class _SearchWatch:
    """Searches ask often whether they are cancelled, which is also when to say that they go on."""

    def __init__(
        self, clock: Callable[[], float], report: Callable[[str], None], cancel: Cancel
    ) -> None:
        self._clock, self._report, self._cancel = clock, report, cancel
        self._began = clock()
        self._due = self._began + _QUIET_SECONDS
        self.level: str | None = None
        self.measured: float | None = None

    def poll(self) -> bool:
        if (now := self._clock()) >= self._due:
            self._due = now + _SECONDS_BETWEEN_REPORTS
            self._report(self._news(round(now - self._began)))
        return self._cancel()

    def _news(self, seconds: int) -> str:
        if self.measured is not None:
            return Phrase(
                "Measuring the levels of these rules… {done}", done=percent(self.measured)
            )
        wanted = Phrase("Looking for a winnable deal…")
        if self.level:
            wanted = Phrase("Looking for a deal ({level})…", level=LEVEL_NAMES[self.level])
        # Translators: "s" is short for seconds.
        return sentences(wanted, Phrase("{seconds} s", seconds=seconds))


def _seed_of_level(rules: Rules, level: str, watch: _SearchWatch) -> int:
    def note_progress(share: float) -> None:
        watch.measured = share if has_levels(rules) is None else None

    watch.level = level
    seeds = candidate_seeds()
    try:
        seed = seed_of_level(rules, level, seeds, cancel=watch.poll, progress=note_progress)
    finally:
        watch.level = watch.measured = None
    if seed is None:
        raise InputError(Phrase("found no deal of this level: {level}", level=LEVEL_NAMES[level]))
    return seed
