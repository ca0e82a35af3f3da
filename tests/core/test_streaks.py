"""Reasons to come back: today's deal, its streak, and whether the player is improving."""

from datetime import date, timedelta

import pytest

from montecarlo_core import Deal, InputError, Move
from montecarlo_core.store.improvement import Improvement
from support.games import lost_game, played, winning_line
from support.presenting import offered, press, tap, words_on
from support.sessions import finish_jobs

FRIDAY = date(2027, 1, 29)


@pytest.fixture
def on_day(presented):
    return lambda days, deal=42: presented(deal, today=lambda: FRIDAY + timedelta(days=days))


def win(presenter):
    state = presenter.session.state
    return tap(presenter, *winning_line(state.rules, state.seed)[len(state.moves) :])


def test_todays_deal_is_named_by_its_day_and_resumes(on_day, rules):
    with on_day(0) as presenter:
        assert press(presenter, "New", "Today's deal").table.details == ("Today's deal",)
        tap(presenter, winning_line(rules, presenter.session.state.seed)[0])
    with on_day(0) as presenter:
        tap(presenter, Move.parse("c1-d1"))
        assert press(presenter, "New", "Today's deal").table.counters[0].value == "50"
        assert len(presenter.session.unfinished_games()) == 1
    with on_day(1, None) as presenter:
        assert presenter.screen.table.details == ("Deal of 29 Jan",)


@pytest.mark.parametrize("way", ["seed", "link", "retry", "kept since yesterday"])
def test_todays_deal_counts_however_it_was_opened(on_day, store, rules, way):
    seed = 20270129
    if way == "kept since yesterday":
        with on_day(-1, seed) as presenter:
            tap(presenter, winning_line(rules, seed)[0])
    with on_day(0, {"seed": seed, "kept since yesterday": None}.get(way, 42)) as presenter:
        session = presenter.session
        if way == "link":
            session.visit(Deal(seed=seed))
        elif way == "retry":
            store.leave(played(rules, seed, winning_line(rules, seed)[:1]))
            session.review(*store.recent())
            session.retry(1)
        assert finish_jobs(session).day == FRIDAY
        win(presenter)
    assert store.days("deal").done == {FRIDAY}


def test_a_seed_that_only_ends_in_the_date_is_not_todays_deal(on_day):
    with on_day(0, 120270129) as presenter:
        assert presenter.session.state.day is None


def test_a_past_days_deal_earns_no_streak(on_day, store):
    with on_day(1, Deal(day=FRIDAY)) as presenter:
        assert (presenter.session.state.seed, presenter.session.state.day) == (20270129, FRIDAY)
        presenter.session.restart()
        win(presenter)
        with pytest.raises(InputError, match="still to come"):
            presenter.session.new_game(Deal(day=FRIDAY + timedelta(days=2)))
    assert store.days("deal") == (set(), {FRIDAY})


def test_what_is_to_do_follows_the_wins_and_the_date(presented, registry):
    today = [FRIDAY]
    with presented(Deal(daily=True), today=lambda: today[0]) as presenter:
        session = presenter.session
        assert session.state.to_do == (True, True, 0)
        win(presenter)
        assert session.state.to_do == (False, True, 0)
        today[0] += timedelta(days=1)
        session.new_game(Deal(registry.rules("simple-pairs")))
        assert finish_jobs(session).to_do == (True, False, 0)  # that game has no puzzles


def test_a_streak_lasts_until_a_day_is_missed(on_day):
    for days in (0, 1):
        with on_day(days) as presenter:
            press(presenter, "New", "Today's deal")
            win(presenter)
    for days, in_short, streak in ((1, "Done, streak 2", 2), (2, "Streak 2", 2), (3, "", 0)):
        with on_day(days) as presenter:
            press(presenter, "New")
            assert offered(presenter)["Today's deal"].about == in_short
            page = press(presenter, "Cancel", "Stats").page
            assert f"Streak: {streak} days. Longest: 2." in words_on(page)
    *_, last_week, this_week = next(row.weeks for row in page.rows if row.weeks)
    assert [day.state for day in last_week] == [*["missed"] * 4, "done", "done", "missed"]
    assert this_week[0].name == "Mon, 1 Feb, today, not done yet"


def test_a_daily_deal_that_the_computer_wins_begins_no_streak(on_day, clock):
    with on_day(0) as presenter:
        press(presenter, "New", "Today's deal", "Watch", "Watch")
        while not presenter.screen.table.is_over:
            clock.now += 1
            presenter.update()
        assert "to begin a streak" in words_on(press(presenter, "Stats").page)


def test_improvement_counts_only_the_deals_that_could_be_won(presented, store, rules):
    winnable, hopeless = 42, 10
    for wins in (1, 4):
        for game in range(5):
            won = played(rules, winnable, winning_line(rules, winnable))
            store.leave(won if game < wins else lost_game(rules, winnable))
            store.leave(lost_game(rules, hopeless))
    with presented() as presenter:
        words = words_on(press(presenter, "Stats").page)
    assert "You won 4 of your last 5 winnable deals. Of the 5 before those, you won 1." in words
    assert Improvement(store, rules).unsolved_seeds == []
