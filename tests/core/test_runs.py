import json
import sys
from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest

from montecarlo_core import (
    Comparison,
    InputError,
    Move,
    RunError,
    Score,
    Strategy,
    Summary,
    game_rows,
    play_game,
    run_games,
    solve,
)
from montecarlo_core.strategies.builtin import FIRST, RANDOM, SOLVER

SEEDS, BOTH = range(1, 13), (SOLVER, FIRST)


def test_the_interval_is_wilsons():
    assert Score("s", 81, 182, 0, {}).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Score("s", 0, 20, 0, {}).interval == pytest.approx((0, 0.1611), abs=1e-4)


def test_unknowns_widen_the_interval_and_are_no_losses():
    score = Score("s", won=60, lost=20, unknown=20, left={})
    assert score.win_rate == 0.75
    assert score.interval == (
        Score("s", 60, 40, 0, {}).interval[0],
        Score("s", 80, 20, 0, {}).interval[1],
    )


def test_a_summary_prints_as_text_and_as_escaped_html():
    scores = Score("<b>", 1200, 800, 0, {}), Score("slow", 0, 0, 5, {})
    summary = Summary(scores, (Comparison("<b>", "slow", 10, 3, 1),))
    assert str(summary).splitlines()[:3] == [
        "Strategy    Won  Lost  Unknown  Win rate      95% interval",
        "<b>       1,200   800        0    60.00%  57.84% to 62.13%",
        "slow          0     0        5         -  0.00% to 100.00%",
    ]
    for value in (summary, scores[0], summary.comparisons[0]):
        assert "&lt;b&gt;" in value._repr_html_()
        assert "<b>" not in value._repr_html_()


def test_a_comparison_counts_the_deals_that_only_one_won(rules):
    wins = {
        s: {seed for seed in range(60) if play_game(rules, seed, s).result == "won"}
        for s in (FIRST, RANDOM)
    }
    (pair,) = run_games(rules, range(60), wins).comparisons
    only = len(wins[FIRST] - wins[RANDOM]), len(wins[RANDOM] - wins[FIRST])
    assert pair == Comparison("first", "random", 60, *only)
    assert pair.interval[0] < pair.difference < pair.interval[1]


def test_results_depend_on_neither_jobs_nor_engine(rules, tmp_path):
    outputs = set()
    for engine in ("python", "compiled"):
        for jobs in (1, 3):
            path = tmp_path / f"{engine}{jobs}.csv"
            summary = run_games(
                rules,
                range(150),
                (SOLVER, RANDOM),
                jobs=jobs,
                engine=engine,
                max_nodes=200,
                output=path,
            )
            outputs.add((path.read_text(), repr(summary)))
    assert len(outputs) == 1
    assert summary.scores[0].unknown > 0


@pytest.mark.parametrize(
    ("choose", "fault", "jobs"),
    [
        # A worker process finds the line in other ways: of an error, and of a wrong answer.
        (lambda rules, view, rng: 1 / 0, "raised ZeroDivisionError", 2),
        (lambda rules, view, rng: None, "None, which is not a Move", 2),
        (lambda rules, view, rng: 1 / 0, "raised ZeroDivisionError", 1),
        (lambda rules, view, rng: Move.parse("a1-b1"), "illegal move a1-b1", 1),
        (lambda rules, view, rng: Move(((0, 0), (0, 3))), "illegal move a1-d1", 1),
        (lambda rules, view, rng: "a1-b1", "illegal move a1-b1", 1),
        (lambda rules, view, rng: "", "not one move", 1),
        (lambda rules, view, rng: None, "None, which is not a Move", 1),
        (lambda rules, view, rng: rules.cards(view, 7), "raised move must be a Move", 1),
        (lambda rules, view, rng: rng.choice([]), "raised IndexError", 1),
    ],
)
def test_a_failing_strategy_is_named_with_the_seed_and_its_line(rules, choose, fault, jobs):
    place = rf"test_runs.py, line {choose.__code__.co_firstlineno}\)$"
    with pytest.raises(RunError, match=f"'clumsy' failed at move 1 of seed 42: .*{fault}.*{place}"):
        run_games(rules, range(42, 50), [Strategy("clumsy", "", choose)], jobs=jobs)


