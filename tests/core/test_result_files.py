import csv
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo_core import (
    Grid,
    InputError,
    Pairing,
    Registry,
    Strategy,
    Variant,
    hookimpl,
    play_game,
    run_games,
    run_sweep,
    solve,
)
from montecarlo_core.strategies.builtin import FIRST, SOLVER

SEEDS, BOTH = range(1, 13), (SOLVER, FIRST)
SEARCHING = Strategy("searching", "", lambda rules, view, rng, context: view.moves[0])


def read_csv(path):
    return list(csv.DictReader(path.read_text().splitlines()))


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
    assert read_csv(tmp_path / "a.csv") == as_text


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_a_file_cut_at_any_byte_resumes_to_the_same_file(registry, tmp_path, name):
    rules, path, seeds = registry.rules(grid="2x3"), tmp_path / name, range(11, 13)
    summary = run_games(rules, seeds, BOTH, output=path)
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        assert run_games(rules, seeds, BOTH, output=path, if_exists="resume") == summary
        assert path.read_bytes() == whole


@pytest.fixture
def sweep(registry):
    return [registry.rules(grid=grid) for grid in ("2x3", "3x3", "2x4")]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_a_sweep_cut_anywhere_resumes_to_the_same_file(sweep, tmp_path, name):
    path, seeds = tmp_path / name, range(11, 13)
    summaries = run_sweep(sweep, iter(seeds), BOTH, output=path)
    assert summaries == tuple(run_games(rules, seeds, BOTH) for rules in sweep)
    whole = path.read_bytes()
    for length in range(0, len(whole), 13):
        path.write_bytes(whole[:length])
        assert run_sweep(sweep, seeds, BOTH, output=path, if_exists="resume") == summaries
        assert path.read_bytes() == whole


def test_a_sweep_grows_by_more_games_and_more_rules(sweep, tmp_path):
    options = {"output": tmp_path / "a.csv", "if_exists": "resume"}
    for rule_sets, games in (sweep[1:2], 2), (sweep[1:], 4), (sweep, 7), (sweep[::-1], 7):
        expected = run_sweep(rule_sets, SEEDS[:games], BOTH)
        assert run_sweep(rule_sets, SEEDS[:games], BOTH, **options) == expected
    rows = read_csv(options["output"])
    assert len(rows) == len({(row["variant"], row["seed"], row["strategy"]) for row in rows}) == 42


@pytest.mark.parametrize("fault", ["a set of rules is missing", "the last has changed"])
def test_another_sweeps_file_is_refused_untouched(sweep, tmp_path, fault):
    run_sweep(sweep, SEEDS[:3], FIRST, output=(path := tmp_path / "a.csv"))
    if fault == "the last has changed":
        path.write_text(path.read_text().rstrip() + "1\n")
    else:
        del sweep[1]
    before = path.read_bytes()
    with pytest.raises(InputError, match="different run"):
        run_sweep(sweep, SEEDS, FIRST, output=path, if_exists="resume")
    assert path.read_bytes() == before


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
    run_games(rules, SEEDS, BOTH, output=tmp_path / "whole.csv")
    half.write_text(RESAVED["a column of notes"](RESAVED["reversed columns"](half.read_text())))
    run_games(rules, SEEDS, BOTH, output=half, if_exists="resume")
    resumed = read_csv(half)
    assert [row.pop("a, b") for row in resumed] == ["a, b"] * 12 + [""] * 12
    assert resumed == read_csv(tmp_path / "whole.csv")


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


@pytest.mark.parametrize("ending", ["", "\r", "\n"])
def test_a_bare_header_in_another_order_gets_the_right_columns(rules, tmp_path, ending):
    (path := tmp_path / "a.csv").write_text(f"seed,variant,strategy,result,moves,left{ending}")
    run_games(rules, [42], FIRST, output=path, if_exists="resume")
    assert [(row["left"], row["moves"]) for row in read_csv(path)] == [("6", "23")]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @sum", "'@sum"),
        ("-2", "'-2"),
        ('a, "b"; c', 'a, "b"; c'),
        ("two\n=lines\0", r"two =lines\x00"),
    ],
)
def test_a_strategys_name_stays_one_cell_of_text(rules, tmp_path, name, cell):
    path, strategy = tmp_path / "a.csv", replace(FIRST, name=name)
    run_games(rules, SEEDS[:2], strategy, output=path)
    path.write_bytes(path.read_bytes()[:-14])  # in the middle of the name
    resumed = run_games(rules, SEEDS[:3], strategy, output=path, if_exists="resume")
    assert [row["strategy"] for row in read_csv(path)] == [cell] * 3
    assert resumed.scores[0].strategy == name


@pytest.mark.parametrize(
    ("strategy", "options", "then", "now"),
    [
        (replace(FIRST, name="=1+1"), {}, "=1+1", "'=1+1"),
        (SOLVER, {"max_nodes": 1e6}, *["solver+max-nodes=1000000.0"] * 2),
        (SOLVER, {"max_nodes": float("inf")}, *["solver+max-nodes=inf"] * 2),
    ],
)
def test_a_name_as_a_release_spelt_it_resumes(rules, tmp_path, strategy, options, then, now):
    path, game = tmp_path / "a.csv", play_game(rules, 42, strategy)
    row = f"42,monte-carlo,{then},{game.result},{game.left},{len(game.moves)}"
    path.write_text(f"seed,variant,strategy,result,left,moves\n{row}\n")
    run_games(rules, [42, 43], strategy, output=path, if_exists="resume", **options)
    assert [row["strategy"] for row in read_csv(path)] == [then, now]


