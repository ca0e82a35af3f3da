import subprocess
import sys
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from montecarlo_core import (
    Record,
    RunError,
    Solution,
    Strategy,
    StrategyContext,
    Verdict,
    game_rows,
    play_game,
    solve,
    suggest,
)
from montecarlo_core.coaching.tips import tips_for
from montecarlo_core.strategies.builtin import FAIR, FIRST, LOOKAHEAD, SOLVER
from support.games import any_family_rules


class Peeking(Strategy):
    sees_stock = True


def test_a_plugin_can_be_the_solver(rules):
    own = Peeking("own", "", lambda rules, view, rng, context: context.solve(context.position))
    rows = list(
        game_rows(rules, range(1, 41), [own, SOLVER], max_nodes=60, jobs=1, engine="python")
    )
    assert {row["result"] for row in rows} == {"won", "lost", "unknown"}
    assert [row | {"strategy": "solver+max-nodes=60"} for row in rows[::2]] == rows[1::2]
    assert suggest(rules, rules.deal(42), own) == suggest(rules, rules.deal(42), SOLVER)


def test_a_plugin_can_be_fair_play(rules):
    own = Strategy("own", "", lambda rules, view, rng, context: context.fair_hint(view).move)
    assert play_game(rules, 3, own, effort=1) == play_game(rules, 3, FAIR, effort=1)


def test_a_strategy_may_hand_over_to_the_solver_in_mid_game(rules):
    def choose(rules, view, rng, context):
        return view.moves[0] if view.left > 20 else context.solve(context.position)

    game = play_game(rules, 42, Peeking("late", "", choose))
    positions = Record(rules, rules.deal(42), game.moves).positions()
    assert game.moves[:16] == play_game(rules, 42, FIRST).moves[:16]
    assert (game.result, game.left) == (rules.status(positions[-1]), positions[-1].left)
    assert (game.result == "won") == (solve(rules, positions[16]).verdict == "winnable")


@pytest.mark.parametrize(
    ("kind", "choose", "fault"),
    [
        (Strategy, lambda r, view, rng, context: context.position, "declares sees_stock"),
        (Peeking, lambda r, view, rng, context: Solution(Verdict.UNWINNABLE, (), 0), "not from"),
        (
            Peeking,
            lambda r, view, rng, context: context.solve(context.deal_unseen(view, rng)),
            "not from",
        ),
    ],
)
def test_a_strategy_can_neither_peek_unasked_nor_claim_a_verdict(rules, kind, choose, fault):
    with pytest.raises(RunError, match=fault):
        play_game(rules, 42, kind("sly", "", choose))


def test_a_hint_has_a_verdict_only_if_a_search_proved_it_for_that_move(rules):
    def solves_and_ignores_it(rules, view, rng, context):
        context.solve(context.position)
        return view.moves[-1]

    assert (
        suggest(rules, rules.deal(42), Peeking("p", "", solves_and_ignores_it)).verdict == "unknown"
    )
    ending = Record(rules, rules.deal(42), play_game(rules, 42).moves).positions()[-5]
    assert suggest(rules, rules.view(ending), FAIR).verdict == "winnable"


def nth(rules, view, rng, index=-1):
    return view.moves[index]


@pytest.mark.parametrize(
    "choose", [nth, partial(nth, index=-1), lambda *arguments: nth(*arguments)]
)
def test_a_three_argument_choose_gets_no_context(rules, choose):
    strategy = Strategy("last", "", choose)
    assert suggest(rules, rules.deal(42), strategy).move == rules.moves(rules.deal(42))[-1]
    assert next(game_rows(rules, [1], strategy, effort=1, max_nodes=1))["strategy"] == "last"


def test_a_result_names_the_budgets_that_a_strategy_declares(rules):
    class Thrifty(Strategy):
        budgets = ("effort",)

    def choose(rules, view, rng, context):
        assert (context.max_nodes, context.effort) == (7, 5)
        return view.moves[0]

    both = [Strategy("a", "", choose), Thrifty("b", "", choose)]
    rows = game_rows(rules, [1], both, max_nodes=7, effort=5)
    assert [row["strategy"] for row in rows] == ["a+max-nodes=7+effort=5", "b+effort=5"]


def test_the_cancel_signal_reaches_a_strategy_and_its_searches(rules):
    def choose(rules, view, rng, context):
        assert context.is_cancelled()
        return context.fair_hint(view).move

    deal = rules.deal(42)
    hint = suggest(rules, deal, Strategy("s", "", choose), effort=10**9, cancel=lambda: True)
    assert hint.move in rules.moves(deal)


@pytest.mark.parametrize("variant", ["monte-carlo", "pyramid", "pyramid+stock=face-down"])
def test_fresh_deals_of_the_unseen_cards_look_like_the_view(registry, variant):
    rules, rng = registry.rules(variant), Random(1)
    view = rules.view(rules.deal(1))
    deals = {StrategyContext(rules).deal_unseen(view, rng) for _ in range(5)}
    assert len(deals) == 5
    assert {rules.view(deal) for deal in deals} == {view}


def test_a_run_with_one_job_needs_no_multiprocessing():
    code = (
        "import sys; sys.modules['multiprocessing'] = sys.modules['_multiprocessing'] = None\n"
        "from montecarlo_core import Registry, run_games\n"
        "print(run_games(Registry.load().rules(), range(3), 'first', jobs=1).scores[0].games)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "3\n"


def test_lookahead_keeps_its_games(rules):
    """Its result files resume only while it does. benchmarks/habits.py has its rate of wins."""
    games = [play_game(rules, seed, LOOKAHEAD) for seed in range(1, 61)]
    assert (sum(game.result == "won" for game in games), sum(g.left for g in games)) == (24, 834)


@settings(max_examples=25)
@given(any_family_rules(), st.integers(0, 1000))
def test_lookahead_plays_any_rules_and_never_throws_away_a_short_ending(rules, seed):
    game = play_game(rules, seed, LOOKAHEAD)
    positions = Record(rules, rules.deal(seed), game.moves).positions()
    endings = [each for each in positions if each.left <= 12 and not rules.view(each).unseen]
    if endings:
        assert (game.result == "won") == (solve(rules, endings[0]).verdict == "winnable")


@pytest.mark.parametrize(
    ("variant", "present", "absent"),
    [
        ("monte-carlo", ["corner", "who meets after the slide", "one place apart"], ["cover"]),
        ("monte-carlo+adjacency=sides", ["one place apart"], ["corner"]),
        ("simple-carlo+adjacency=touching", ["corner", "one place apart"], ["changes nothing"]),
        ("monte-carlo+refill=in-place", ["in sight"], ["slide"]),
        ("classic", ["before you deal"], ["one place apart", "bottom"]),
        ("neighbour", ["leaves alone"], ["side by side"]),
        ("elevens", ["changes nothing"], ["in sight"]),
        ("elevens+goal=layout", [], ["changes nothing"]),
        ("fifteens", ["fewest cards"], ["changes nothing"]),
        ("nestor", ["cover the most"], ["own matches", "waste"]),
        ("relaxed-pyramid", ["own matches", "waste"], ["corner"]),
        ("relaxed-pyramid+overlap=yes+stock=face-down", ["cover"], ["own matches", "waste"]),
    ],
)
def test_tips_fit_the_shape_of_the_rules(registry, variant, present, absent):
    tips = " ".join(tips_for(registry.rules(variant)))
    assert [words for words in (*present, *absent) if words in tips] == present
