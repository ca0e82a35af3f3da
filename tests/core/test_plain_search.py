"""Searches under rules that see the board, hide cards, leave some over or have jokers."""

from random import Random

import pytest
from hypothesis import given, settings

from montecarlo_core import (
    Adjacency,
    Fill,
    Game,
    Grid,
    InputError,
    Pairing,
    PolicyError,
    Record,
    Refill,
    Rules,
    Slide,
    StrategyContext,
    Variant,
    game_rows,
    play_game,
    run_games,
    solve,
    suggest,
)
from montecarlo_core.search.engines import open_engine
from montecarlo_core.search.plain_space import PlainSpace
from support.brute_force import after_line, follower
from support.games import SEEDS
from support.policies import any_policy_rules, with_hidden_cards_shuffled

NEEDS_PLAIN_SEARCH = ("joins", "finds", "rearrange", "leftover")


def random_game(rules, seed):
    return Record(rules, rules.deal(seed), play_game(rules, seed, "random").moves).positions()


def joined_by(joins):
    return Rules(
        Variant("joined", "Joined", Grid(7, 7)),
        Adjacency("joined", "joined", lambda grid, a, b: True, joins=joins),
        Pairing("rank", "one rank", lambda a, b: a.rank == b.rank),
        Refill("slide", "they slide", lambda grid: [Slide(grid.cells), Fill(grid.cells)]),
    )


@pytest.fixture(scope="module")
def near_rules():
    return joined_by(lambda board, a, b: abs(a.row - b.row) <= 1 and abs(a.col - b.col) <= 2)


@settings(max_examples=120)
@given(any_policy_rules(), SEEDS)
def test_verdicts_agree_with_brute_force(rules, seed):
    lines = follower(rules)
    for position in random_game(rules, seed)[::2]:
        solution = solve(rules, position, engine="auto")
        assert solution.verdict == ("winnable" if lines(position).can_win else "unwinnable")
        if solution.verdict == "winnable":
            assert rules.status(after_line(rules, position, solution.moves)) == "won"


@settings(max_examples=25)
@given(any_policy_rules(always=["face-down"]), SEEDS)
def test_no_fair_choice_depends_on_a_face_down_card(rules, seed):
    for position in random_game(rules, seed)[:-1:2]:
        twin = with_hidden_cards_shuffled(rules, position, Random(seed))
        for strategy in ("fair", "lookahead"):
            own, other = (suggest(rules, each, strategy, effort=4) for each in (position, twin))
            assert own == other
        own, other = (Game(rules, each).hint(fair=True, effort=4) for each in (position, twin))
        assert own == other
        if own.verdict != "unknown":
            assert own.verdict == solve(rules, position).verdict


@settings(max_examples=25)
@given(any_policy_rules(always=["face-down"]), SEEDS)
def test_a_fresh_deal_of_face_down_cards_shows_the_same_cards(rules, seed):
    view = rules.view(rules.deal(seed))
    assert rules.view(StrategyContext(rules).deal_unseen(view, Random(seed))) == view


@settings(max_examples=25)
@given(any_policy_rules(never=NEEDS_PLAIN_SEARCH), SEEDS)
def test_face_down_cards_and_jokers_keep_the_kernel(rules, seed):
    assert open_engine(rules, "compiled").compiled
    seeds, strategies = [seed, seed // 2 + 1], ["solver", "fair", "random"]
    in_python, compiled = (
        list(game_rows(rules, seeds, strategies, effort=2, jobs=1, engine=engine))
        for engine in ("python", "compiled")
    )
    assert in_python == compiled


def test_a_position_counts_at_its_cost(near_rules):
    deal = near_rules.deal(1)
    solution = solve(near_rules, deal)
    assert solution.nodes >= len(solution.moves) * PlainSpace.node_cost > 0
    assert solve(near_rules, deal, solution.nodes) == solution
    assert solve(near_rules, deal, solution.nodes - 1).verdict == "unknown"


def test_the_plain_search_soon_hears_that_it_is_cancelled(near_rules):
    answers = iter([False])
    solution = solve(near_rules, near_rules.deal(1), cancel=lambda: next(answers, True))
    assert solution.verdict == "unknown"
    assert 0 < solution.nodes < 500


def test_auto_picks_python_and_compiled_says_why_not(near_rules):
    news = []
    assert not open_engine(near_rules, "auto", notify=news.append).compiled
    assert news == []
    with pytest.raises(InputError, match="worked out by a plugin"):
        solve(near_rules, near_rules.deal(1), engine="compiled")
    with pytest.raises(InputError, match="worked out by a plugin"):
        run_games(near_rules, range(9), engine="compiled", jobs=2)


def test_processes_play_the_same_games(near_rules):
    here, apart = (
        list(game_rows(near_rules, range(4), ["solver", "first"], max_nodes=4000, jobs=jobs))
        for jobs in (1, 2)
    )
    assert here == apart


def test_a_search_notices_a_policy_whose_answers_vary():
    rng = Random(1)
    rules = joined_by(lambda board, a, b: len(board.gaps) < 4 or rng.random() < 0.7)
    with pytest.raises(PolicyError, match="answers differently each time"):
        run_games(rules, range(1, 6), jobs=1)


@pytest.mark.parametrize(("strategy", "jobs"), [("solver", 1), ("lookahead", 1), ("solver", 2)])
def test_a_faulty_policy_is_blamed_and_not_the_strategy(strategy, jobs):
    rules = joined_by(lambda board, a, b: bool(1 / (len(board.gaps) - 47)))
    fault = r"^adjacency 'joined': .*ZeroDivisionError.*test_plain_search.py, line \d+\).* seed 5$"
    with pytest.raises(PolicyError, match=fault):
        run_games(rules, range(5, 9), strategy, jobs=jobs)
