"""The compiled engine against the plain one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from montecarlo_core import Grid, run_games
from montecarlo_core.batch.plan import Plan
from montecarlo_core.batch.player import Player
from montecarlo_core.rules.rules import tables_of
from montecarlo_core.search.kernel.engine import CompiledEngine
from montecarlo_core.search.nodes import Node, kinds_of
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.shape import shape_of
from montecarlo_core.search.strategies import FAIR, FIRST, RANDOM, SOLVER
from support.games import SEEDS, VARIANTS, any_rules


def assert_same_games(rules, seeds, strategies=(SOLVER, FIRST, RANDOM)):
    plan = Plan(rules, strategies, max_nodes=1500, effort=2)
    plain, compiled = (
        [list(map(list, results)) for results in Player(plan, compiled).games(seeds)]
        for compiled in (False, True)
    )
    assert compiled == plain


def opening(rules, seed):
    position, tables = rules.deal(seed), tables_of(rules)
    return Node(kinds_of(tables, position.cells), kinds_of(tables, position.stock))


@settings(max_examples=150)
@given(st.one_of(any_rules(), any_rules(5, 30)), SEEDS)
def test_generated_rules_give_the_same_games(rules, seed):
    assert_same_games(rules, range(max(seed - 3, 0), seed + 1))


@settings(max_examples=100)
@given(st.one_of(any_rules(5, 30), any_rules(8, 140)), SEEDS)
def test_the_engines_visit_the_same_nodes(rules, seed):
    node = opening(rules, seed)
    plain, compiled = PythonEngine(rules), CompiledEngine(rules)
    assert compiled.search(node, 400) == plain.search(node, 400)
    moves = rules.moves(rules.deal(seed))[:2]
    view = rules.view(rules.deal(seed))
    assert compiled.sample(view, moves, 10, 7) == plain.sample(view, moves, 10, 7)


@pytest.mark.parametrize("variant", VARIANTS)
def test_built_in_variants_give_the_same_games(registry, variant):
    assert_same_games(registry.rules(variant), range(31_995, 32_005))
    assert_same_games(registry.rules(variant), range(42, 43), (FAIR,))


@pytest.mark.parametrize("edge", [20, 32_000, 2**32, 2**63, 2**64, 10**20 - 20])
def test_seeds_agree_across_every_boundary(rules, edge):
    assert_same_games(rules, range(edge - 20, edge + 20))


def test_the_largest_grid_gives_the_same_games(registry):
    assert_same_games(registry.rules("two-decks", grid=Grid(8, 8)), range(1, 4))


@pytest.mark.parametrize(("variant", "seed"), [("monte-carlo", 152746), ("weddings", 42)])
def test_a_table_that_has_to_grow_forgets_nothing(registry, variant, seed):
    rules = registry.rules(variant)
    found = CompiledEngine(rules).search(opening(rules, seed), 60_000)
    assert found == PythonEngine(rules).search(opening(rules, seed), 60_000)


def test_the_hardest_deal_of_the_first_million_is_decided_by_default(rules):
    assert run_games(rules, range(805_315, 805_316), engine="compiled").scores[0].lost == 1


def test_the_fast_path_is_chosen_by_shape(registry):
    def is_queue(*variant, **changes):
        return bool(shape_of(tables_of(registry.rules(*variant, **changes))).line)

    assert is_queue("neighbour", pairing="same-rank", grid=Grid(4, 6))
    assert not is_queue("monte-carlo", refill="columns")


@pytest.mark.parametrize(
    ("variant", "published"), [("simple-pairs", 0.2439), ("block-ten", 0.0367)]
)
def test_first_agrees_with_published_odds(registry, variant, published):
    (score,) = run_games(registry.rules(variant), range(1, 200_001), [FIRST]).scores
    assert score.win_rate == pytest.approx(published, abs=3 * (published / score.games) ** 0.5)


def test_fair_play_beats_simple_play_by_far(rules):
    fair, first = run_games(rules, range(1, 101), [FAIR, FIRST], effort=40).scores
    assert fair.won > 70 > 30 > first.won
