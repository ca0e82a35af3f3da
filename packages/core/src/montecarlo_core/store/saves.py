"""The games that can be resumed, as the store keeps them."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict, fields

from montecarlo_core.common.errors import InputError, message_of
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.games.game import Game, Progress, freeze, thaw
from montecarlo_core.games.record import Record
from montecarlo_core.plugins.registry import Registry
from montecarlo_core.rules.position import Status
from montecarlo_core.store.locks import Claims
from montecarlo_core.store.results import counting, noting_help
from montecarlo_core.store.seat import PLAYER, Seat
from montecarlo_core.store.statistics import LEVELS

Clock = Callable[[], float]

_PROGRESS = [field.name for field in fields(Progress)]

# Games resume by `serial`, which only ever rises, because the system's clock can be set back.
_SAVE = f"""
    INSERT OR REPLACE INTO saves (seat, saved, record, serial, {", ".join(_PROGRESS)})
    VALUES (
        :seat, :saved, :record, (SELECT coalesce(max(serial), 0) + 1 FROM saves),
        {", ".join(f":{name}" for name in _PROGRESS)}
    )
"""
_LATEST_FIRST = "ORDER BY serial DESC, saved DESC"
_OF_THE_PLAYER = f"seat = :seat OR {PLAYER} = '' AND (seat = '' OR seat IN host_seats)"
_MOST_NOTICES = 3


class Saves:
    """One seat's saved games. A window claims a game before it plays it."""

    def __init__(self, seat: Seat, claims: Claims) -> None:
        self._seat, self._claims = seat, claims

    @property
    def is_empty(self) -> bool:
        return not self._seat.read(f"SELECT 1 FROM saves WHERE {_OF_THE_PLAYER} LIMIT 1")

    def keep(self, game: Game) -> None:
        whole, progress = freeze(game)
        self._claims.take(progress.id)
        self._seat.write(
            *noting_help(game),
            *(counting(game) if game.status is not Status.PLAYING else []),
            (_SAVE, asdict(progress) | {"saved": time.time(), "record": str(whole)}),
        )

    def keep_time(self, game: Game) -> None:
        """Cheaper than `keep`, for a game in which only the clock has changed."""
        values = {"id": game.progress.id, "seconds": game.elapsed}
        self._seat.write(("UPDATE saves SET seconds = :seconds WHERE id = :id", values))

    def give_up(self, game: Game) -> None:
        game_id = game.progress.id
        deleting = "DELETE FROM saves WHERE id = :id", {"id": game_id}
        self._seat.write(*noting_help(game), *counting(game), deleting)
        if not self._seat.database.problem:  # else its old save is there, and must not be resumed
            self._claims.release(game_id, for_good=True)

    def release(self, game: Game) -> None:
        """Let other windows resume a game."""
        self._claims.release(game.progress.id)

    def resume(
        self, registry: Registry, clock: Clock, wanted: Callable[[Game], bool]
    ) -> Game | None:
        """Claim this seat's latest game that is wanted.

        Later ones that are over or were never begun are cleared away.
        """
        query = f"SELECT id FROM saves WHERE seat = :seat {_LATEST_FIRST}"
        faults: Counter[str] = Counter()
        found = None
        for (game_id,) in self._seat.read(query):
            if not self._claims.take(game_id):
                continue
            game = self._load(game_id, registry, clock, faults)
            if game and wanted(game):
                found = game
                break
            if game and not is_resumable(game):
                self.give_up(game)
            self._claims.release(game_id)
        self._tell_of(faults)
        return found

    def unfinished(self, registry: Registry, clock: Clock) -> Iterator[Game]:
        """The games in progress at any of the player's seats, but for this window's. Unclaimed."""
        query = f"SELECT id FROM saves WHERE {_OF_THE_PLAYER} {_LATEST_FIRST}"
        for (game_id,) in self._seat.read(query):
            if game_id not in self._claims:
                game = self._load(game_id, registry, clock, Counter())
                if game and game.in_progress:
                    yield game

    def take(self, listed: Game, registry: Registry, clock: Clock) -> Game:
        """Claim one of the `unfinished` games, as it stands now."""
        game_id = listed.progress.id
        if not self._claims.take(game_id):
            raise InputError(Phrase("that game is open in another window"))
        if game := self._load(game_id, registry, clock, Counter()):
            return game
        self._claims.release(game_id)
        raise InputError(Phrase("that game cannot be opened now"))

    def _load(
        self, game_id: str, registry: Registry, clock: Clock, faults: Counter[str]
    ) -> Game | None:
        query = f"SELECT record, {', '.join(_PROGRESS)} FROM saves WHERE id = :id"
        for text, *values in self._seat.read(query, id=game_id):
            progress = Progress(*values)
            try:
                record = Record.parse(str(text), registry)
                is_timed = isinstance(progress.seconds, float)
                if progress.played not in range(len(record.moves) + 1) or not is_timed:
                    raise InputError(Phrase("its data is damaged"))
                progress.level = progress.level if progress.level in LEVELS else None
                return thaw(record, progress, clock)
            except InputError as error:
                faults[message_of(error)] += 1
        return None

    def _tell_of(self, faults: Counter[str]) -> None:
        causes = faults.most_common(_MOST_NOTICES)
        if others := faults.total() - sum(count for _, count in causes):
            causes.append((Phrase("there are other faults"), others))
        self._seat.database.notices += [
            Phrase.counted(
                "{count} saved game is kept for later: {cause}.",
                "{count} saved games are kept for later: {cause}.",
                count=count,
                cause=cause,
            )
            for cause, count in causes
        ]


def is_resumable(game: Game) -> bool:
    """Whether a game is worth coming back to unasked."""
    return game.in_progress or (game.status is Status.PLAYING and not game.progress.disposable)
