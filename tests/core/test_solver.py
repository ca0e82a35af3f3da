from dataclasses import replace
from decimal import Decimal
from functools import cache
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from montecarlo_core import (
    STANDARD_DECK,
    Game,
    Grid,
    InputError,
    Position,
    Record,
    Status,
    Verdict,
    play_game,
    run_games,
    solve,
)
from montecarlo_core.search.engines import open_engine
from support.games import SEEDS, any_family_rules, any_rules, lost_game, played, winning_line
from support.samples import sample


def assert_agrees_with_brute_force(rules, *starts):
    @cache
    def can_win(position):
        if moves := rules.moves(position):
            return any(can_win(rules.play(position, move)) for move in moves)
        return rules.status(position) is Status.WON

    for start in starts:
        solution = solve(rules, start)
        assert solution.verdict == ("winnable" if can_win(start) else "unwinnable")
        if solution.verdict is Verdict.WINNABLE:
            assert rules.status(Record(rules, start, solution.moves).positions()[-1]) is Status.WON


@settings(max_examples=400)
@given(any_rules(), SEEDS)
def test_the_solver_agrees_with_brute_force(rules, seed):
    assert_agrees_with_brute_force(rules, rules.deal(seed))


@settings(max_examples=300)
@given(any_family_rules(), SEEDS)
def test_the_solver_agrees_with_brute_force_on_layouts_groups_and_wastes(rules, seed):
    line = play_game(rules, seed, "random").moves
    assert_agrees_with_brute_force(rules, *Record(rules, rules.deal(seed), line).positions()[::3])


@pytest.mark.parametrize(
    "variant",
    [
        *("weddings", "aces-square", "simple-pairs", "monte-carlo", "elevens", "fifteens"),
        *("fourteen-out", "nestor", "giza", "pyramid", "relaxed-pyramid"),
    ],
)
def test_shortcuts_are_sound_in_real_endgames(registry, variant):
    """Endgames come from winning lines, with their cards shuffled so that some are lost."""
    rules = registry.rules(variant, grid=Grid(4, 4) if variant == "weddings" else None)
    seed = next(seed for seed in range(99) if solve(rules, rules.deal(seed), 3000).moves)
    line = Record(rules, rules.deal(seed), winning_line(rules, seed)).positions()
    endgame = next(position for position in line if position.left <= 14)
    cards, rng = [*filter(None, endgame.cells), *endgame.stock, *endgame.waste], Random(1)
    for _ in range(25):
        dealt = iter(rng.sample(cards, len(cards)))
        piles = {
            name: tuple(card and next(dealt) for card in getattr(endgame, name))
            for name in ("cells", "stock", "waste")
        }
        assert_agrees_with_brute_force(rules, replace(endgame, **piles))


def test_known_unwinnable_seeds(rules):
    lost = [seed for seed in range(1, 51) if solve(rules, rules.deal(seed)).verdict == "unwinnable"]
    assert lost == [10, 12, 18, 25, 27, 28, 32, 45, 47, 50]