def test_without_numba_a_large_run_says_how_to_get_the_speed(registry, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    rules, news = registry.rules("block-ten"), []
    assert run_games(rules, range(200), jobs=1, notify=news.append).scores[0].games == 200
    assert '"fast"' in news[0]
    with pytest.raises(InputError, match="needs numba"):
        run_games(rules, range(2), engine="compiled")


def test_a_changed_copy_of_a_built_in_strategy_plays_its_own_moves(rules):
    last = replace(SOLVER, name="last", choose=lambda rules, view, rng: view.moves[-1])
    assert play_game(rules, 42, last).moves[0] == rules.moves(rules.deal(42))[-1]


@pytest.mark.parametrize("jobs", [1.0, True])
def test_jobs_may_be_any_number_that_is_whole(rules, jobs):
    assert run_games(rules, [1], FIRST, jobs=jobs) == run_games(rules, [1], FIRST)


def test_a_strategy_may_give_its_move_as_text(rules):
    by_text = Strategy("text", "", lambda rules, view, rng: str(view.moves[0]).upper())
    assert play_game(rules, 42, by_text) == play_game(rules, np.int64(42), "first")


@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.parametrize(("form", "jobs"), [(list, 1), (np.array, 1), (iter, 1), (np.array, 2)])
def test_seeds_come_in_any_form_and_order(rules, form, jobs, engine):
    seeds = [40_000, 7, 8, 9, 3, 3, 2**40, 31_999, 32_000, 5]
    rows = list(game_rows(rules, form(seeds), "random", jobs=np.int8(jobs), engine=engine))
    games = [play_game(rules, seed, RANDOM) for seed in seeds]
    assert json.dumps([row["seed"] for row in rows]) == str(seeds)
    assert [(row["left"], row["moves"]) for row in rows] == [(g.left, len(g.moves)) for g in games]


def test_a_file_of_scattered_seeds_resumes(rules, tmp_path):
    path, seeds = tmp_path / "a.csv", range(90, 0, -7)
    run_games(rules, seeds[:5], BOTH, output=path)
    resumed = run_games(rules, iter(seeds), ["solver", "First"], output=path, if_exists="resume")
    assert resumed == run_games(rules, set(seeds), BOTH)


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_rows_are_lazy_and_are_the_files_with_the_solvers_nodes(rules, tmp_path, engine):
    run_games(rules, SEEDS, BOTH, output=tmp_path / "a.jsonl")
    rows = list(islice(game_rows(rules, count(1), BOTH, engine=engine), 2 * len(SEEDS)))
    nodes = [row.pop("nodes") for row in rows]
    assert rows == list(map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines()))
    assert nodes[::2] == [solve(rules, rules.deal(seed)).nodes for seed in SEEDS]
    assert set(nodes[1::2]) == {None}


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_a_run_of_one_deal_has_its_games_even_when_resumed(rules, tmp_path, engine):
    games = tuple(play_game(rules, 42, strategy) for strategy in BOTH)
    options = {"output": tmp_path / "a.csv", "if_exists": "resume", "engine": engine}
    for _ in range(2):
        assert run_games(rules, [42], BOTH, **options).playthroughs == games
    assert run_games(rules, [rules.deal(42)], BOTH, engine=engine).playthroughs == games
    assert run_games(rules, [42, rules.deal(1)], BOTH, engine=engine).playthroughs == ()


@pytest.mark.parametrize("run", [run_games, game_rows])
@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"seeds": range(0)}, "at least one seed"),
        ({"seeds": range(-1, 2)}, "seed"),
        ({"seeds": range(10**20 - 1, 10**20 + 1)}, "last seed"),
        ({"seeds": [1, 2.5]}, "seed"),
        ({"seeds": 100}, "seeds must be an iterable"),
        ({"seeds": "1-100"}, "seeds must be an iterable"),
        ({"rules": "classic"}, "rules must be"),
        ({"strategies": "frist"}, "did you mean 'first'"),
        ({"strategies": [print]}, "a strategy must be"),
        ({"strategies": None}, "a strategy must be"),
        ({"jobs": "2"}, "jobs must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"effort": "1.5"}, "effort must be"),
        ({"max_nodes": -1}, "max_nodes"),
        ({"engine": "fast"}, "engine"),
        ({"scheduler": 8786}, "scheduler must be"),
        ({"notify": None}, "notify must be"),
    ],
)
def test_a_wrong_argument_is_named(rules, run, wrong, cause):
    with pytest.raises(InputError, match=cause):
        run(**{"rules": rules, "seeds": SEEDS} | wrong)
