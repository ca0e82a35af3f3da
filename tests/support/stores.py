"""The stores that releases have left."""

import sqlite3
from contextlib import closing
from pathlib import Path

_SAMPLES = Path(__file__).parents[1] / "released/samples"


def restore_store(home, sample="store-1.sql"):
    home.mkdir()
    with closing(sqlite3.connect(home / "montecarlo.db")) as connection:
        connection.executescript((_SAMPLES / sample).read_text())
