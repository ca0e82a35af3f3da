"""The compiled engine against the Python one, and its games against `Rules`."""

import _thread
import threading
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from montecarlo_core import (
    STANDARD_DECK,
    Adjacency,
    Fill,
    Grid,
    Layout,
    Pairing,
    Place,
    Position,
    Record,
    Refill,
    Registry,
    Rules,
    Slide,
    Status,
    Variant,
    hookimpl,
    play_game,
    run_games,
    solve,
)
from montecarlo_core.batch.plan import OUTCOMES
from montecarlo_core.search import budgets
from montecarlo_core.search.engines import open_engine
from montecarlo_core.search.fair import choose_fairly
from montecarlo_core.search.kernel.memo import FIRST_MEMO_SLOTS
from montecarlo_core.search.shape import has_queue_path
from support.games import SEEDS, VARIANTS, any_family_rules, any_rules
from support.samples import sample

ENGINES = ["python", "compiled"]
SMALL_RULES = st.one_of(any_rules(), any_rules(5, 30), any_family_rules(), any_family_rules(16, 20))
LARGE_RULES = st.one_of(any_rules(5, 30), any_rules(8, 140), any_family_rules(24, 24))


def engines(rules):
    python, compiled = (open_engine(rules, name) for name in ENGINES)
    assert compiled.compiled
    return python, compiled


def assert_same_games(rules, seeds, max_nodes=1500):
    _, compiled = engines(rules)
    for how, strategy in (("solve", "solver"), ("first", "first"), ("random", "random")):
        expected = []
        for seed in seeds:
            game = play_game(rules, seed, strategy, max_nodes=max_nodes)
            nodes = solve(rules, rules.deal(seed), max_nodes).nodes if how == "solve" else 0
            expected.append((OUTCOMES[game.result], game.left, len(game.moves), nodes))
        assert list(zip(*compiled.play_seeds(how, seeds, max_nodes), strict=True)) == expected


@pytest.fixture(scope="module")
def endless(registry):
    """Rules and a deal that no search decides in any time that a test could wait."""
    rules = registry.rules("two-decks", grid=Grid(8, 8), refill="columns")
    return rules, rules.deal(1)


@settings(max_examples=150)
@given(SMALL_RULES, SEEDS)
def test_generated_rules_give_the_same_games(rules, seed):
    assert_same_games(rules, range(max(seed - 1, 0), seed + 1), 500)


@settings(max_examples=100)
@given(LARGE_RULES, SEEDS, st.integers(0, 30))
def test_the_engines_visit_the_same_nodes(rules, seed, played):
    moves = play_game(rules, seed, "random").moves
    position = Record(rules, rules.deal(seed), moves[: played % (len(moves) + 1)]).positions()[-1]
    view, (python, compiled) = rules.view(position), engines(rules)
    assert compiled.solve(position, 400) == python.solve(position, 400)
    assert compiled.play_randomly(position, 2) == python.play_randomly(position, 2)
    tried = view.moves[:1] + view.moves[-1:]
    assert sample(compiled, view, tried, 20, seed) == sample(python, view, tried, 20, seed)


@pytest.mark.parametrize("variant", VARIANTS)
def test_built_in_variants_give_the_same_games(registry, variant):
    rules = registry.rules(variant)
    assert_same_games(rules, range(31_996, 32_004))
    python, compiled = engines(rules)
    start = rules.deal(42)
    assert compiled.play_randomly(start, 5) == python.play_randomly(start, 5)
    line = play_game(rules, 42, "first").moves
    for position in Record(rules, start, line).positions()[:-1:9]:
        view = rules.view(position)
        assert choose_fairly(compiled, view, 2) == choose_fairly(python, view, 2)


@pytest.mark.parametrize("edge", [20, 32_000, 2**32, 2**63, 2**64, 10**20 - 20])
def test_seeds_agree_across_every_boundary(rules, edge):
    assert_same_games(rules, range(edge - 20, edge + 20))


def test_seeds_may_come_in_any_order(rules):
    assert_same_games(rules, [7, 10**19, 7, 40_000, *range(40), 2**40])
    assert_same_games(rules, [])


def test_the_largest_grid_gives_the_same_games(registry):
    assert_same_games(registry.rules("two-decks", grid=Grid(8, 8)), range(1, 4))


@pytest.mark.parametrize("places", [10, 62])
def test_the_longest_stock_gives_the_same_games(places):
    """Few cards can leave, so a line is thousands of deals long."""
    rules = Rules(
        Variant("long", "Long", deck=STANDARD_DECK * 4, passes=20, goal="layout"),
        Adjacency("anywhere", "", lambda grid, a, b: True),
        Pairing("aces", "", lambda a, b: a.rank == b.rank == 1, groups=[(2, 3, 4)]),
        Refill("none", "", lambda grid: []),
        Layout("flat", map(Place, Grid(8, 8).cells[:places])),
    )
    assert_same_games(rules, range(1, 3), 150)


@pytest.mark.parametrize(
    "mix",
    [
        "pyramid+stock=face-down+turn=3+overlap=yes+goal=layout",
        "pyramid+pairing=eleven+passes=2+turn=2",
        "giza+overlap=yes",
    ],
)
def test_house_rules_give_the_same_games(registry, mix):
    assert_same_games(registry.rules(mix), range(1, 4), 600)


