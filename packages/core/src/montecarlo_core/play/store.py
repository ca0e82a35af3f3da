"""Saved games, results and settings."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from montecarlo_core.play import statistics
from montecarlo_core.play.database import Database, Statement
from montecarlo_core.play.game import Game, Progress, freeze, thaw
from montecarlo_core.play.locks import Claims
from montecarlo_core.play.record import Record
from montecarlo_core.play.statistics import PastGame, Statistics
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.errors import InputError
from montecarlo_core.rules.position import Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.rules.text import printable

_PROGRESS = "id, played, seconds, hinted, undone, watched"
_READABLE = "typeof(seconds) = 'real' AND typeof(ended) = 'real' AND ended BETWEEN 0 AND 1e11"

# A game has one row, which a later ending replaces. A win stands, and giving up an undone
# loss leaves it a loss.
_COUNT = f"""
    INSERT INTO results
        (id, variant, rules, seed, result, cards_left, seconds, unaided, ended, record)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET
        result = excluded.result, cards_left = excluded.cards_left, seconds = excluded.seconds,
        unaided = excluded.unaided, ended = excluded.ended, record = excluded.record
    WHERE result != '{statistics.WON}' AND excluded.result != '{statistics.ABANDONED}'
        AND record != excluded.record
"""


class Store:
    """The player's data, in `folder`, else in MONTECARLO_HOME or the platform's data folder.

    No method raises for a full disk or a bad file; see `problem` and `take_notices`. Each
    `seat` has its own saved games; statistics and settings are shared.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None, *, seat: str = "") -> None:
        home = folder or os.environ.get("MONTECARLO_HOME")
        self.folder = Path(home) if home else user_data_path("montecarlo-solitaire", False)
        self._seat = seat
        self._database = Database(self.folder)
        self._claims = Claims(self.folder / "locks")

    @property
    def problem(self) -> str | None:
        """Why games are not being saved, while that is so."""
        return self._database.problem

    def take_notices(self) -> list[str]:
        """News for the player, each given once, such as that a damaged store was set aside."""
        notices, self._database.notices = self._database.notices, []
        return notices

    def save(self, game: Game) -> None:
        """Keep a game as it stands, and count it if it has ended."""
        line, progress = freeze(game)
        self._claims.take(progress.id)
        finished = game.status is not Status.PLAYING
        self._database.write(
            (
                f"INSERT OR REPLACE INTO saves (seat, saved, record, {_PROGRESS}) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (self._seat, time.time(), str(line), *astuple(progress)),
            ),
            *(_counting(game) if finished else []),
        )

    def leave(self, game: Game) -> None:
        """Give a game up for good. If moves were made, it counts as played."""
        game_id = freeze(game)[1].id
        self._database.write(("DELETE FROM saves WHERE id = ?", (game_id,)), *_counting(game))
        self._claims.release(game_id, for_good=True)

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
        query = "SELECT id FROM saves WHERE seat = ? ORDER BY saved DESC"
        for (game_id,) in self._database.read(query, self._seat):
            if self._claims.take(game_id):
                game = self._load(game_id, registry, clock)
                if game and (finished or game.status is Status.PLAYING):
                    return game
                if game:
                    self.leave(game)
                self._claims.release(game_id)
        return None

    def statistics(self, rules: Rules) -> Statistics:
        """The totals for one rule set."""
        return self._totals(rules.name, rules.fingerprint)

    def all_statistics(self) -> list[Statistics]:
        """The totals for every rule set that was played, the latest first."""
        query = "SELECT variant, rules FROM results GROUP BY 1, 2 ORDER BY max(number) DESC"
        return [self._totals(*row) for row in self._database.read(query)]

    def recent(self, limit: int | None = 10, *, rules: Rules | None = None) -> list[PastGame]:
        """Counted games, the latest first."""
        rows = self._database.read(
            "SELECT number, variant, seed, result, cards_left, seconds, unaided, ended, record "
            f"FROM results WHERE {_READABLE} AND (? OR variant = ? AND rules = ?) "
            "ORDER BY number DESC LIMIT ?",
            *((False, rules.name, rules.fingerprint) if rules else (True, "", "")),
            -1 if limit is None else min(limit, 2**62),
        )
        return [
            PastGame(
                number,
                printable(variant),
                int(seed) if str(seed).isdecimal() else None,
                printable(result),
                left,
                seconds,
                bool(unaided),
                datetime.fromtimestamp(ended, UTC),
                str(record),
            )
            for number, variant, seed, result, left, seconds, unaided, ended, record in rows
        ]

    def settings(self) -> dict[str, object]:
        """Every setting that a front end has stored."""
        settings = {}
        for name, value in self._database.read("SELECT name, value FROM settings"):
            with suppress(ValueError):
                settings[name] = json.loads(value)
        return settings

    def set_setting(self, name: str, value: object) -> None:
        """Store any value that JSON can hold."""
        query = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
        self._database.write((query, (name, json.dumps(value))))

    def close(self) -> None:
        """Let other windows resume this one's games."""
        self._claims.release_all()
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _load(self, game_id: str, registry: Registry, clock: Callable[[], float]) -> Game | None:
        query = f"SELECT record, {_PROGRESS} FROM saves WHERE id = ?"
        for text, _, played, seconds, *flags in self._database.read(query, game_id):
            try:
                record = Record.parse(str(text), registry)
                if played not in range(len(record.moves) + 1) or not isinstance(seconds, float):
                    raise InputError("it is damaged")
            except InputError as error:
                self._database.notices.append(f"A saved game is kept for later: {error}")
            else:
                return thaw(record, Progress(game_id, played, seconds, *map(bool, flags)), clock)
        return None

    def _totals(self, variant: str, fingerprint: str) -> Statistics:
        query = (
            "SELECT result, seconds, unaided FROM results "
            f"WHERE variant = ? AND rules = ? AND {_READABLE} ORDER BY number"
        )
        games = self._database.read(query, variant, fingerprint)
        return statistics.add_up(printable(variant), games)


def _counting(game: Game) -> list[Statement]:
    line, progress = freeze(game)
    if not line.moves:
        return []
    result = {Status.WON: statistics.WON, Status.LOST: statistics.LOST}.get(
        game.status, statistics.ABANDONED
    )
    values = (
        progress.id,
        game.rules.name,
        game.rules.fingerprint,
        None if game.seed is None else str(game.seed),  # too large for SQLite's integers
        statistics.WATCHED if progress.watched else result,
        game.position.left,
        progress.seconds,
        not (progress.hinted or progress.undone or progress.watched),
        time.time(),
        str(game.record),
    )
    return [(_COUNT, values)]
