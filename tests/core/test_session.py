"""The session, as any front end drives it: no terminal, no threads, and a clock by hand."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from montecarlo_core import (
    Cell,
    Deal,
    Grid,
    IllegalMove,
    InputError,
    Mode,
    Move,
    solve,
)
from montecarlo_core.session import searches
from montecarlo_core.store import database
from support.games import lost_game, played, winning_line
from support.sessions import finish_jobs, finish_jobs_elsewhere

KINGS = Move.parse("c1-d1")


def leave_unfinished(opened, seed=42, **options):
    with opened(seed, **options) as session:
        session.play(session.state.rules.moves(session.state.position)[0])


def results(store):
    return [game.result for game in store.recent()]


class TestOpening:
    def test_a_restarted_deal_is_the_next_to_resume(self, opened, store):
        leave_unfinished(opened, 7)
        leave_unfinished(opened, 42)
        with opened(restart=True):
            pass
        with opened() as session:
            assert (session.state.seed, session.state.moves) == (42, ())
        assert results(store) == ["abandoned"]

    @pytest.mark.parametrize("seat", ["", "phone"])
    def test_a_deal_without_a_move_hides_nothing(self, opened, seat):
        leave_unfinished(opened, seat=seat)
        with opened(7, seat=seat) as session:
            assert session.state.seed == 7
            session.hint()
            finish_jobs(session)
        with opened(seat=seat) as session:
            assert (session.state.seed, session.state.moves) == (42, (KINGS,))

    def test_a_refused_opening_changes_nothing(self, opened, home):
        leave_unfinished(opened)
        before = (home / "montecarlo.db").read_bytes()
        for deal, options, cause in (
            (Deal(seed=10, winnable=True), {}, "seed 10 cannot be won"),
            (None, {"restart": True, "settings": {"theme": "neon"}}, "no setting"),
        ):
            with pytest.raises(InputError, match=cause), opened(deal, **options):
                pass
        assert (home / "montecarlo.db").read_bytes() == before

    def test_a_servers_deal_is_dealt_once(self, opened):
        leave_unfinished(opened, seat="phone")
        with opened(42, seat="phone") as session:
            assert session.state.moves == (KINGS,)
            session.new_game(Deal(seed=5))
            session.answer(True)
            finish_jobs(session)
        with opened(42, seat="phone") as session:
            assert session.state.seed == 5

    def test_a_server_given_an_unfinished_deal_goes_on_with_it(self, opened):
        leave_unfinished(opened, seat="phone")
        leave_unfinished(opened, 7, seat="phone")
        with opened(seat="phone") as session:
            assert session.state.seed == 7
        with opened(Deal(seed=42), seat="phone") as session:
            assert session.state.moves == (KINGS,)

    def test_a_reconnection_shows_a_finished_game(self, opened, rules):
        with opened(42, seat="phone") as session:
            session.play(" ".join(map(str, winning_line(rules, 42))))
        with opened(42, seat="phone") as session:
            assert session.state.mode is Mode.OVER

    def test_a_locked_store_is_waited_for(self, opened, home, monkeypatch):
        monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
        leave_unfinished(opened)
        with closing(sqlite3.connect(home / "montecarlo.db", isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            with opened(notify=lambda _: other.execute("COMMIT")) as session:
                assert (session.state.moves, session.state.problem) == ((KINGS,), None)

    def test_a_wish_for_winnable_deals_that_cannot_be_met_still_deals(self, opened, registry):
        hopeless = Deal(registry.rules(grid=Grid(1, 2)))
        with opened(hopeless, settings={"winnable_only": True}) as session:
            assert session.state.mode is Mode.PLAYING

    def test_a_long_search_says_that_it_goes_on(self, opened, registry):
        ticks, heard = iter(range(10**6)), []
        deal = Deal(registry.rules("block-ten"), daily=True)
        options = {"clock": lambda: next(ticks), "today": lambda: date(2027, 1, 31)}
        with opened(deal, notify=heard.append, **options) as session:
            assert session.state.seed % 10**8 == 20270131
        assert heard[0].startswith("Looking for a winnable deal")


class TestLife:
    def test_giving_up_needs_consent_and_stops_the_clock(self, opened, store, clock):
        with opened(42) as session:
            session.play(KINGS)
            session.restart()
            clock.now += 50
            session.answer(False)
            assert (session.state.moves, session.state.elapsed, results(store)) == ((KINGS,), 0, [])
            session.restart()
            session.answer(True)
            assert (session.state.moves, results(store)) == ((), ["abandoned"])

    def test_a_deal_that_is_not_found_costs_no_game(self, opened, store):
        with opened(42) as session:
            session.play(KINGS)
            session.new_game(Deal(seed=10, winnable=True))
            session.answer(True)
            state = finish_jobs(session)
            assert (state.moves, results(store)) == ((KINGS,), [])
            assert "cannot be won" in state.note.text

    def test_a_level_is_stored_only_with_its_deal(self, opened, store):
        with opened(42) as session:
            session.play(KINGS)
            session.new_game(Deal(level="hard"))
            session.answer(False)
            assert (finish_jobs(session).settings.level, store.settings()) == ("", {})
            session.new_game(Deal(level="hard"))
            session.answer(True)
            assert (finish_jobs(session).level, store.settings()) == ("hard", {"level": "hard"})

    def test_winnable_deals_only_warns_of_a_seed_that_is_not(self, opened):
        with opened(42, settings={"winnable_only": True}) as session:
            assert session.state.note.text == ""
            session.new_game(Deal(seed=10))
            state = finish_jobs(session)
            assert state.seed == 10
            assert state.note.text == "Winnable deals only is on, but this one cannot be won."

    def test_an_undone_win_is_left_unasked_and_stands(self, opened, store, rules):
        with opened(played(rules, 42, winning_line(rules, 42))) as session:
            session.undo()
            session.new_game()
            assert session.state.question is None
            assert finish_jobs(session).moves == ()
        assert results(store) == ["won"]

    def test_an_undone_loss_is_said_to_stand(self, opened, rules):
        with opened(lost_game(rules)) as session:
            session.undo()
            session.new_game()
            assert "has counted as lost" in session.state.question.text

    def test_a_restart_can_change_the_rules(self, opened, registry):
        with opened(42) as session:
            session.restart(registry.rules("weddings"))
            state = finish_jobs(session)
            assert (state.rules.name, state.seed, state.settings.variant) == (
                "weddings",
                42,
                "weddings",
            )

    def test_every_unfinished_game_can_be_reached(self, opened, store):
        for seed in (1, 2, 42):
            leave_unfinished(opened, seed)
        with opened() as session:
            assert [game.seed for game in session.unfinished_games()] == [2, 1]
            session.switch_to(session.unfinished_games()[1])
            assert (session.state.seed, len(session.state.moves)) == (1, 1)
            assert [game.seed for game in session.unfinished_games()] == [42, 2]
        assert results(store) == []

    def test_a_kept_seed_resumes_when_it_is_entered(self, opened, store):
        leave_unfinished(opened, 7)
        with opened(42) as session:
            session.play(KINGS)
            for seed in (7, 7, 42):
                session.new_game(Deal(seed=seed))
                state = finish_jobs(session)
                assert (state.seed, len(state.moves), state.question) == (seed, 1, None)
        assert results(store) == []

    def test_a_removed_game_counts_as_given_up(self, opened, store):
        leave_unfinished(opened, 7)
        with opened(42) as session:
            session.remove_saved(*session.unfinished_games())
            assert (session.unfinished_games(), results(store)) == ((), ["abandoned"])

    def test_statistics_stay_reset_and_only_the_players_own(self, opened, store, rules):
        store.leave(lost_game(rules))
        with opened(42, seat="phone") as phone:
            phone.play(" ".join(map(str, winning_line(rules, 42))))
            phone.reset_statistics()
            assert phone.state.best is None
        with opened(42, seat="phone") as phone:
            phone.restart()
            assert (results(phone.store), results(store)) == ([], ["lost"])

    def test_a_game_in_another_window_is_not_taken(self, opened):
        leave_unfinished(opened)
        with opened(), opened(7) as second:
            second.switch_to(*second.unfinished_games())
            assert (second.state.seed, second.state.note.text) == (
                7,
                "That game is open in another window.",
            )

    def test_ones_own_phone_can_play_as_the_host(self, opened, store, rules):
        store.set_setting("theme", "light")
        leave_unfinished(opened)
        with opened(lost_game(rules), seat="phone") as phone:
            assert (phone.state.settings.theme, phone.unfinished_games()) == ("dark", ())
            phone.change_setting("as_host", True)
            assert phone.state.settings.theme == "light"
            phone.switch_to(*phone.unfinished_games())
            phone.restart()
            phone.answer(True)
        assert results(store) == ["abandoned"]

    def test_quitting_asks_only_if_the_game_cannot_be_saved(self, opened, home):
        home.write_text("not a folder")
        with opened(42) as session:
            session.play(KINGS)
            session.quit()
            assert session.state.question.title == "Quit and lose this game?"
            home.unlink()
            session.answer(False)
            session.quit()
            assert session.state.mode is Mode.CLOSED


class TestClock:
    def test_a_resumed_game_runs_and_a_paused_one_stays_paused(self, opened, clock):
        leave_unfinished(opened)
        with opened() as session:
            clock.now += 3
            session.pause()
        with opened() as session:
            clock.now += 60
            assert (session.state.mode, session.state.elapsed) == (Mode.PAUSED, 3)
            session.pick(Cell(0, 0))
            clock.now += 1
            assert (session.state.picked, session.state.elapsed) == ((), 4)
        with opened() as session:
            assert session.state.mode is Mode.PLAYING

    def test_time_out_of_sight_is_not_counted(self, opened, clock):
        with opened(42) as session:
            session.play(KINGS)
            clock.now += 5
            session.step_away(unseen_seconds=3)
            clock.now += 60
            assert session.state.update_in is None
            session.come_back()
            clock.now += 1
            assert session.state.elapsed == 3

    def test_the_running_clock_is_saved_now_and_then(self, opened, clock, home):
        with opened(42) as session:
            session.play(KINGS)
            clock.now += 6
            session.update()
            with closing(sqlite3.connect(home / "montecarlo.db")) as other:
                assert other.execute("SELECT seconds FROM saves").fetchall() == [(6,)]


class TestCoach:
    def test_an_answer_for_an_earlier_position_is_dropped_and_no_help(self, opened, store, rules):
        with opened(42) as session:
            session.hint()
            (job,) = session.take_jobs()
            job.run()
            session.play(KINGS)
            assert finish_jobs(session).hint is None
            session.play(" ".join(map(str, winning_line(rules, 42)[1:])))
        assert store.statistics(rules).best_unaided is not None

    def test_watching_asks_only_when_there_is_a_win_to_watch(self, opened):
        with opened(10) as session:
            session.watch()
            assert session.state.question is None
            state = finish_jobs(session)
            assert state.question is None
            assert "nothing to watch" in state.note.text

    def test_a_declined_watch_costs_nothing(self, opened, store, rules):
        with opened(42) as session:
            session.watch()
            assert finish_jobs(session).question.yes == "Watch"
            session.answer(False)
            session.play(" ".join(map(str, winning_line(rules, 42))))
        assert store.statistics(rules).best_unaided is not None

    def test_the_computer_moves_in_its_time_until_any_input(self, opened, clock):
        with opened(42) as session:
            session.watch()
            finish_jobs(session)
            session.answer(True)
            session.update()
            assert (session.state.moves, session.state.hint) == ((), KINGS)
            clock.now += 1
            session.update()
            session.undo()
            assert (session.state.mode, session.state.moves) == (Mode.PLAYING, (KINGS,))

    @pytest.mark.parametrize("action", ["go_back", "watch", "hint"])
    def test_a_won_game_is_said_to_be_won(self, opened, rules, action):
        with opened(played(rules, 42, winning_line(rules, 42))) as session:
            getattr(session, action)()
            assert finish_jobs(session).note.text.startswith("The game is won already")

    def test_going_back_finds_the_last_winnable_position(self, opened, rules):
        with opened(lost_game(rules)) as session:
            session.go_back()
            state = finish_jobs(session)
            assert (len(state.moves), solve(rules, state.position).verdict) == (18, "winnable")

    def test_jobs_can_run_in_another_process(self, opened, rules, monkeypatch):
        with opened(lost_game(rules)) as session:
            assert "move 19" in finish_jobs_elsewhere(session).note.text.lower()
            session.review()
            assert finish_jobs_elsewhere(session).reviewing.so_far.done
            session.new_game(Deal(seed=1))
            assert finish_jobs_elsewhere(session).seed == 1
            session.watch()
            finish_jobs_elsewhere(session)
            monkeypatch.setattr(searches, "MAX_NODES", 1)  # the win has come back with the answer
            session.answer(True)
            assert session.state.hint == winning_line(rules, 1)[0]

    def test_the_indicator_makes_a_game_aided(self, opened, store, rules):
        with opened(42, settings={"show_outlook": True}) as session:
            assert finish_jobs(session).outlook == "winnable"
            session.play(" ".join(map(str, winning_line(rules, 42))))
        assert (store.statistics(rules).won, store.statistics(rules).best_unaided) == (1, None)


def test_a_typed_line_is_played_whole_or_not_at_all(opened):
    with opened(42) as session:
        with pytest.raises(IllegalMove):
            session.play("c1 d1 a1 b1")
        assert session.state.moves == ()
        session.play("c1 d1 7S-7H")
        assert len(session.state.steps) == 2


@pytest.mark.parametrize("action", ["undo", "hint", "pause", "restart", "new_game", "quit"])
def test_a_closed_session_touches_its_game_no_more(opened, action):
    with opened(42) as session:
        session.play(KINGS)
    with pytest.raises(InputError, match="closed"):
        getattr(session, action)()
