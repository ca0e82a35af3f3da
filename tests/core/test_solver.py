from functools import cache

import pytest
from hypothesis import given, settings

from montecarlo_core import Game, Grid, Position, Record, Status, Verdict, play_game, solve
from support.games import SEEDS, any_rules, lost_game, played, winning_line


def brute_force(rules, start):
    @cache
    def can_win(position):
        return rules.status(position) is Status.WON or any(
            can_win(rules.play(position, move)) for move in rules.moves(position)
        )

    return can_win(start)


@settings(max_examples=400)
@given(any_rules(), SEEDS)
def test_the_solver_agrees_with_brute_force(rules, seed):
    start = rules.deal(seed)
    solution = solve(rules, start)
    assert solution.verdict == ("winnable" if brute_force(rules, start) else "unwinnable")
    if solution.verdict is Verdict.WINNABLE:
        assert rules.status(Record(rules, start, solution.moves).positions()[-1]) is Status.WON


@pytest.mark.parametrize("variant", ["weddings", "aces-square", "simple-pairs", "monte-carlo"])
def test_shortcuts_are_sound_in_real_endgames(registry, variant):
    rules = registry.rules(variant, grid=Grid(4, 4) if variant == "weddings" else None)
    for seed in range(25):
        line = solve(rules, rules.deal(seed), 500).moves or lost_game(rules, seed).moves
        position = next(
            (p for p in Record(rules, rules.deal(seed), line).positions() if p.left <= 16), None
        )
        for move in rules.moves(position) if position else ():
            after = rules.play(position, move)
            assert (solve(rules, after).verdict is Verdict.WINNABLE) == brute_force(rules, after)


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


def test_a_position_with_stray_gaps_is_solved_as_it_lies(rules):
    king, other = (card for card in rules.deal(42).cells if card.rank == 13)
    assert solve(rules, Position((king, None, other, *[None] * 22), ())).verdict == "unwinnable"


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
