"""Levels, crossroads and the review, as a session offers them."""

import pytest

from montecarlo_core import Deal, InputError, Mode, difficulty, solve
from montecarlo_core.coaching import levels
from montecarlo_core.session.first_deals import FIRST_DEALS
from support.games import lost_game, played, winning_line
from support.sessions import finish_jobs


def win(session):
    state = session.state
    session.play(" ".join(map(str, winning_line(state.rules, state.seed)[len(state.moves) :])))


def test_the_newcomers_deals_are_the_first_easy_ones(rules):
    seeds = iter(range(10**6, 10**7))
    found = tuple(levels.seed_of_level(rules, "easy", seeds) for _ in range(24))
    assert {rules.fingerprint: found} == FIRST_DEALS


def test_only_a_newcomers_first_deal_is_easy_unasked(opened, rules):
    with opened() as session:
        assert session.state.level == difficulty(rules, session.state.position) == "easy"
        win(session)
    with opened() as session:
        assert (session.state.level, session.state.settings.level) == (None, "")


def test_a_level_is_remembered_saved_and_counted(opened, rules, store):
    with opened(42) as session:
        session.change_setting("level", "hard")
    with opened() as session:
        assert session.state.level == difficulty(rules, session.state.position) == "hard"
        session.play(winning_line(rules, session.state.seed)[0])
    with opened() as session:
        session.restart()
        session.answer(True)
        assert session.state.level == "hard"
        win(session)
        session.new_game(Deal(seed=42))
        assert finish_jobs(session).level is None
    assert store.statistics(rules).levels == (("hard", 2, 1),)


def test_rules_whose_deals_do_not_differ_say_so(opened, registry):
    deal = Deal(registry.rules("simple-carlo"))
    with opened(deal, settings={"level": "hard"}) as session:
        assert (session.state.level, session.state.mode) == (None, Mode.PLAYING)
        assert "all alike" in session.state.note.text


def test_measuring_other_rules_shows_progress_and_can_be_cancelled(opened, registry, clock):
    heard = []

    def listen():
        session.update()
        heard.append(session.state.note.text)
        session.cancel()

    with opened(42, settings={"level": "hard"}, clock=iter(range(10**9)).__next__) as session:
        session.new_game(Deal(registry.rules("monte-carlo+grid=5x6")))
        (job,) = session.take_jobs()
        job.run(listen)
        assert (finish_jobs(session).seed, session.state.busy) == (42, False)
    assert heard[0].startswith(("Measuring the levels", "Looking for a deal (hard)"))


def test_the_indicator_warns_of_a_crossroads_unless_told_not_to(opened, rules):
    def verdicts(game):
        after = (rules.play(game.position, move) for move in rules.moves(game.position))
        return sorted(solve(rules, position).verdict for position in after)

    games = (played(rules, 42, winning_line(rules, 42)[:count]) for count in range(26))
    game = next(game for game in games if verdicts(game) == ["unwinnable", "winnable"])
    with opened(game, settings={"show_outlook": True}) as session:
        assert (
            finish_jobs(session).note.text == "A crossroads: only 1 of these 2 moves keeps the win."
        )
        session.change_setting("warn_of_crossroads", False)
        state = finish_jobs(session)
        assert (state.outlook, state.note.text) == ("winnable", "")


def test_a_loss_says_whether_the_player_could_have_known(opened, rules):
    with opened(lost_game(rules)) as session:
        note = finish_jobs(session).note.text
        assert "move 19" in note.lower()
        assert "moves ahead" in note


def test_a_review_fills_in_and_a_retry_is_aided(opened, rules, store):
    with opened(lost_game(rules)) as session:
        finish_jobs(session)
        session.review()
        seen = []
        (job,) = session.take_jobs()
        job.run(lambda: (session.update(), seen.append(session.state.reviewing.so_far)))
        assert (seen[0].turning_point, seen[0].done, seen[-1].done) == (19, False, True)
        with pytest.raises(InputError, match="no move 99"):
            session.retry(99)
        session.retry(1)
        win(session)
    assert (store.statistics(rules).won, store.statistics(rules).best_unaided) == (1, None)


def test_a_hint_says_that_no_win_is_left_where_the_game_was_already_lost(opened, rules):
    with opened(lost_game(rules, 10)) as session:
        session.review()
        assert finish_jobs(session).reviewing.so_far.moves[4].better
        session.retry(5)
        session.hint()
        state = finish_jobs(session)
        assert (state.hint, state.note.tone) == (None, "bad")
        assert state.note.text.startswith("No win is left")


def test_a_past_game_is_retried_with_consent_and_with_its_time(opened, rules, store, clock):
    with opened(42) as session:
        session.play("c1-d1")
        clock.now += 90
        win(session)
    with opened(1) as session:
        session.play(winning_line(rules, 1)[0])
        session.review(*store.recent())
        session.retry(26)
        assert session.state.seed == 1
        session.answer(True)
        state = session.state
        assert (state.seed, state.position.left, state.elapsed) == (42, 2, 90)


def test_reviewing_a_past_game_makes_its_deal_aided(opened, rules, store):
    store.leave(lost_game(rules))
    with opened(7) as session:
        session.review(*store.recent())
    with opened(42) as session:
        win(session)
    assert (store.statistics(rules).won, store.statistics(rules).best_unaided) == (1, None)
