"""Check a copy of the store before it takes the place of the real one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from montecarlo_core.common.errors import InputError
from montecarlo_core.store import schema


def check_store(path: Path) -> None:
    """Raises InputError unless the file is a whole store. An older one is migrated in place."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            if not schema.version_of(connection):
                raise InputError("it is not a backup of this game")
            if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise InputError("it is damaged")
            schema.migrate(connection)
            if not schema.is_as_made(connection):
                raise InputError("its tables are not those of this game")
    except schema.TooNew:
        raise InputError("it is from a newer version of the game") from None
    except (sqlite3.Error, UnicodeError) as error:
        raise InputError(f"it is damaged, or not a backup of this game ({error})") from None
