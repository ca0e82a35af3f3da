"""Puzzles at the table: they answer a losing move, follow the player, and leave games alone."""

from datetime import date

import pytest

from montecarlo_core import Deal, Move, Verdict, solve
from montecarlo_core.session.puzzles import level_earned
from montecarlo_core.store.puzzle_book import PuzzleResult
from support.games import lost_game
from support.presenting import offered, press, settle, tap, words_on
from support.sessions import finish_jobs

KINGS = Move.parse("c1-d1")
SUNDAY = date(2027, 1, 31)


def solve_it(presenter):
    state = presenter.session.state
    return tap(presenter, *solve(state.rules, state.position).moves).table


def slip(presenter):
    rules, position = presenter.rules, presenter.session.state.position
    after = {move: rules.play(position, move) for move in rules.moves(position)}
    losing = (move for move in after if solve(rules, after[move]).verdict is Verdict.UNWINNABLE)
    return tap(presenter, next(losing)).table


def test_a_losing_move_gets_its_reason_and_is_taken_back(presented):
    with presented() as presenter:
        before = press(presenter, "New", "Puzzles", "Next puzzle").table
        assert (before.kind, before.details) == ("puzzle", ("Puzzle 1", "easy"))
        note = slip(presenter).note
        assert "can never meet" in note.text
        assert (note.text.endswith("The move is taken back."), note.tone) == (True, "bad")
        assert presenter.session.state.moves == ()
        assert presenter.session.state.refusal.text in note.text
        assert solve_it(presenter).banner.text == "Solved!"
        assert "Easy: solved 1 of 1, 0 at the first try" in words_on(
            press(presenter, "Puzzles").page
        )


def test_puzzles_leave_the_game_in_hand_and_its_statistics_alone(presented, store, clock):
    with presented() as presenter:
        game = tap(presenter, KINGS).table
        press(presenter, "New", "Puzzles", "Next puzzle", "Hint")
        clock.now += 60
        solve_it(presenter)
        assert press(presenter, "Next puzzle").table.details[0] == "Puzzle 2"
        back = press(presenter, "My game").table
        assert (back.cards, back.counters) == (game.cards, game.counters)
        assert presenter.session.unfinished_games() == ()
        press(presenter, "Puzzles", "Next puzzle")
    with presented(None) as presenter:
        assert (presenter.session.state.moves, store.recent()) == ((KINGS,), [])
        solve_it(presenter)
    assert store.recent()[0].unaided


def test_a_reconnection_returns_to_the_puzzle_and_remembers_its_slip(presented):
    with presented(seat="phone") as presenter:
        presenter.open_link("puzzle=7&level=easy")
        settle(presenter)
        slip(presenter)
        table = tap(
            presenter, solve(presenter.rules, presenter.session.state.position).moves[0]
        ).table
    with presented(seat="phone") as presenter:
        presenter.open_link(table.link)
        assert settle(presenter).table.cards == table.cards
        assert solve_it(presenter).note.text == ""


def test_todays_puzzle_keeps_a_streak(presented):
    with presented(today=lambda: date(2027, 1, 31)) as presenter:
        table = press(presenter, "Puzzles", "Today's puzzle").table
        assert table.details == ("Today's puzzle", "medium")
        assert table.link == "puzzle=20270131&level=medium&game=monte-carlo"
        solve_it(presenter)
        press(presenter, "Puzzles")
        assert offered(presenter)["Today's puzzle"].about == "Done, streak 1"


def test_todays_puzzle_counts_by_its_number_too(presented, store):
    with presented(today=lambda: SUNDAY) as presenter:
        presenter.session.puzzle(20270131, level="medium")
        assert finish_jobs(presenter.session).day == SUNDAY
        solve_it(presenter)
    assert store.days("puzzle").done == {SUNDAY}


def test_a_past_days_puzzle_earns_no_streak(presented, store):
    with presented(today=lambda: date(2027, 2, 1)) as presenter:
        presenter.session.puzzle(day=SUNDAY)
        assert finish_jobs(presenter.session).day == SUNDAY
        solve_it(presenter)
        assert presenter.session.state.to_do.puzzle
    assert store.days("puzzle") == (set(), {SUNDAY})


