"""Puzzles at the table: they answer a losing move, follow the player, and leave games alone."""

from datetime import date

import pytest

from montecarlo_core import Deal, Move, Verdict, solve
from montecarlo_core.session.puzzles import level_earned
from montecarlo_core.store.puzzle_book import PuzzleResult
from support.games import lost_game
from support.presenting import offered, press, settle, tap, words_on

KINGS = Move.parse("c1-d1")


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
        assert note.text.startswith("After ")
        assert (note.text.endswith("The move is taken back."), note.tone) == (True, "bad")
        assert presenter.session.state.moves == ()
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
        level_earned(PuzzleResult(names[a], 1, True, b == "+") for a, b in tries.split()) == level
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
