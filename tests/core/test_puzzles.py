"""Puzzles are held against brute force. `tests/released` pins which puzzle a number gives."""

import pickle
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import Phase, given, settings

from montecarlo_core import Difficulty, InputError, Record, Status, play_game
from montecarlo_core.coaching import puzzles
from montecarlo_core.coaching.puzzles import NoPuzzles, find_puzzle, is_exercise, why_no_puzzles
from montecarlo_core.coaching.reasons import why_loses
from montecarlo_core.search import depth_first
from support.brute_force import after_line, cards_of, follower
from support.games import SEEDS, VARIANTS, any_family_rules, any_rules, random_steps
from support.plugins import example_rules
from support.policies import any_policy_rules

RANDOM_WINS = {"easy": (1 / 5, 1 / 3), "medium": (1 / 16, 1 / 5), "hard": (0, 1 / 16)}


def winning_moves(rules, position):
    lines = follower(rules)
    return [move for move in rules.moves(position) if lines(rules.play(position, move)).can_win]


def check(rules, puzzle):
    position = puzzle.position
    assert len(rules.moves(position)) >= 3
    assert winning_moves(rules, position) == [puzzle.moves[0]]
    assert rules.status(after_line(rules, position, puzzle.moves)) is Status.WON
    showing = [
        card
        for cell in (*rules.layout.cells, "stock", "waste")
        if (card := rules.card_at(position, cell))
    ]
    assert sorted(showing) == sorted(cards_of(position).elements())
    assert not rules.view(position).unseen
    assert puzzle.random_wins == pytest.approx(follower(rules)(position).random_wins)
    rarest, commonest = RANDOM_WINS[puzzle.level]
    assert rarest <= puzzle.random_wins <= commonest


@pytest.mark.parametrize("level", Difficulty)
def test_a_puzzle_has_one_winning_move_and_is_of_its_level(rules, level):
    found = [find_puzzle(rules, number, level) for number in (0, 1, 10**20 - 1)]
    assert len({puzzle.position for puzzle in found}) == 3
    for puzzle in found:
        check(rules, puzzle)
        assert puzzle.level is level


@pytest.mark.parametrize(
    "name", ["classic", "giza", "pyramid", "relaxed-pyramid+stock=face-down+turn=3+overlap=yes"]
)
def test_a_puzzle_can_be_saved_and_each_wrong_move_has_a_reason(registry, name):
    rules = registry.rules(name)
    puzzle = find_puzzle(rules, 1, "hard")
    check(rules, puzzle)
    record = Record(rules, puzzle.position, puzzle.moves)
    assert Record.parse(str(record), registry) == record
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    for move in set(rules.moves(puzzle.position)) - {puzzle.moves[0]}:
        assert why_loses(rules, puzzle.position, move).ends_within is not None


@pytest.mark.parametrize("name", ["carousel", "gambit"])
def test_a_game_that_runs_a_plugins_code_has_puzzles(name):
    rules = example_rules(name)
    check(rules, find_puzzle(rules, 4, "hard"))


def test_a_puzzle_of_another_level_than_was_asked_for_has_its_own(registry, monkeypatch):
    monkeypatch.setattr(puzzles, "_TRIES_FOR_THE_LEVEL", 0)
    rules = registry.rules("quatorze")
    puzzle = find_puzzle(rules, 1, "hard")
    check(rules, puzzle)
    assert puzzle.level is not Difficulty.HARD


def test_any_rules_give_a_true_puzzle_or_say_that_they_have_none(monkeypatch):
    monkeypatch.setattr(puzzles, "_MOST_TRIES", 40)
    monkeypatch.setattr(puzzles, "_PLAIN_TRY", 1)
    monkeypatch.setattr(puzzles, "_TRIES_FOR_THE_LEVEL", 0)
    found = []

    @settings(max_examples=100, phases=[Phase.generate])
    @given(
        any_rules(sides=4, spare_cards=2) | any_family_rules(places=10) | any_policy_rules(), SEEDS
    )
    def hold(rules, number):
        with suppress(NoPuzzles):
            found.append(find_puzzle(rules, number, "easy"))
            check(rules, found[-1])
        if why_no_puzzles(rules) and rules.variant.covered == "face-up":
            for position, _, _ in random_steps(rules, number):
                if not position.stock and len(winning_moves(rules, position)) == 1:
                    (move,) = winning_moves(rules, position)
                    assert rules.status(rules.play(position, move)) is Status.WON

    hold()
    assert len(found) >= 2


def test_a_puzzle_does_not_depend_on_how_the_solver_searches(rules, monkeypatch):
    puzzle = find_puzzle(rules, 3, "hard")
    monkeypatch.setattr(depth_first, "FIRST_ATTEMPT", 9)
    assert find_puzzle(rules, 3, "hard") == puzzle


def test_games_whose_last_moves_go_in_any_order_have_no_puzzles(registry):
    without = [name for name in VARIANTS if why_no_puzzles(registry.rules(name))]
    assert sorted(without) == [
        *("aces-square", "block-ten", "elevens", "fifteens"),
        *("simple-carlo", "simple-pairs", "simple-tens", "tens"),
    ]
    with pytest.raises(InputError, match="Elevens has no puzzles"):
        find_puzzle(registry.rules("elevens"), 1)
    with pytest.raises(InputError, match="lie face down"):
        find_puzzle(registry.rules("nestor+covered=face-down"), 1)


def test_the_search_can_be_cancelled_and_a_wrong_argument_is_named(rules):
    polls = count()
    assert find_puzzle(rules, 1, "hard", cancel=lambda: next(polls) > 5) is None
    with pytest.raises(InputError, match="easy, medium or hard, not 'evil'"):
        find_puzzle(rules, 1, "evil")
    with pytest.raises(InputError, match="whole number"):
        find_puzzle(rules, -1)


def test_a_thrown_win_is_an_exercise_only_if_it_is_short_and_every_card_shows(registry, rules):
    history = Record(rules, rules.deal(42), play_game(rules, 42, "first").moves).positions()
    assert is_exercise(rules, history[18])
    assert not is_exercise(rules, history[19])  # it is lost already
    assert not is_exercise(rules, rules.deal(119))  # one move of three wins, but there is a stock

    nestor = registry.rules("nestor")
    assert not is_exercise(nestor, nestor.deal(1))  # some moves win and some lose, but of 52 cards

    pyramid = registry.rules("pyramid")
    position = find_puzzle(pyramid, 1, "medium").position
    buried = next(
        card for card in pyramid.variant.deck if card.rank == 13 and card not in cards_of(position)
    )
    assert is_exercise(pyramid, position)
    assert not is_exercise(pyramid, replace(position, waste=(buried, *position.waste)))
