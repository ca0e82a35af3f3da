"""Each game counts once, for the right player and in the right order, whatever the disk does."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from montecarlo_core import Deal, Mode, Store
from montecarlo_core.store import database
from support.games import lost_game, played, winning_line
from support.sessions import finish_jobs


def win_from_the_start(session):
    while session.state.moves:
        session.undo()
    session.play(" ".join(map(str, winning_line(session.state.rules, session.state.seed))))


def results(store):
    return [game.result for game in store.recent()]


@pytest.fixture
def unwritable(home, monkeypatch):
    @contextmanager
    def locked():
        with closing(sqlite3.connect(home / "montecarlo.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.001)
    return locked


def test_a_win_is_written_once_the_disk_recovers(opened, store, unwritable):
    with opened(42) as session:
        session.play("c1-d1")
        with unwritable():
            win_from_the_start(session)
            session.new_game(Deal(seed=7))
            assert finish_jobs(session).problem
            assert session.unfinished_games() == ()
        assert (results(session.store), session.state.problem) == (["won"], None)
    with opened(7) as session:
        assert (session.unfinished_games(), results(store)) == ((), ["won"])


def test_quitting_asks_while_a_result_is_not_written(opened, store, unwritable):
    with opened(42) as session:
        session.play("c1-d1")
        with unwritable():
            win_from_the_start(session)
            session.new_game(Deal(seed=7))
            finish_jobs(session)
            session.quit()
            assert session.state.question.title == "Quit and lose your latest results?"
            session.answer(False)
        session.quit()
        assert session.state.mode is Mode.CLOSED
    assert results(store) == ["won"]


def test_closing_the_store_writes_what_is_waiting(store, rules, unwritable):
    store.set_setting("theme", "dark")
    with Store() as other:
        with unwritable():
            other.leave(lost_game(rules))
        assert other.problem
    assert results(store) == ["lost"]


@pytest.mark.parametrize("plays_on", [True, False])
def test_a_retried_win_counts_once(opened, store, rules, plays_on):
    line = winning_line(rules, 42)
    store.leave(played(rules, 42, line))
    with opened(7) as session:
        session.review(*store.recent())
        session.retry(26)
    with opened() as session:
        if plays_on:
            session.play(line[-1])
        session.new_game(Deal(seed=7))
        assert finish_jobs(session).seed == 7
    assert results(store) == ["won"]


def test_a_retried_loss_stands_until_it_is_won(opened, store, rules):
    store.leave(lost_game(rules))
    for wins, counted in ((False, "lost"), (True, "won")):
        with opened(7) as session:
            session.review(*store.recent())
            session.retry(2)
            if wins:
                win_from_the_start(session)
            session.new_game(Deal(seed=7))
            session.answer(True)
            finish_jobs(session)
        assert results(store) == [counted]


def test_a_win_goes_to_the_player_who_made_it(opened, store, rules):
    with opened(lost_game(rules), seat="phone") as session:
        session.change_setting("as_host", True)
        win_from_the_start(session)
        session.change_setting("as_host", False)
        assert (results(store), results(session.store)) == (["won"], [])


def test_a_streak_follows_the_order_in_which_games_ended(store, rules):
    first = lost_game(rules)
    store.save(first)
    store.leave(played(rules, 1, winning_line(rules, 1)[:1]))
    while first.undo():
        pass
    for move in winning_line(rules, 42):
        first.play(move)
    store.save(first)
    assert store.statistics(rules).streak == 1
    assert [(game.number, game.result) for game in store.recent()] == [(1, "won"), (2, "abandoned")]


def test_losing_an_old_game_again_leaves_the_streaks_alone(opened, store, rules):
    for seed in (1, 42, 2, 4):
        won = played(rules, seed, winning_line(rules, seed))
        store.leave(lost_game(rules) if seed == 42 else won)
    before = store.past_game(2)
    with opened(7) as session:
        session.review(before)
        session.retry(1)
        while moves := rules.moves(session.state.position):
            session.play(moves[-1])
        assert session.state.status == "lost"
    totals = store.statistics(rules)
    assert (totals.played, totals.streak, totals.best_streak) == (4, 2, 2)
    assert store.past_game(2).ended == before.ended


@pytest.mark.parametrize("wins", [True, False])
def test_an_ending_that_is_undone_and_redone_has_one_time(opened, store, rules, clock, wins):
    with opened(42) as session:
        for move in winning_line(rules, 42) if wins else lost_game(rules).moves:
            clock.now += 1
            session.play(move)
        session.undo()
        clock.now += 4
        session.redo()
        assert session.state.elapsed == store.recent()[0].seconds


def test_a_power_cut_cannot_damage_the_store(store):
    store.set_setting("theme", "dark")
    full = 2  # with a rollback journal, anything less may corrupt the file
    assert store.seat.read("PRAGMA synchronous") == [(full,)]
