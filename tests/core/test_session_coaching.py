"""Levels, crossroads and the review, as a session offers them."""

import pytest

from montecarlo_core import Deal, InputError, Mode, Record, difficulty, solve
from support.games import lost_game, played, winning_line
from support.sessions import finish_jobs


def win(session):
    state = session.state
    session.play(" ".join(map(str, winning_line(state.rules, state.seed)[len(state.moves) :])))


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


def test_a_loss_gives_its_reason_and_its_own_puzzle(opened, rules, store):
    game = lost_game(rules)
    store.puzzles.add_mistake(Record(rules, game.record.positions()[17]))
    with opened(game) as session:
        assert (session.state.why_lost, session.state.kept_as_puzzle) == (None, False)
        state = finish_jobs(session)
        assert "move 19" in state.why_lost.lower()
        assert (state.note.text, state.kept_as_puzzle) == (state.why_lost, True)
        assert state.to_do.mistakes == 2
        session.open_mistake()
        assert session.state.position == game.record.positions()[18]


def test_one_call_asks_for_a_hint_and_the_next_accepts_it(opened):
    with opened(42) as session:
        session.accept_hint()
        hint = finish_jobs(session).hint
        session.accept_hint()
        assert session.state.moves == (hint,)
        win(session)
        assert not session.state.unaided


@pytest.mark.parametrize("typed", [False, True])
def test_finish_plays_a_certain_win_as_the_players_own(opened, rules, store, clock, typed):
    with opened(42, typed=typed) as session:
        session.finish()
        assert session.state.moves == ()
        for move in winning_line(rules, 42):
            if not session.state.can_finish:
                session.play(move)
        assert (len(session.state.position.stock), session.state.position.left > 2) == (0, True)
        session.finish()
        while session.state.mode is Mode.FINISHING:
            clock.now += session.state.update_in
            session.update()
        state = session.state
        assert (state.status, state.unaided, state.can_finish) == ("won", True, False)
    assert store.statistics(rules).best_unaided == state.elapsed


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
