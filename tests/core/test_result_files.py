import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montecarlo_core import (
    InputError,
    play_game,
    run_games,
)
from montecarlo_core.strategies.builtin import FIRST, SOLVER

SEEDS, BOTH = range(1, 13), (SOLVER, FIRST)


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
