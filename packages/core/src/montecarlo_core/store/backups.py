"""Check a copy of the store before it takes the place of the real one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.store import schema

_NOT_OURS = Phrase("it is damaged, or not a backup of this game")


def check_store(path: Path) -> None:
    """Raises InputError unless the file is a whole store. An older one is migrated in place."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            is_sound = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            if not (schema.version_of(connection) and is_sound):
                raise InputError(_NOT_OURS)
            schema.migrate(connection)
            if not schema.is_as_made(connection):
                raise InputError(_NOT_OURS)
    except schema.TooNew:
        raise InputError(Phrase("it is from a newer version of the game")) from None
    except (sqlite3.Error, UnicodeError):
        raise InputError(_NOT_OURS) from None
