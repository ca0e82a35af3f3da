import csv
import json
import sys
from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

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


def test_both_file_forms_hold_the_games(rules, tmp_path):
    run_games(rules, SEEDS, BOTH, output=tmp_path / "a.csv")
    run_games(rules, SEEDS, BOTH, output=tmp_path / "a.jsonl")
    games = [(seed, each.name, play_game(rules, seed, each)) for seed in SEEDS for each in BOTH]
    expected = [
        {"seed": seed, "variant": "monte-carlo", "strategy": name, "result": game.result}
        | {"left": game.left, "moves": len(game.moves)}
        for seed, name, game in games
    ]
    assert list(map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())) == expected
    as_text = [{key: str(value) for key, value in row.items()} for row in expected]
    assert list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines())) == as_text


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_a_file_cut_at_any_byte_resumes_to_the_same_file(rules, tmp_path, name):
    path, seeds = tmp_path / name, range(11, 13)
    summary = run_games(rules, seeds, BOTH, output=path)
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        assert run_games(rules, seeds, BOTH, output=path, if_exists="resume") == summary
        assert path.read_bytes() == whole


@pytest.fixture
def half(rules, tmp_path):
    run_games(rules, SEEDS[:6], BOTH, output=tmp_path / "half.csv")
    return tmp_path / "half.csv"


RESAVED = {
    "CRLF and BOM": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "quotes": lambda text: '"' + text.replace(",", '","').replace("\n", '"\n"')[:-1],
    "empty rows and cells": lambda text: text.replace("\n", ",,\n") + ",,,,,\n\n",
    "a NUL tail": lambda text: text + "\0" * 3_000_000,
    "a cut row and a NUL tail": lambda text: text[:-9] + "\0" * 5000,
    "nothing but NULs": lambda text: "\0" * 512,
    "a column of notes": lambda text: text.replace("\n", ',"a, b"\n'),
    "an index column": lambda text: "," + text.replace("\n", "\n7,")[:-2],
    "reversed columns": lambda text: "".join(
        ",".join(line.split(",")[::-1]) + "\n" for line in text.splitlines()
    ),
    "no last newline": lambda text: text.replace(",", ";").rstrip(),
}


@pytest.mark.parametrize("form", RESAVED)
def test_a_file_saved_again_by_a_spreadsheet_resumes(rules, half, form):
    half.write_bytes(RESAVED[form](half.read_text()).encode())
    expected = run_games(rules, SEEDS, BOTH)
    for _ in range(2):  # the second time reads what the first appended
        assert run_games(rules, SEEDS, BOTH, output=half, if_exists="resume") == expected


def test_new_rows_follow_the_files_own_columns(rules, half, tmp_path):
    def rows(path):
        return list(csv.DictReader(path.read_text().splitlines()))

    run_games(rules, SEEDS, BOTH, output=tmp_path / "whole.csv")
    half.write_text(RESAVED["a column of notes"](RESAVED["reversed columns"](half.read_text())))
    run_games(rules, SEEDS, BOTH, output=half, if_exists="resume")
    resumed = rows(half)
    assert [row.pop("a, b") for row in resumed] == ["a, b"] * 12 + [""] * 12
    assert resumed == rows(tmp_path / "whole.csv")


@pytest.mark.parametrize(
    ("edit", "changes", "cause"),
    [
        (str.encode, {"seeds": range(2, 20)}, "different run"),
        (str.encode, {"seeds": range(1, 3)}, "more games"),
        (str.encode, {"strategies": [SOLVER]}, "different run"),
        (str.encode, {"max_nodes": 5}, "different run"),
        (lambda text: text.replace("won,0,26", "lost,4,24").encode(), {}, "now ends otherwise"),
        (lambda text: text.replace("monte-carlo", "classic").encode(), {}, "different run"),
        (lambda text: text.replace("\n1,", "\n1E+00,").encode(), {}, "reformatted"),
        (lambda text: text.encode("utf-16"), {}, "UTF-16"),
        (lambda text: text.replace("\n", "\r").encode(), {}, "carriage return"),
        (lambda text: text.replace("won,0,", f"won,{10**23},").encode(), {}, "'left' is '1000"),
        (lambda text: text.replace("won,0,", "won,53,").encode(), {}, "from 0 to 52"),
        (lambda text: text.replace(",26\n", f",{10**23}\n").encode(), {}, "'moves' is"),
        (lambda text: text.replace("\n3,", "\n\0\0").encode(), {}, "NUL bytes"),
        (lambda text: text.replace(",left", "").encode(), {}, "no column 'left'"),
        (lambda text: text.replace(",left", ",left,Left").encode(), {}, "more than one"),
        (lambda text: text.replace("\n", ",note\n").rstrip().encode(), {}, "would erase"),
        (lambda text: f"{text}8,monte-carlo,solver,won,0,26".encode(), {}, "different run"),
        (lambda text: b"my notes, with no line end", {}, "header"),
        (lambda text: f"{text}my notes".encode(), {}, "line 14"),
    ],
)
def test_another_runs_file_is_refused_untouched(rules, half, edit, changes, cause):
    half.write_bytes(before := edit(half.read_text()))
    with pytest.raises(InputError, match=cause):
        run_games(
            rules, **{"seeds": SEEDS, "strategies": BOTH} | changes, output=half, if_exists="resume"
        )
    assert half.read_bytes() == before


@given(st.sampled_from(["a.csv", "a.jsonl"]), st.integers(0, 300), st.binary(max_size=6))
def test_any_damage_resumes_or_is_refused_untouched(rules, tmp_path, name, at, noise):
    path = tmp_path / name
    summary = run_games(rules, SEEDS[:3], BOTH, output=path, if_exists="overwrite")
    path.write_bytes(damaged := path.read_bytes()[:at] + noise + path.read_bytes()[at + 1 :])
    try:
        assert run_games(rules, SEEDS[:3], BOTH, output=path, if_exists="resume") == summary
    except InputError:
        assert path.read_bytes() == damaged


def test_a_file_is_never_overwritten_unasked(rules, half):
    before = half.read_bytes()
    with pytest.raises(InputError, match="exists; pass if_exists="):
        run_games(rules, SEEDS, output=half)
    assert half.read_bytes() == before


def test_two_runs_cannot_share_a_file(rules, half):
    def second_run(_):
        run_games(rules, SEEDS, BOTH, output=half, if_exists="resume")

    with pytest.raises(InputError, match="another run is writing"):
        run_games(rules, SEEDS, BOTH, output=half, if_exists="resume", progress=second_run)
    assert list(half.parent.iterdir()) == [half]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("choose", "fault"),
    [
        (lambda rules, view, rng: 1 / 0, "raised ZeroDivisionError"),
        (lambda rules, view, rng: Move.parse("a1-b1"), "illegal move a1-b1"),
        (lambda rules, view, rng: Move(((0, 0), (0, 3))), "illegal move a1-d1"),
        (lambda rules, view, rng: "a1-b1", "illegal move a1-b1"),
        (lambda rules, view, rng: "", "not one move"),
        (lambda rules, view, rng: None, "None, which is not a Move"),
        (lambda rules, view, rng: rules.cards(view, 7), "raised move must be a Move"),
        (lambda rules, view, rng: rng.choice([]), "raised IndexError"),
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


def test_a_strategy_may_give_its_move_as_text(rules):
    by_text = Strategy("text", "", lambda rules, view, rng: str(view.moves[0]).upper())
    assert play_game(rules, 42, by_text) == play_game(rules, np.int64(42), "first")


@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("form", [list, np.array, iter])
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