@pytest.mark.parametrize("first", [slip, solve_it])
def test_a_puzzle_that_is_opened_again_is_no_first_try(presented, first):
    notes = []
    for play in (first, solve_it):
        with presented() as presenter:
            presenter.session.puzzle(7, level="easy")
            settle(presenter)
            notes.append(play(presenter).note.text)
    assert ["first try" in note for note in notes] == [first is solve_it, False]


def watch_the_puzzle(session, clock, moves):
    session.puzzle(daily=True)
    finish_jobs(session)
    session.watch()
    finish_jobs(session)
    session.answer(True)
    for _ in range(moves):
        clock.now += 1
        session.update()
    session.cancel()


def test_a_puzzle_that_was_watched_is_solved_after_a_restart(presented, store, rules, clock):
    with presented(today=lambda: SUNDAY) as presenter:
        watch_the_puzzle(presenter.session, clock, moves=1)
        presenter.session.restart()
        assert solve_it(presenter).banner.text == "Solved!"
    (result,) = store.puzzles.results(rules)
    assert (result.solved, result.first_try, store.days("puzzle").done) == (True, False, {SUNDAY})


def test_a_reconnection_does_not_make_a_watched_puzzle_solved(opened, clock):
    with opened(42, seat="phone") as session:
        watch_the_puzzle(session, clock, moves=20)
    with opened(42, seat="phone") as session:
        assert (session.state.status, session.store.days("puzzle").done) == ("won", set())


def test_a_puzzle_shows_the_level_that_it_has(opened, registry):
    deal = Deal(registry.rules("quatorze"), 1)
    with opened(deal, seat="phone") as session:
        session.puzzle(1, level="hard")
        state = finish_jobs(session)
        assert (state.puzzle.level, state.level) == ("hard", "medium")
        session.hint()
        finish_jobs(session)
    with opened(deal, seat="phone") as session:
        (result,) = session.store.puzzles.results(deal.rules)
        assert session.state.level == result.rating == "medium"


def test_a_thrown_win_comes_back_until_it_is_solved_at_the_first_try(presented, rules):
    game = lost_game(rules)
    with presented(game) as presenter:
        settle(presenter)
        assert press(presenter, "Puzzles", "Next puzzle").table.details == ("Your mistake",)
        assert presenter.session.state.position == game.record.positions()[18]
        slip(presenter)
        assert "comes back" in solve_it(presenter).note.text
        assert press(presenter, "Next puzzle").table.details[0] == "Puzzle 1"
        assert press(presenter, "Skip").table.details == ("Your mistake",)
        solve_it(presenter)
        press(presenter, "My game", "Puzzles")
        assert not offered(presenter)["Your mistakes"].enabled


@pytest.mark.parametrize(
    ("tries", "level"),
    [
        ("e+ e+", "easy"),
        ("e+ e+ e- e+", "easy"),
        ("e+ e+ e+", "medium"),
        ("e+ e+ e+ m- m-", "easy"),
        ("h- h- e+ e+ e+ m+ m+ m+ h+ h+ h+", "hard"),
    ],
)
def test_the_level_follows_the_results(tries, level):
    names = {"e": "easy", "m": "medium", "h": "hard"}
    assert (
        level_earned(PuzzleResult(names[a], 1, True, b == "+", names[a]) for a, b in tries.split())
        == level
    )


def test_a_chosen_level_wins_over_the_results(presented):
    with presented() as presenter:
        table = press(presenter, "Puzzles", "Level", "Level", "By number", "Open", text="3").table
        assert table.details == ("Puzzle 3", "medium")


def test_rules_without_puzzles_say_so(presented, registry):
    with presented(Deal(registry.rules("simple-pairs"), 1)) as presenter:
        assert "has no puzzles" in words_on(press(presenter, "Puzzles").page)
        presenter.back()
        presenter.session.puzzle()
        assert (settle(presenter).table.kind, presenter.screen.table.note.tone) == ("game", "bad")
