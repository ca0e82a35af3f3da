"""Saved games, results and settings."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from montecarlo_core.common.folders import data_folder
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.games.game import Game
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.position import Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.store.backups import check_store
from montecarlo_core.store.database import Database
from montecarlo_core.store.days import Days, days_of
from montecarlo_core.store.locks import Claims
from montecarlo_core.store.puzzle_book import PuzzleBook
from montecarlo_core.store.results import Results
from montecarlo_core.store.saves import Saves, is_resumable
from montecarlo_core.store.seat import PLAYER, Seat
from montecarlo_core.store.statistics import PastGame, Statistics


class Store:
    """The player's data, in `folder`, else in MONTECARLO_HOME or the platform's data folder.

    No method raises for a full disk or a bad file; see `problem` and `take_notices`. Each
    `seat` has its own saved games. Seats share the host's statistics and settings, unless
    they are opened as a `guest`.
    """

    def __init__(
        self, folder: str | os.PathLike[str] | None = None, *, seat: str = "", guest: bool = False
    ) -> None:
        self.folder = Path(folder) if folder else data_folder()
        self._database = Database(self.folder)
        self._reported: str | None = None
        self._claims = Claims(self.folder / "locks")
        self.path = self._database.path
        # These four are for the session and the display, and are not promised.
        self.seat = Seat(self._database, seat, guest)
        self.saves = Saves(self.seat, self._claims)
        self.results = Results(self.seat)
        self.puzzles = PuzzleBook(self.seat)

    @property
    def problem(self) -> str | None:
        """Why games are not being saved, while that is so."""
        cause = self.problem_cause
        return cause and Phrase("Not saving: {cause}.", cause=cause)

    @property
    def problem_cause(self) -> str | None:
        """The clause that `problem` puts in a sentence."""
        return self._database.problem or self._reported

    def report_problem(self, cause: str | None) -> None:
        """For a front end that keeps a copy of the file at `path`: why it cannot, or None."""
        self._reported = cause

    check_file = staticmethod(check_store)

    def take_notices(self) -> list[str]:
        """News for the player, each given once, such as that a damaged store was set aside."""
        notices, self._database.notices = self._database.notices, []
        return notices

    def save(self, game: Game) -> None:
        """Keep a game as it stands, and count it if it has ended."""
        self.saves.keep(game)

    def leave(self, game: Game) -> None:
        """Give a game up for good. If moves were made, it counts as played."""
        self.saves.give_up(game)

    def resume(
        self,
        registry: Registry,
        *,
        finished: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> Game | None:
        """The latest unfinished game that no other window has open.

        With `finished`, also a game that has ended but was not left. A game that these
        plugins cannot play is kept for later.
        """

        def is_wanted(game: Game) -> bool:
            return is_resumable(game) or (finished and game.status is not Status.PLAYING)

        return self.saves.resume(registry, clock, is_wanted)

    def statistics(self, rules: Rules) -> Statistics:
        """The totals for one rule set."""
        return self.results.totals(rules.name, rules.fingerprint)

    def all_statistics(self) -> list[Statistics]:
        """The totals for every rule set that was played, the latest first."""
        return self.results.all_totals()

    def recent(self, limit: int | None = 10, *, rules: Rules | None = None) -> list[PastGame]:
        """Counted games, the latest first."""
        return self.results.recent(limit, rules)

    def past_game(self, number: int) -> PastGame | None:
        """The counted game of that number, if there is one."""
        return self.results.numbered(number)

    def days(self, kind: str) -> Days:
        """The days whose "deal" was won, or whose "puzzle" was solved."""
        return days_of(self.seat, kind)

    def settings(self) -> dict[str, object]:
        """Every setting that a front end has stored."""
        settings = {}
        query = f"SELECT name, value FROM settings WHERE player = {PLAYER}"
        for name, value in self.seat.read(query):
            with suppress(ValueError):
                settings[name] = json.loads(value)
        return settings

    def set_setting(self, name: str, value: object) -> None:
        """Store any value that JSON can hold."""
        query = f"INSERT OR REPLACE INTO settings VALUES ({PLAYER}, :name, :value)"
        self.seat.write((query, {"name": name, "value": json.dumps(value)}))

    def close(self) -> None:
        """Let other windows resume this one's games."""
        self._database.close()
        self._claims.release_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
