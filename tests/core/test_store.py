import sqlite3
from contextlib import closing

import pytest

from montecarlo_core import Game, Move, Registry, Statistics, Store, Variant, hookimpl
from support.games import Clock, lost_game, played, winning_line


def finish(store, game, clock=None, seconds=0):
    game.start_clock()
    if clock:
        clock.now += seconds
    for move in winning_line(game.rules, game.seed)[len(game.moves) :]:
        game.play(move)
    store.save(game)


def run_sql(home, statement):
    with closing(sqlite3.connect(home / "montecarlo.db")) as connection, connection:
        connection.execute(statement)


def test_a_game_resumes_with_its_undo_history_and_clock(registry, rules):
    clock, line = Clock(), winning_line(rules, 42)
    game = played(rules, 42, line[:3], clock=clock)
    clock.now += 12.5
    game.undo()
    with Store() as store:
        store.save(game)
    with Store() as store:
        resumed = store.resume(registry, clock=clock)
        store.save(resumed)
    clock.now += 100  # the clock waits for the player's next action
    assert (resumed.seed, resumed.moves, resumed.elapsed) == (42, line[:2], 12.5)
    assert resumed.redo()
    assert resumed.moves == line[:3]


def test_two_windows_keep_their_own_games(registry, rules):
    with Store() as first, Store() as second:
        first.save(played(rules, 42, [Move.parse("c1-d1")]))
        assert second.resume(registry) is None
        second.save(Game(rules, 10**20 - 1))
    with Store() as first, Store() as second:
        assert [first.resume(registry).seed, second.resume(registry).seed] == [10**20 - 1, 42]


def test_seats_have_their_own_games_and_may_resume_a_finished_one(registry, rules):
    with Store(seat="phone") as store:
        store.save(lost_game(rules))
    with Store() as other, Store(seat="phone") as store:
        assert other.resume(registry, finished=True) is None
        assert store.resume(registry, finished=True).status == "lost"
        assert store.resume(registry) is None
        assert store.statistics(rules).played == 1


def test_statistics_add_up(store, registry, rules):
    clock = Clock()
    finish(store, Game(rules, 42, clock=clock), clock, 90)
    helped = Game(rules, 1, clock=clock)
    helped.hint()
    finish(store, helped, clock, 30)
    store.leave(played(rules, 42, [Move.parse("c1-d1")]))
    store.leave(Game(rules, 5))
    finish(store, Game(rules, 2, clock=clock), clock, 100)
    assert store.statistics(rules) == Statistics("monte-carlo", 4, 3, 1, 2, 30, 90)
    assert store.statistics(registry.rules("classic")).played == 0
    assert [game.result for game in store.recent()] == ["won", "abandoned", "won", "won"]


def test_a_game_counts_once_however_often_its_end_is_undone(store, rules):
    clock = Clock()
    game = lost_game(rules, clock=clock)
    for _ in range(2):
        store.save(game)
        game.undo()
        store.save(game)
        game.redo()
    assert store.statistics(rules) == Statistics("monte-carlo", played=1)
    while game.undo():
        pass
    finish(store, game, clock, 20)
    game.undo()
    finish(store, game, clock, 20)
    game.undo()
    store.leave(game)
    assert store.statistics(rules) == Statistics("monte-carlo", 1, 1, 1, 1, 20, None)


def test_a_game_that_the_computer_played_is_no_win(store, rules):
    game = Game(rules, 42)
    game.play(game.hint().move, by_computer=True)
    game.undo()
    finish(store, game)
    assert store.statistics(rules) == Statistics("monte-carlo", played=1)
    game.restart()
    finish(store, game)
    assert (store.statistics(rules).won, store.statistics(rules).best_unaided) == (1, None)


def test_settings_are_kept_as_data():
    with Store() as store:
        store.set_setting("'; DROP TABLE saves; --", [1, True])
    with Store() as store:
        assert store.settings() == {"'; DROP TABLE saves; --": [1, True]}


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 999, lambda data: data[:5000]])
def test_a_damaged_store_is_set_aside(home, rules, damage):
    with Store() as store:
        store.save(lost_game(rules))
    damaged = damage((home / "montecarlo.db").read_bytes())
    (home / "montecarlo.db").write_bytes(damaged)
    with Store() as store:
        store.save(lost_game(rules))
        (aside,) = home.glob("*.damaged-*")
        assert aside.name in store.take_notices()[0]
        assert (store.problem, store.statistics(rules).played) == (None, 1)
    assert aside.read_bytes() == damaged


def test_a_damaged_save_is_kept_and_skipped(home, registry, rules):
    with Store() as store:
        store.save(Game(rules, 1))
    run_sql(home, "UPDATE saves SET played = 'many'")
    with Store() as store:
        assert store.resume(registry) is None
        assert "kept for later" in store.take_notices()[0]


def test_a_newer_store_is_left_untouched(home, registry, rules):
    with Store() as store:
        store.save(Game(rules, 1))
    run_sql(home, "PRAGMA user_version = 99")
    before = (home / "montecarlo.db").read_bytes()
    with Store() as store:
        assert store.resume(registry) is None
        store.save(lost_game(rules))
        assert "newer version" in store.problem
    assert (home / "montecarlo.db").read_bytes() == before


