import random
from datetime import date

import pytest
from hypothesis import given

from montecarlo_core import (
    Game,
    Grid,
    IllegalMove,
    InputError,
    Move,
    Review,
    Status,
    pick_seed,
    solve,
)
from support.games import SEEDS, Clock, any_rules, lost_game, played, winning_line


@given(any_rules(4, 12), SEEDS)
def test_undo_and_redo_restore_exactly(rules, seed):
    game, rng = Game(rules, seed), random.Random(seed)
    history = [game.position]
    while moves := rules.moves(game.position):
        game.play(rng.choice(moves))
        history.append(game.position)
    for position in reversed(history[:-1]):
        assert game.undo()
        assert game.position == position
    assert not game.undo()
    for position in history[1:]:
        assert game.redo()
        assert game.position == position
    assert not game.redo()


def test_another_move_ends_redo_and_an_illegal_one_changes_nothing(rules):
    game = played(rules, 42, winning_line(rules, 42)[:2])
    game.undo()
    game.undo()
    with pytest.raises(IllegalMove):
        game.play(Move.parse("a1-b1"))
    assert game.can_redo
    game.play(Move.parse("a3-a4"))
    assert not game.can_redo


def test_the_clock_starts_with_an_action_pauses_and_stops_at_the_end(rules):
    clock, line = Clock(), winning_line(rules, 42)
    game = Game(rules, 42, clock=clock)

    def after(seconds):
        clock.now += seconds
        return game.elapsed

    assert after(50) == 0
    game.play(line[0])
    assert after(3) == 3
    game.pause()
    assert after(50) == 3
    game.resume()
    assert after(2) == 5
    for move in line[1:]:
        game.play(move)
    assert after(50) == 5
    game.undo()
    assert after(1) == 6
    game.restart()
    assert (after(50), game.moves, game.can_redo, game.position) == (0, (), False, rules.deal(42))


def test_a_random_deal_has_an_opening_move(registry):
    rules = registry.rules(grid=Grid(1, 2))  # most of these deals have none
    assert all(rules.status(rules.deal(pick_seed(rules))) is Status.PLAYING for _ in range(20))


def test_a_winnable_deal_can_be_won(registry):
    rules = registry.rules("block-ten")
    assert solve(rules, rules.deal(pick_seed(rules, winnable=True))).verdict == "winnable"


def test_todays_deal_comes_from_the_date(registry, rules):
    assert pick_seed(rules, day=date(2027, 1, 31)) == 20270131
    assert (
        pick_seed(registry.rules("block-ten"), day=date(2027, 1, 31), winnable=True) % 10**8
        == 20270131
    )


def test_rules_that_cannot_be_won_are_reported(registry):
    with pytest.raises(InputError, match="found no winnable deal"):
        pick_seed(registry.rules(grid=Grid(1, 2)), winnable=True)


@pytest.mark.parametrize(
    ("moves", "sentence"),
    [(0, "This deal can be won."), (5, "The deal can still be won."), (26, "The game was won.")],
)
def test_a_review_blames_no_move_of_a_sound_game(rules, moves, sentence):
    game = played(rules, 42, winning_line(rules, 42)[:moves])
    review = game.review()
    assert (str(review), review) == (sentence, Review("winnable", moves, True, game.status))


def test_a_won_game_needs_no_budget_to_review(rules):
    assert played(rules, 42, winning_line(rules, 42)).review(max_nodes=1).last_winnable == 26


def test_a_small_budget_finds_a_late_turning_point_past_undecided_openings(rules):
    game = lost_game(rules)
    assert game.review(max_nodes=200).last_winnable == game.review().last_winnable


def test_a_hint_prints_readably(rules):
    assert str(Game(rules, 42).hint()).split() == ["Hint", "Verdict", "c1-d1", "winnable"]
