"""The SQLite file: its schema, and what to do when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from montecarlo_core.play.locks import lock

FILE_NAME = "montecarlo.db"
_BUSY_SECONDS = 1.0

# Entry N takes a store from version N to N + 1. A released entry never changes.
_MIGRATIONS = [
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE saves (
        id TEXT PRIMARY KEY, seat TEXT NOT NULL, saved REAL NOT NULL, record TEXT NOT NULL,
        played INTEGER NOT NULL, seconds REAL NOT NULL, hinted INTEGER NOT NULL,
        undone INTEGER NOT NULL, watched INTEGER NOT NULL
    );
    CREATE TABLE results (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, variant TEXT NOT NULL,
        rules TEXT NOT NULL, seed TEXT, result TEXT NOT NULL, cards_left INTEGER NOT NULL,
        seconds REAL NOT NULL, unaided INTEGER NOT NULL, ended REAL NOT NULL, record TEXT NOT NULL
    );
    CREATE INDEX results_by_rules ON results (variant, rules);
    """
]
SCHEMA_VERSION = len(_MIGRATIONS)
_TABLES = {"settings", "saves", "results"}

Statement = tuple[str, Sequence[object]]


class _Damaged(Exception):
    pass


class _TooNew(Exception):
    pass


class Database:
    """Never raises for a fault of the disk or the file: `problem` says what is wrong."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.problem: str | None = None
        self.notices: list[str] = []
        self._connection: sqlite3.Connection | None = None

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connect().execute(query, values).fetchall()
        except (sqlite3.Error, OSError, _TooNew) as error:
            self._fail(error)
            return []

    def write(self, *statements: Statement) -> None:
        """Run the statements as one transaction."""
        try:
            with self._connect() as connection:
                for query, values in statements:
                    connection.execute(query, values)
            self.problem = None
        except (sqlite3.Error, OSError, _TooNew) as error:
            self._fail(error)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _fail(self, error: Exception) -> None:
        # No path here: visitors of `serve` see this message.
        cause = error.strerror or "it is in use" if isinstance(error, OSError) else str(error)
        self.problem = f"Not saving: {cause[:1].lower()}{cause[1:]}."
        self.close()  # the next call looks at the file afresh

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                self._connection = _open(self.path)
            except _Damaged:
                self._set_aside()
                self._connection = _open(self.path)
        return self._connection

    def _set_aside(self) -> None:
        with ExitStack() as held:
            held.callback(lock(self.path.parent / "locks" / "repair.lock", _BUSY_SECONDS).release)
            with suppress(_Damaged), closing(_open(self.path)):
                return  # another window has just replaced it
            stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
            aside = self.path.with_name(f"{FILE_NAME}.damaged-{stamp}")
            self.path.rename(aside)
            with suppress(FileNotFoundError):
                Path(f"{self.path}-journal").rename(f"{aside}-journal")
        self.notices.append(f"The store was damaged, and is set aside as {aside.name}.")


def _open(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level="IMMEDIATE")
    try:
        _prepare(connection)
    except BaseException as error:
        connection.close()
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise _Damaged from error
        raise
    return connection


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise _TooNew("the store is from a newer version, and is left untouched")
    return version


def _prepare(connection: sqlite3.Connection) -> None:
    connection.text_factory = lambda data: data.decode(errors="replace")
    version = _version(connection)
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise _Damaged
    connection.execute("PRAGMA synchronous = NORMAL")
    if version < SCHEMA_VERSION:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Asked again under the lock, since another window may have been quicker.
            for migration in _MIGRATIONS[_version(connection) :]:
                for statement in migration.split(";"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
    if not {name for (name,) in connection.execute("SELECT name FROM sqlite_master")} >= _TABLES:
        raise _Damaged