def test_saving_fails_quietly_and_recovers(home, registry, rules):
    home.write_text("a file where the folder should be")
    with Store() as store:
        store.save(game := Game(rules, 1))
        assert store.problem.startswith("Not saving")
        assert str(home) not in store.problem
        home.unlink()
        store.save(game)
        assert (store.problem, store.resume(registry).seed) == (None, 1)


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = 1", "read-only")]
)
def test_a_full_or_read_only_disk_is_reported(store, pragma, cause):
    store.set_setting("small", 1)
    store._database.read(f"PRAGMA {pragma}")
    store.set_setting("large", "x" * 100_000)
    assert cause in store.problem


def test_a_game_whose_plugin_is_gone_is_kept(registry):
    class Plugin:
        @hookimpl
        def montecarlo_variants(self):
            yield Variant("fleeting", "Fleeting")

    with_plugin = Registry.load([Plugin()], installed=False)
    with Store() as store:
        store.save(Game(with_plugin.rules("fleeting"), 7))
    with Store() as store:
        assert store.resume(registry) is None
        assert "fleeting" in store.take_notices()[0]
        assert store.resume(with_plugin).seed == 7


def test_many_games_of_a_missing_plugin_give_one_notice(home, registry, rules):
    with Store() as store:
        for seed in range(30):
            store.save(Game(rules, seed))
    run_sql(home, "UPDATE saves SET record = replace(record, 'monte-carlo', 'fleeting')")
    with Store() as store:
        assert store.resume(registry) is None
        (notice,) = store.take_notices()
    assert notice.startswith("30 saved games are kept for later")


def test_a_save_from_a_clock_that_ran_ahead_does_not_outrank_later_ones(home, registry, rules):
    with Store() as store:
        store.save(played(rules, 42, [Move.parse("c1-d1")]))
    run_sql(home, "UPDATE saves SET saved = saved + 86400")
    with Store() as store:
        store.save(played(rules, 1, winning_line(rules, 1)[:1]))
    with Store() as store:
        assert store.resume(registry).seed == 1


def restore_from_dump(home):
    path = home / "montecarlo.db"
    with closing(sqlite3.connect(path)) as connection:
        dump = "\n".join(connection.iterdump())
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump)


def test_a_store_restored_from_a_dump_opens(home, rules):
    with Store() as store:
        store.save(lost_game(rules))
    restore_from_dump(home)
    with Store() as store:
        assert (store.statistics(rules).played, store.take_notices()) == (1, [])


def test_a_newer_store_restored_from_a_dump_is_left_untouched(home, rules):
    with Store() as store:
        store.save(lost_game(rules))
    run_sql(home, "UPDATE schema_version SET version = 99")
    restore_from_dump(home)
    with Store() as store:
        assert store.recent() == []
        assert "newer version" in store.problem


def test_a_guest_has_its_own_statistics_and_settings(store, rules):
    store.set_setting("theme", "light")
    finish(store, Game(rules, 42))
    with Store(seat="phone", guest=True) as guest, Store(seat="tablet") as shared:
        assert (guest.settings(), guest.recent(), guest.past_game(1)) == ({}, [], None)
        guest.set_setting("theme", "dark")
        guest.save(lost_game(rules))
        assert guest.statistics(rules) == Statistics("monte-carlo", played=1)
        assert (shared.settings(), shared.statistics(rules).streak) == ({"theme": "light"}, 1)


def test_help_with_a_deal_is_remembered_when_it_is_dealt_again(store, rules):
    watched = Game(rules, 42)
    watched.play(watched.hint().move, by_computer=True)
    store.leave(watched)
    finish(store, Game(rules, 42))
    assert (store.statistics(rules).won, store.statistics(rules).best_unaided) == (1, None)
    with Store(seat="phone", guest=True) as guest:
        finish(guest, Game(rules, 42))
        assert guest.statistics(rules).best_unaided is not None


def test_one_past_game_is_fetched_by_its_number(store, rules):
    store.save(game := lost_game(rules))
    assert store.past_game(1).record == str(game.record)
    assert store.past_game(2) is store.past_game(10**30) is None


def test_statistics_print_readably():
    totals = Statistics("<b>", 3, 2, 1, 2, 75.0, None, (("easy", 2, 2),))
    assert " ".join(str(totals).split()).endswith("<b> 3 2 (67%) 1 2 1:15 - easy 2 2 (100%)")
    assert "&lt;b&gt;" in totals._repr_html_()


def test_a_game_begun_in_mid_play_resumes_and_is_no_win(registry, rules):
    line = winning_line(rules, 42)
    game = Game(rules, played(rules, 42, line[:24]).position)
    game.play(line[24])
    with Store() as store:
        store.save(game)
    with Store() as store:
        resumed = store.resume(registry)
        assert resumed.record == game.record
        resumed.play(line[25])
        store.save(resumed)
        assert store.statistics(rules) == Statistics("monte-carlo", played=1)
