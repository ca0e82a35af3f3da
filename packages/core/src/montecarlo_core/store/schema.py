"""The store's tables, and how an older store gets them."""

import sqlite3
from contextlib import closing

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
    """,
    """
    CREATE TABLE schema_version (version INTEGER NOT NULL);
    INSERT INTO schema_version VALUES (2);

    CREATE TABLE host_seats (seat TEXT PRIMARY KEY);
    INSERT INTO host_seats SELECT DISTINCT seat FROM saves WHERE seat LIKE 'web:_%';

    ALTER TABLE settings RENAME TO shared_settings;
    CREATE TABLE settings (
        player TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (player, name)
    );
    INSERT INTO settings SELECT '', name, value FROM shared_settings WHERE name IS NOT NULL;
    DROP TABLE shared_settings;

    ALTER TABLE saves ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE saves ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE saves ADD COLUMN disposable INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE saves ADD COLUMN offer TEXT;
    ALTER TABLE saves ADD COLUMN level TEXT;

    ALTER TABLE results ADD COLUMN player TEXT NOT NULL DEFAULT '';
    ALTER TABLE results ADD COLUMN level TEXT;
    DROP INDEX IF EXISTS results_by_rules;
    CREATE INDEX results_by_player ON results (player, variant, rules);

    CREATE TABLE helped (
        player TEXT NOT NULL, rules TEXT NOT NULL, deal TEXT NOT NULL,
        PRIMARY KEY (player, rules, deal)
    );
    INSERT INTO helped
        SELECT DISTINCT '', rules, seed FROM results WHERE result = 'watched' AND seed IS NOT NULL;
    """,
    """
    ALTER TABLE saves ADD COLUMN counts_as TEXT;
    ALTER TABLE saves ADD COLUMN day TEXT;

    ALTER TABLE results ADD COLUMN turn INTEGER;
    ALTER TABLE results ADD COLUMN verdict TEXT;
    CREATE INDEX results_in_order ON results (player, coalesce(turn, number));

    CREATE TABLE days (
        player TEXT NOT NULL, kind TEXT NOT NULL, day TEXT NOT NULL,
        PRIMARY KEY (player, kind, day)
    );
    CREATE TABLE puzzle_results (
        turn INTEGER PRIMARY KEY, player TEXT NOT NULL, rules TEXT NOT NULL, level TEXT NOT NULL,
        number TEXT NOT NULL, solved INTEGER NOT NULL, first_try INTEGER NOT NULL,
        UNIQUE (player, rules, level, number)
    );
    CREATE TABLE mistakes (
        player TEXT NOT NULL, rules TEXT NOT NULL, record TEXT NOT NULL, turn INTEGER NOT NULL,
        mastered INTEGER NOT NULL, PRIMARY KEY (player, record)
    );
    CREATE TABLE open_puzzles (
        seat TEXT PRIMARY KEY, record TEXT NOT NULL, level TEXT, number TEXT, day TEXT,
        slipped INTEGER NOT NULL
    );
    """,
    # Version 3 moved a game to the end of the order whenever it ended again, which broke streaks.
    # One that is not won goes back to its `number`. A win follows the games that were there before.
    """
    ALTER TABLE saves RENAME COLUMN turn TO serial;
    ALTER TABLE mistakes RENAME COLUMN turn TO serial;
    ALTER TABLE puzzle_results RENAME COLUMN turn TO serial;
    ALTER TABLE results RENAME COLUMN turn TO serial;
    DROP INDEX IF EXISTS results_in_order;
    DROP INDEX IF EXISTS results_by_player;

    CREATE TABLE mended (number INTEGER PRIMARY KEY, serial INTEGER);
    INSERT INTO mended SELECT number, row_number() OVER (ORDER BY follows, old) FROM (
        SELECT number, coalesce(serial, number) AS old, CASE result
            WHEN 'won' THEN max(number) OVER (PARTITION BY player ORDER BY coalesce(serial, number))
            ELSE number - 0.5 END AS follows
        FROM results
    );
    UPDATE results SET serial = (SELECT serial FROM mended WHERE number = results.number);
    DROP TABLE mended;
    CREATE INDEX results_in_order ON results (player, serial);
    CREATE INDEX results_by_time ON results (player, variant, rules, result, seconds);

    ALTER TABLE saves ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE saves ADD COLUMN guided INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE days ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE puzzle_results ADD COLUMN rating TEXT;
    ALTER TABLE open_puzzles ADD COLUMN rating TEXT;
    ALTER TABLE open_puzzles ADD COLUMN watched INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE open_puzzles ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
    """,
]
SCHEMA_VERSION = len(_MIGRATIONS)
_FIRST_TABLES = {"settings", "saves", "results"}
_TABLES = {
    *(*_FIRST_TABLES, "schema_version", "host_seats", "helped"),
    *("days", "puzzle_results", "mistakes", "open_puzzles"),
}


class TooNew(Exception):
    """The store is from a later release."""


def version_of(connection: sqlite3.Connection) -> int:
    """Raises TooNew. `sqlite3 .dump` leaves `user_version` out, so the tables are asked too."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if not version:
        tables = _tables_of(connection)
        if "schema_version" in tables:
            query = "SELECT CAST(coalesce(max(version), 2) AS INTEGER) FROM schema_version"
            version = connection.execute(query).fetchone()[0]
        elif tables >= _FIRST_TABLES:
            version = 1
    if version > SCHEMA_VERSION:
        raise TooNew
    return version


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the store up to date in one transaction, so that a failure changes nothing."""
    if connection.execute("PRAGMA user_version").fetchone()[0] == SCHEMA_VERSION:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Asked under the lock, since another window may have been quicker.
        for migration in _MIGRATIONS[version_of(connection) :]:
            for statement in migration.split(";"):
                connection.execute(statement)
        connection.execute("UPDATE schema_version SET version = ?", (SCHEMA_VERSION,))
        connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def is_whole(connection: sqlite3.Connection) -> bool:
    return _tables_of(connection) >= _TABLES


def is_as_made(connection: sqlite3.Connection) -> bool:
    """Whether it has just the tables and columns of a new store, and no triggers or views."""
    query = """SELECT master.type, master.name, columns.name FROM sqlite_master AS master
        LEFT JOIN pragma_table_info(master.name) AS columns WHERE master.type != 'index'"""
    with closing(sqlite3.connect(":memory:")) as new:
        migrate(new)
        return set(connection.execute(query)) == set(new.execute(query))


def _tables_of(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