@pytest.mark.parametrize("seed", [42, 10])
def test_out_of_budget_is_unknown(rules, seed):
    needed = solve(rules, rules.deal(seed)).nodes
    for budget in (0, 1, needed // 2, needed - 1):
        solution = solve(rules, rules.deal(seed), max_nodes=budget)
        assert (solution.verdict, solution.moves, solution.nodes) == ("unknown", (), budget)


def test_a_search_can_be_cancelled(rules):
    answers = iter([False, False])
    solution = solve(rules, rules.deal(152746), cancel=lambda: next(answers, True))
    assert solution.verdict is Verdict.UNKNOWN
    assert solution.nodes < 1000


def test_budgets_may_be_numpy_integers_or_huge(rules):
    expected = solve(rules, rules.deal(42))
    assert solve(rules, rules.deal(42), np.int64(1000)) == expected
    assert solve(rules, rules.deal(42), 10**400, engine="compiled") == expected
    endgame = played(rules, 42, expected.moves[:12])
    assert endgame.hint(fair=True, effort=np.int8(100)) == endgame.hint(fair=True, effort=100)
    assert played(rules, 42, expected.moves[:14]).hint(fair=True, effort=10**400).move


@pytest.mark.parametrize("budget", [1e6, float("inf"), 1000.5, np.float32(1e4), Decimal(10**4)])
def test_a_budget_may_be_any_kind_of_number(rules, budget):
    expected = solve(rules, rules.deal(42))
    assert solve(rules, rules.deal(42), budget) == expected
    assert Game(rules, 42).hint(max_nodes=budget).move == expected.moves[0]
    assert lost_game(rules).review(max_nodes=budget).verdict == "winnable"
    assert play_game(rules, 42, "solver", max_nodes=budget).moves == expected.moves
    assert run_games(rules, range(42, 43), max_nodes=budget, engine="python").scores[0].won == 1
    endgame = played(rules, 42, expected.moves[:14])
    assert endgame.hint(fair=True, effort=budget) == endgame.hint(fair=True, effort=1000)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rules": "monte-carlo"}, "rules must be"),
        ({"position": 42}, "position must be a Position"),
        ({"position": Position((None,) * 9, ())}, "9 cells, and these rules have 25"),
        ({"position": Position((None,) * 25, ("AS",))}, "'AS', which is no card"),
        ({"position": Position((None,) * 25, STANDARD_DECK * 4)}, "limit of 208"),
        ({"position": Position((None,) * 25, (), redeals=1)}, "a pass that these rules"),
        ({"max_nodes": "1e6"}, "max_nodes must be a number"),
        ({"max_nodes": float("nan")}, "max_nodes must be a number"),
        ({"max_nodes": -float("inf")}, "max_nodes cannot be negative"),
        ({"max_nodes": -1}, "max_nodes cannot be negative"),
        ({"cancel": True}, "cancel must be a function"),
        ({"engine": "fast"}, "auto, python or compiled, not 'fast'"),
    ],
)
def test_a_wrong_argument_is_named(rules, changes, cause):
    with pytest.raises(InputError, match=cause):
        solve(**{"rules": rules, "position": rules.deal(42)} | changes)


def test_a_sample_keeps_the_cards_that_have_been_seen(registry):
    """On the second pass nothing is unseen, so every order is the true one."""
    rules = registry.rules("pyramid")
    line = Record(rules, rules.deal(2), play_game(rules, 2, "first").moves).positions()
    position = next(position for position in line if position.redeals)
    engine, view = open_engine(rules, "python"), rules.view(position)
    assert not engine.order_matters(view)
    truth = [solve(rules, rules.play(position, move)).verdict for move in view.moves]
    assert sample(engine, view, view.moves, 10**6, 1).won == [
        0xFFFF * (verdict is Verdict.WINNABLE) for verdict in truth
    ]


def test_hints_follow_one_winning_line(rules):
    game = Game(rules, 42)
    while (hint := game.hint()).move:
        assert hint.verdict is Verdict.WINNABLE
        game.play(hint.move)
    assert game.moves == winning_line(rules, 42)


@pytest.mark.parametrize(
    ("seed", "budget", "verdict"), [(10, 10**6, "unwinnable"), (42, 1, "unknown")]
)
def test_without_a_winning_line_a_hint_is_still_legal(rules, seed, budget, verdict):
    game = Game(rules, seed)
    hint = game.hint(max_nodes=budget)
    assert hint.verdict == verdict
    assert hint.move in rules.moves(game.position)


def test_a_review_finds_the_move_that_lost(rules):
    game = lost_game(rules)
    review, history = game.review(), game.record.positions()
    assert review.certain
    assert solve(rules, history[review.last_winnable]).verdict == "winnable"
    assert solve(rules, history[review.last_winnable + 1]).verdict == "unwinnable"


def test_a_review_admits_what_it_does_not_know(rules):
    assert str(lost_game(rules, 10).review()) == "This deal could not have been won."
    assert "cannot tell" in str(lost_game(rules).review(max_nodes=1))


@settings(max_examples=12)
@given(SEEDS, SEEDS)
def test_reordering_the_stock_never_changes_a_fair_choice(rules, seed, other_seed):
    game = played(rules, seed, lost_game(rules, seed).moves[: seed % 8])
    cells, stock = game.position.cells, game.position.stock
    order = rules.deal(other_seed)
    shuffled = Position(cells, tuple(c for c in (*order.cells, *order.stock) if c in stock))
    assert rules.view(shuffled) == rules.view(game.position)
    assert Game(rules, shuffled).hint(fair=True, effort=5) == game.hint(fair=True, effort=5)


def test_the_fair_player_finishes_a_won_endgame(registry, rules):
    game = played(rules, 42, winning_line(rules, 42)[:14])
    assert game.hint(fair=True).verdict is Verdict.WINNABLE
    assert play_game(rules, game.position, registry.strategy("fair")).result == "won"