@pytest.mark.parametrize("decks", [1, 2, 4])
def test_ranks_with_several_partners_give_the_same_games(decks):
    """Each deck more makes the kernel's sets of cards a word longer."""
    rules = Rules(
        Variant("near", "Near", deck=STANDARD_DECK * decks, passes=1),
        Adjacency("anywhere", "", lambda grid, a, b: True),
        Pairing("near", "", lambda a, b: abs(a.rank - b.rank) <= 1),
        Refill("none", "", lambda grid: []),
        Layout("pyramid", Place.pyramid(6 + decks)),
    )
    assert_same_games(rules, range(1, 3), 400)
    if decks == 1:  # this takes far more nodes if nothing checks that the cards could pair off
        assert (
            run_games(rules, range(1, 21), engine="compiled", max_nodes=20_000).scores[0].won > 15
        )


def test_more_moves_than_the_kernel_first_has_room_for():
    rules = Rules(
        Variant("wide", "Wide", Grid(8, 8), STANDARD_DECK * 4),
        Adjacency("anywhere", "", lambda grid, a, b: True),
        Pairing("any", "", lambda a, b: True),
        Refill("in-place", "", lambda grid: [Fill(grid.cells)]),
    )
    assert_same_games(rules, range(1, 2))


class Tumbling:
    @hookimpl
    def montecarlo_refills(self):
        def steps(grid):
            lines = [*zip(*grid.columns, strict=True), *grid.columns]
            return [Fill(grid.cells), *(Slide(line[::-1]) for line in lines), *map(Slide, lines)]

        yield Refill("tumble", "the cards fall each way in turn", steps)


def test_a_deal_that_only_swaps_cards_of_one_kind_is_a_move():
    rules = Registry.load([Tumbling()], installed=False).rules(
        "classic", grid=Grid(4, 4), pairing="same-suit-no-aces", refill="tumble"
    )
    assert_same_games(rules, range(553, 554))
    for seed in range(550, 560):
        line = solve(rules, rules.deal(seed), engine="compiled").moves
        assert rules.status(Record(rules, rules.deal(seed), line).positions()[-1]) is Status.WON


def test_a_position_with_stray_gaps_is_solved_as_it_lies(rules):
    king, other = (card for card in rules.deal(42).cells if card.rank == 13)
    apart = Position((king, None, other, *[None] * 22), ())
    holed = replace(rules.deal(42), cells=(None, *rules.deal(42).cells[1:]))
    for engine in engines(rules):
        assert engine.solve(rules.deal(42), 1000).verdict == "winnable"
        assert engine.solve(apart, 100).verdict == "unwinnable"
        assert engine.solve(holed, 3000) == solve(rules, holed, 3000)


@pytest.mark.parametrize(("variant", "seed"), [("monte-carlo", 152746), ("giza", 19)])
def test_a_memo_that_has_to_grow_forgets_nothing(registry, variant, seed):
    rules = registry.rules(variant)
    python, compiled = engines(rules)
    assert compiled.solve(rules.deal(seed), 60_000) == python.solve(rules.deal(seed), 60_000)
    assert compiled._work["memo_slots"] > FIRST_MEMO_SLOTS


def test_a_huge_budget_ends_when_the_memo_is_full(endless, monkeypatch):
    monkeypatch.setattr(budgets, "MOST_REMEMBERED", 3000)
    python, compiled = (solve(*endless, 10**400, engine=name) for name in ENGINES)
    assert python == compiled
    assert python.verdict == "unknown"
    assert python.nodes > 3000


@pytest.mark.parametrize("name", ENGINES)
def test_another_thread_can_cancel_a_search(endless, name):
    rules, position = endless
    searching, stop = threading.Event(), threading.Event()
    threading.Thread(target=lambda: searching.wait() and stop.set()).start()
    open_engine(rules, name)  # so that the cancelling meets the search, and not the compiler
    solution = solve(
        rules, position, 10**12, cancel=lambda: searching.set() or stop.is_set(), engine=name
    )
    assert solution.verdict == "unknown"
    assert solution.nodes < budgets.MOST_REMEMBERED


@pytest.mark.parametrize("name", ENGINES)
def test_ctrl_c_ends_a_search_and_leaves_the_engine_usable(endless, name):
    rules, position = endless
    polls = iter([None, None, _thread.interrupt_main])
    engine = open_engine(rules, name)
    engine.is_cancelled = lambda: (poll := next(polls, None)) and poll()
    with pytest.raises(KeyboardInterrupt):
        engine.solve(position, 10**12)
    assert engine.solve(position, 300) == solve(rules, position, 300)


@pytest.mark.parametrize("name", ENGINES)
def test_a_cancelled_sample_decides_nothing(rules, name):
    view, engine = rules.view(rules.deal(42)), open_engine(rules, name)
    engine.is_cancelled = lambda: True
    assert sample(engine, view, view.moves[:2], 1000, 1) == ([0, 0], [0xFFFF, 0xFFFF], 0)


def test_the_hardest_deal_of_the_first_million_is_decided_by_default(rules):
    assert run_games(rules, range(805_315, 805_316), engine="compiled").scores[0].lost == 1


def test_the_fast_path_is_chosen_by_shape(registry):
    assert has_queue_path(registry.rules("neighbour", pairing="same-rank", grid=Grid(4, 6)))
    assert not has_queue_path(registry.rules("monte-carlo", refill="columns"))


@pytest.mark.parametrize(
    ("variant", "published"),
    [("simple-pairs", 0.2439), ("block-ten", 0.0367), ("tens", 0.0913), ("elevens", 0.107)],
)
def test_first_agrees_with_published_odds(registry, variant, published):
    (score,) = run_games(registry.rules(variant), range(1, 100_001), ["first"]).scores
    assert score.win_rate == pytest.approx(published, abs=3 * (published / score.games) ** 0.5)


def test_fair_play_beats_simple_play_by_far(rules):
    fair, first = run_games(rules, range(1, 101), ["fair", "first"], effort=40).scores
    assert fair.won > 70 > 30 > first.won
