"""The first release's store, as its sample shows it, under today's schema."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from montecarlo_core import Game, InputError, Store
from montecarlo_core.store import database
from support.games import played, winning_line
from support.stores import restore_store

SAMPLE = (Path(__file__).parents[1] / "released/samples/store-1.sql").read_text()


def restore(home, *changes):
    home.mkdir()
    with closing(sqlite3.connect(home / "montecarlo.db")) as connection:
        connection.executescript(";".join([SAMPLE, *changes]))


@pytest.mark.parametrize("version", [1, 0], ids=["as released", "restored from a dump"])
def test_old_results_and_known_browsers_stay_the_hosts(home, registry, rules, version):
    restore(home, "UPDATE saves SET seat = 'web:known'", f"PRAGMA user_version = {version}")
    with Store(seat="web:known", guest=True) as known, Store(seat="web:new", guest=True) as new:
        assert known.settings() == {"theme": "light", "motion": False}
        assert known.statistics(rules).played == 2
        assert known.resume(registry).elapsed == 12
        assert (new.settings(), new.recent(), new.resume(registry)) == ({}, [], None)
        assert known.take_notices() == []


def test_a_deal_that_was_watched_before_stays_aided(home, rules):
    restore(home, "DELETE FROM results WHERE number = 1", "UPDATE results SET result = 'watched'")
    with Store() as store:
        store.save(played(rules, 42, winning_line(rules, 42)))
        assert (store.statistics(rules).won, store.statistics(rules).best_unaided) == (1, None)


@pytest.mark.parametrize(
    ("ended", "streaks"),
    [
        ("1+ 3+ 4+ 2-", (2, 2)),  # the second game was retried and lost again
        ("2- 3+ 1+", (2, 2)),  # the first was won only at its retry
        ("2+ 1+ 4+ 3- 5+", (2, 2)),
    ],
)
def test_streaks_that_a_retry_broke_in_version_3_are_mended(home, rules, ended, streaks):
    restore_store(home, "store-3.sql")
    with closing(sqlite3.connect(home / "montecarlo.db")) as connection, connection:
        connection.execute("DELETE FROM results")
        for turn, (number, sign) in enumerate(ended.split(), 1):
            connection.execute(
                """INSERT INTO results (number, id, variant, rules, result, cards_left, seconds,
                    unaided, ended, record, turn)
                VALUES (?, ?, 'monte-carlo', ?, ?, 0, 1.0, 1, 1.0, '', ?)""",
                (number, number, rules.fingerprint, "won" if sign == "+" else "lost", turn),
            )
    with Store() as store:
        assert (store.statistics(rules).streak, store.statistics(rules).best_streak) == streaks


def test_a_store_on_a_read_only_disk_opens_unmigrated(home, registry, rules, monkeypatch):
    restore(home)
    before, connect = (home / "montecarlo.db").read_bytes(), sqlite3.connect

    def read_only(path, **options):
        return connect(path if path == ":memory:" else f"file:{path}?mode=ro", uri=True, **options)

    with Store() as store:
        with monkeypatch.context() as patch:
            patch.setattr(database.sqlite3, "connect", read_only)
            assert store.statistics(rules).played == 2
            store.save(Game(rules, 1))
            assert "read-only" in store.problem
            assert (home / "montecarlo.db").read_bytes() == before
        store.save(Game(rules, 1))
        assert (store.problem, store.resume(registry).seed) == (None, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 99", "newer version"),
        ("DROP TABLE saves; PRAGMA user_version = 0", "not a backup"),
        ("ALTER TABLE results DROP COLUMN record", "not a backup"),
        ("CREATE TRIGGER t AFTER INSERT ON saves BEGIN DELETE FROM results; END", "not a backup"),
    ],
)
def test_a_backup_that_is_not_our_store_is_refused(home, change, cause):
    restore(home, change)
    with pytest.raises(InputError, match=cause):
        Store.check_file(home / "montecarlo.db")


def test_a_backup_is_accepted_only_whole(home):
    restore(home)
    path = home / "montecarlo.db"
    Store.check_file(path)
    whole = path.read_bytes()
    for damaged in (b"", b"a photo", whole[: len(whole) // 2], whole[:4096] + whole[:4095:-1]):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=r"damaged|not a backup"):
            Store.check_file(path)
