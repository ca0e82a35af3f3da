"""The SQLite file: how it is opened, and what to do when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.store import schema
from montecarlo_core.store.locks import lock

STORE_FILE_NAME = "montecarlo.db"
_BUSY_SECONDS = 1.0
_BURST_SECONDS = 0.1  # the queries of one action come this close together, and wait only once
_UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN)
_CAUSES = {
    sqlite3.SQLITE_FULL: Phrase("the disk is full"),
    sqlite3.SQLITE_READONLY: Phrase("the store is read-only"),
    sqlite3.SQLITE_BUSY: Phrase("another program has locked the store"),
}

Statement = tuple[str, Mapping[str, object]]


class _Damaged(Exception):
    pass


class Database:
    """Never raises for a fault of the disk or the file: the clause `problem` says what is wrong.

    Statements that could not be written are `waiting`, and are tried again before any other.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / STORE_FILE_NAME
        self.problem: str | None = None
        self.notices: list[str] = []
        self.waiting: list[Statement] = []
        self._connection: sqlite3.Connection | None = None
        self._is_copy = False
        self._locked_at: float | None = None

    def read(self, query: str, **values: object) -> list[Any]:
        if not self._is_copy:
            self.write_waiting()
        try:
            if self._connection is None:
                self.path.stat()
            return self._connect().execute(query, values).fetchall()
        except FileNotFoundError:
            return []  # making the file can wait for the first write, and need not delay start-up
        except (sqlite3.Error, OSError, schema.TooNew) as error:
            self._fail(error)
            return []

    def write(self, *statements: Statement) -> None:
        """Run the statements as one transaction."""
        self.waiting += statements
        try:
            if self._is_copy:
                self._disconnect()  # the file may have become writable
            with self._connect() as connection:
                if self._is_copy:
                    return
                for query, values in self.waiting:
                    connection.execute(query, values)
            self.problem, self.waiting = None, []
        except (sqlite3.Error, OSError, schema.TooNew) as error:
            self._fail(error)

    def write_waiting(self) -> None:
        if self.waiting:
            self.write()

    def wait_while_locked(self, seconds: float, on_waiting: Callable[[], None]) -> None:
        """Give another program time to finish, since a locked store reads as an empty one."""
        for attempt in range(round(seconds / _BUSY_SECONDS)):
            self._locked_at = None
            self.read("SELECT count(*) FROM schema_version")
            if self._locked_at is None:
                return
            self.problem = None
            if not attempt:
                on_waiting()

    def close(self) -> None:
        self.write_waiting()
        self._disconnect()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _fail(self, error: Exception) -> None:
        self._report(error)
        self._locked_at = time.monotonic() if _code_of(error) == sqlite3.SQLITE_BUSY else None
        self._disconnect()  # the next call looks at the file afresh

    def _report(self, error: Exception) -> None:
        # No path here: visitors of `serve` see this message.
        if isinstance(error, schema.TooNew):
            self.problem = Phrase("the store is from a newer version, and is left untouched")
        elif isinstance(error, OSError):
            self.problem = (
                error.strerror.lower() if error.strerror else _CAUSES[sqlite3.SQLITE_BUSY]
            )
        else:
            self.problem = _CAUSES.get(_code_of(error), str(error))

    def _connect(self) -> sqlite3.Connection:
        has_waited = self._locked_at and time.monotonic() < self._locked_at + _BURST_SECONDS
        patience = 0 if has_waited else _BUSY_SECONDS
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._is_copy = False
            try:
                self._connection = _open(self.path, patience)
            except _Damaged:
                self._set_aside()
                self._connection = _open(self.path, patience)
            except sqlite3.Error as error:
                if _code_of(error) not in _UNWRITABLE or not self.path.is_file():
                    raise
                self._connection, self._is_copy = _migrated_copy(self.path), True
                self._report(error)
        self._connection.execute(f"PRAGMA busy_timeout = {patience * 1000:.0f}")
        return self._connection

    def _set_aside(self) -> None:
        with ExitStack() as held:
            held.callback(lock(self.path.parent / "locks" / "repair.lock", _BUSY_SECONDS))
            with suppress(_Damaged), closing(_open(self.path, _BUSY_SECONDS)):
                return  # another window has just replaced it
            stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
            aside = self.path.with_name(f"{STORE_FILE_NAME}.damaged-{stamp}")
            self.path.rename(aside)
            with suppress(FileNotFoundError):
                Path(f"{self.path}-journal").rename(f"{aside}-journal")
        self.notices.append(
            Phrase("The store was damaged, and is set aside as {file}.", file=aside.name)
        )


def _code_of(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _open(path: Path, patience: float) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=patience, isolation_level="IMMEDIATE")
    try:
        _prepare(connection)
    except BaseException as error:
        connection.close()
        if _code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise _Damaged from error
        raise
    return connection


def _migrated_copy(path: Path) -> sqlite3.Connection:
    """An older store on a full or read-only disk cannot be migrated, but must still open."""
    copy = sqlite3.connect(":memory:")
    with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)) as original:
        original.backup(copy)
    copy.text_factory = _decoded
    schema.migrate(copy)
    return copy


def _prepare(connection: sqlite3.Connection) -> None:
    connection.text_factory = _decoded
    schema.version_of(connection)  # a newer store is not ours to judge as damaged
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise _Damaged
    connection.execute("PRAGMA synchronous = FULL")  # any less can corrupt on a power cut
    schema.migrate(connection)
    if not schema.is_whole(connection):
        raise _Damaged


def _decoded(data: bytes) -> str:
    return data.decode(errors="replace")
