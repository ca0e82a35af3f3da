"""The games that have counted, as the store keeps them."""

import time
from datetime import UTC, datetime

from montecarlo_core.common.text import printable
from montecarlo_core.games.game import Game, freeze
from montecarlo_core.games.record import is_opening
from montecarlo_core.games.wording import DEAL
from montecarlo_core.rules.position import Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.store import statistics
from montecarlo_core.store.database import Statement
from montecarlo_core.store.days import marking_day
from montecarlo_core.store.seat import PLAYER, Seat
from montecarlo_core.store.statistics import PastGame, Statistics

_OWN = f"""player = {PLAYER}
    AND typeof(seconds) = 'real' AND typeof(ended) = 'real' AND ended BETWEEN 0 AND 1e11"""
_LARGEST_NUMBER = 2**62

_NOTE_HELP = f"INSERT OR IGNORE INTO helped VALUES ({PLAYER}, :rules, :deal)"

LATEST_FIRST = "ORDER BY serial DESC"
_NEXT_SERIAL = f"(SELECT coalesce(max(serial), 0) + 1 FROM results WHERE player = {PLAYER})"

# A game has one row, which a later ending replaces. A win stands, and giving up an undone
# loss leaves it a loss. Help with this deal in any earlier game also makes this one aided.
# An ending that is already saved has been counted.
_COUNT = f"""
    INSERT INTO results (
        player, id, variant, rules, seed, level, result, cards_left, seconds, ended, record,
        unaided, serial
    )
    SELECT
        {PLAYER}, :id, :variant, :rules, :seed, :level, :result, :left, :seconds, :ended, :record,
        NOT :undone AND ({PLAYER}, :rules, :deal) NOT IN helped, {_NEXT_SERIAL}
    WHERE NOT EXISTS (
        SELECT 1 FROM saves WHERE :is_over AND id = :save AND record = :record AND played = :played
    )
    ON CONFLICT (id) DO UPDATE SET
        result = excluded.result, cards_left = excluded.cards_left, seconds = excluded.seconds,
        unaided = excluded.unaided, record = excluded.record
    WHERE result != '{statistics.WON}' AND excluded.result != '{statistics.ABANDONED}'
"""
# A game keeps its place in the order, and so in the streaks, until it is won.
_MAKE_LATEST = f"""
    UPDATE results SET player = {PLAYER}, ended = :ended, serial = {_NEXT_SERIAL}
    WHERE id = :id AND result != '{statistics.WON}'
"""


def noting_help(game: Game) -> list[Statement]:
    """What makes the store remember that the player was helped with a deal."""
    progress = game.progress
    return [(_NOTE_HELP, _deal_of(game))] if progress.hinted or progress.watched else []


def counting(game: Game) -> list[Statement]:
    """What counts a game as it stands, after `noting_help` and before its save is changed.

    One without moves does not count.
    """
    whole, progress = freeze(game)
    if not whole.moves:
        return []
    endings = {Status.WON: statistics.WON, Status.LOST: statistics.LOST}
    result = endings.get(game.status, statistics.ABANDONED)
    # The moves before a start in mid-game were not the player's either.
    is_own = not progress.watched and is_opening(game.rules, whole.start)
    values = _deal_of(game) | {
        "save": progress.id,
        "played": progress.played,
        "is_over": game.status is not Status.PLAYING,
        "id": progress.counts_as or progress.id,
        "variant": game.rules.name,
        "seed": None if game.seed is None else str(game.seed),  # too large for SQLite's integers
        "level": progress.level,
        "result": result if is_own else statistics.WATCHED,
        "left": game.position.left,
        "seconds": progress.seconds,
        "undone": progress.undone,
        "ended": time.time(),
        "record": str(game.record),
    }
    if values["result"] != statistics.WON:
        return [(_COUNT, values)]
    return [(_MAKE_LATEST, values), (_COUNT, values), *marking_day(DEAL, progress)]


def _deal_of(game: Game) -> dict[str, object]:
    start = game.record.start
    cards = " ".join(map(str, (*start.cells, *start.stock)))
    return {"rules": game.rules.fingerprint, "deal": cards if game.seed is None else str(game.seed)}


class Results:
    """One player's counted games."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    @property
    def is_empty(self) -> bool:
        return not self._seat.read(f"SELECT 1 FROM results WHERE player = {PLAYER} LIMIT 1")

    @property
    def has_unwritten(self) -> bool:
        """Whether a game has ended that the store could not count, even at one more try."""
        self._seat.database.write_waiting()
        return any(query == _COUNT for query, _ in self._seat.database.waiting)

    def note_help(self, game: Game) -> None:
        self._seat.write(*noting_help(game))

    def result_of(self, game: Game) -> tuple[str | None, bool]:
        """How a game has counted, even if its end was undone, and whether it was unaided."""
        query = "SELECT result, unaided FROM results WHERE id = :id"
        rows = self._seat.read(query, id=game.progress.counts_as or game.progress.id)
        return next(((result, bool(unaided)) for result, unaided in rows), (None, False))

    def forget(self) -> None:
        tables = "results", "puzzle_results"
        self._seat.write(
            *((f"DELETE FROM {table} WHERE player = {PLAYER}", {}) for table in tables)
        )

    def id_of(self, past: PastGame) -> str | None:
        query = f"SELECT id FROM results WHERE number = :number AND record = :record AND {_OWN}"
        rows = self._seat.read(query, number=past.number, record=past.record)
        return next((game_id for (game_id,) in rows), None)

    def best(self, rules: Rules) -> float | None:
        query = f"""SELECT min(seconds) FROM results WHERE variant = :variant AND rules = :rules
            AND result = '{statistics.WON}' AND {_OWN}"""
        rows = self._seat.read(query, variant=rules.name, rules=rules.fingerprint)
        return next((best for (best,) in rows), None)

    def totals(self, variant: str, fingerprint: str) -> Statistics:
        query = f"""SELECT result, seconds, unaided, level FROM results
            WHERE variant = :variant AND rules = :rules AND {_OWN} ORDER BY serial"""
        games = self._seat.read(query, variant=variant, rules=fingerprint)
        return statistics.add_up(printable(variant), games)

    def all_totals(self) -> list[Statistics]:
        query = f"""SELECT variant, rules FROM results WHERE player = {PLAYER}
            GROUP BY 1, 2 ORDER BY max(serial) DESC"""
        return [self.totals(*row) for row in self._seat.read(query)]

    def recent(self, limit: int | None, rules: Rules | None) -> list[PastGame]:
        order = f"{LATEST_FIRST} LIMIT :limit"
        most = -1 if limit is None else min(limit, _LARGEST_NUMBER)
        if rules is None:
            return self._games(order, limit=most)
        names = {"variant": rules.name, "rules": rules.fingerprint}
        return self._games(
            f"AND variant = :variant AND rules = :rules {order}", limit=most, **names
        )

    def numbered(self, number: int) -> PastGame | None:
        if abs(number) > _LARGEST_NUMBER:
            return None
        return next(iter(self._games("AND number = :number", number=number)), None)

    def _games(self, narrowing: str, **values: object) -> list[PastGame]:
        # The records are large, so they are fetched only for the rows that are chosen.
        rows = self._seat.read(
            f"""SELECT number, variant, seed, result, cards_left, seconds, unaided, ended, record,
                level FROM results
            WHERE number IN (SELECT number FROM results WHERE {_OWN} {narrowing})
            {LATEST_FIRST}""",
            **values,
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
                level and printable(level),
            )
            for number, variant, seed, result, left, seconds, unaided, ended, record, level in rows
        ]
