"""Locks that end with their process, even after `kill -9`.

Each is an exclusive transaction on an empty SQLite file. That works wherever the store
does, and a lock library would add a tenth to the table's start-up.
"""

import hashlib
import sqlite3
from contextlib import suppress
from pathlib import Path


def lock(path: Path, wait: float = 0.0) -> sqlite3.Connection:
    """Held until it is closed. Raises sqlite3.OperationalError if someone else has it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class Claims:
    """Which saved games this window has open."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, sqlite3.Connection] = {}

    def take(self, game_id: str) -> bool:
        """False if another window has the game."""
        if game_id not in self._held:
            try:
                self._held[game_id] = lock(self._path(game_id))
            except (sqlite3.Error, OSError) as error:
                # Where no lock can be written, no game can be overwritten either.
                return getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY
        return True

    def release(self, game_id: str, *, for_good: bool = False) -> None:
        if connection := self._held.pop(game_id, None):
            connection.close()
            if for_good:
                with suppress(OSError):
                    self._path(game_id).unlink()

    def release_all(self) -> None:
        for game_id in list(self._held):
            self.release(game_id)

    def _path(self, game_id: str) -> Path:
        return self._folder / f"{hashlib.sha256(str(game_id).encode()).hexdigest()[:16]}.lock"