def resume_edited(rules, path, strategy, **changes):
    """Change the first row of a file of two seeds, and resume it. Gives the news."""
    run_games(rules, [2, 5], strategy, output=path)
    first, second = map(json.loads, path.read_text().splitlines())
    path.write_text(before := f"{json.dumps(first | changes)}\n{json.dumps(second)}\n")
    news = []
    try:
        options = {"output": path, "if_exists": "resume", "notify": news.append}
        run_games(rules, [2, 5, 6], strategy, **options)
    finally:
        assert path.read_text().startswith(before)
    assert len(path.read_text().splitlines()) == 3
    return news


@pytest.mark.parametrize(
    ("strategy", "changes"),
    [
        ("solver", {"moves": 99}),
        ("solver", {"result": "unknown", "left": 30}),
    ],
)
def test_a_file_from_an_older_search_keeps_its_rows(registry, tmp_path, strategy, changes):
    (note,) = resume_edited(registry.rules("giza"), tmp_path / "a.jsonl", strategy, **changes)
    assert "seed 2" in note


@pytest.mark.parametrize(
    ("variant", "strategy", "changes"),
    [
        ("giza", "solver", {"result": "lost"}),
        ("giza", "solver", {"left": 2}),
        ("giza", "first", {"moves": 99}),
        ("giza", "fair", {"moves": 99}),
        ("giza", SEARCHING, {"result": "won", "left": 0}),
        ("monte-carlo", "solver", {"moves": 99}),
    ],
)
def test_what_no_better_search_explains_is_refused(registry, tmp_path, variant, strategy, changes):
    with pytest.raises(InputError, match="seed 2 now ends otherwise"):
        resume_edited(registry.rules(variant), tmp_path / "a.jsonl", strategy, **changes)


def test_a_deal_that_is_still_not_won_must_end_as_it_did(registry, tmp_path):
    rules, path = registry.rules("giza"), tmp_path / "a.csv"
    seed = next(seed for seed in SEEDS if play_game(rules, seed).result == "lost")
    run_games(rules, [seed], output=path)
    path.write_text(undecided := path.read_text().replace("lost", "unknown"))
    assert run_games(rules, [seed], output=path, if_exists="resume").scores[0].unknown == 1
    path.write_text(undecided.rstrip() + "1\n")
    with pytest.raises(InputError, match="now ends otherwise"):
        run_games(rules, [seed], output=path, if_exists="resume")


def test_changed_rules_are_not_taken_for_a_better_solver(registry, tmp_path):
    """The first ten deals are won under both rules, though by other lines."""
    then, now = registry.rules("pyramid"), registry.rules("pyramid+passes=2")
    options = {"output": tmp_path / "a.csv", "max_nodes": 500}

    def is_won_in_both(seed):
        return all(solve(rules, rules.deal(seed), 500).moves for rules in (then, now))

    seeds = sorted(range(1, 61), key=is_won_in_both, reverse=True)
    assert is_won_in_both(seeds[9])
    run_games(then, seeds, **options)
    options["output"].write_text(options["output"].read_text().replace(then.name, now.name))
    with pytest.raises(InputError, match="now ends otherwise"):
        run_games(now, seeds, if_exists="resume", **options)


def test_an_edited_strategy_that_takes_the_context_is_refused(registry, tmp_path):
    rules, path = registry.rules("relaxed-pyramid"), tmp_path / "a.csv"
    edited = replace(SEARCHING, choose=lambda rules, view, rng, context: rng.choice(view.moves))
    run_games(rules, SEEDS, SEARCHING, output=path)
    with pytest.raises(InputError, match="now ends otherwise for the strategy 'searching'"):
        run_games(rules, range(1, 21), edited, output=path, if_exists="resume")


class OwnNames:
    """A plugin with a pairing and a variant whose names became built-in after it was written."""

    @hookimpl
    def montecarlo_pairings(self):
        yield Pairing("eleven", "the same rank", lambda a, b: a.rank == b.rank)

    @hookimpl
    def montecarlo_variants(self):
        yield Variant("mine", "Mine", pairing="eleven")
        yield Variant("pyramid", "My pyramid", Grid(4, 4))


@pytest.mark.parametrize(
    ("name", "played_as", "is_noted"),
    [
        ("mine", "monte-carlo", False),  # by 1.0
        ("mine", "monte-carlo+pairing=eleven", True),  # by 1.1.0, which took the built-in part
        ("pyramid", "monte-carlo+grid=4x4", False),
        ("pyramid", "pyramid", True),
    ],
)
def test_a_file_is_completed_under_the_rules_that_began_it(
    registry, tmp_path, name, played_as, is_noted
):
    def rows(seeds):
        run_games(registry.rules(played_as), seeds, FIRST, output=path, if_exists="overwrite")
        return path.read_text().replace(f",{played_as},", f",{name},")

    path, news = tmp_path / "a.csv", []
    whole = rows(SEEDS)
    path.write_text(rows(SEEDS[:6]))
    rules = Registry.load([OwnNames()], installed=False).rules(name)
    run_games(rules, SEEDS, FIRST, output=path, if_exists="resume", notify=news.append)
    assert path.read_text() == whole
    assert ["other rules" in note for note in news] == [True] * is_noted
