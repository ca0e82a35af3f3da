import inspect
import re

import pytest
import typer

from montecarlo_cli.app import make_app
from montecarlo_core import analyse, run_games, solve, suggest

PEEKING_PLUGIN = """
from montecarlo_core import Strategy, hookimpl

class Peeking(Strategy):
    sees_stock = True

@hookimpl
def montecarlo_strategies():
    yield Peeking("peek", "plays as first does", lambda rules, view, rng: view.moves[0])
"""


def test_a_plugin_that_sees_the_stock_is_not_taken_for_the_solver(cli, tmp_path):
    (plugin := tmp_path / "peek.py").write_text(PEEKING_PLUGIN)
    lost = cli("autoplay --seed 42 --strategy peek --plugin", plugin).out
    assert "lost after 23 moves" in lost
    assert "No order of play wins" not in lost
    assert "No order of play wins" in cli("autoplay --seed 0 --variant block-ten").out


@pytest.mark.parametrize(
    ("listed", "names"),
    [
        ("pyramid+turn=1,3", "pyramid pyramid+turn=3"),
        ("pyramid+turn=3,pyramid+turn=2", "pyramid+turn=3 pyramid+turn=2"),
        ("pyramid+turn=2,turn=3,giza", "pyramid+turn=2 pyramid+turn=3 giza"),
        ("classic+grid=4x4,weddings", "classic+grid=4x4 weddings"),
        (
            "pyramid+overlap=no,yes+passes=1,2",
            "pyramid+passes=1 pyramid+passes=2 "
            "pyramid+passes=1+overlap=yes pyramid+passes=2+overlap=yes",
        ),
    ],
)
def test_a_sweep_runs_every_value_of_a_key(cli, listed, names):
    runs = cli(f"autoplay --games 2 --strategy first --format json --variant {listed}").json["runs"]
    assert [run["variant"] for run in runs] == names.split()


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ("pyramid+turn=1,x", "turn takes a whole number"),
        ("pyramid,3", "no variant '3'"),
        ("pyramid" + "+turn=1,2,3,4" * 30, "more than 1000"),
    ],
)
def test_a_wrong_sweep_is_refused_before_any_game(cli, listed, cause):
    ran = cli(f"autoplay --games {10**9} --variant {listed}")
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.parametrize("name", typer.main.get_command(make_app()).commands)
def test_help_is_tidy_in_80_columns(cli, name):
    assert not re.findall(r"<bool>|\[\[|…|\|\w|default: \(", cli(f"{name} --help").out)


@pytest.mark.parametrize(
    ("command", "option", "function"),
    [
        ("autoplay", "effort", run_games),
        ("autoplay", "max_nodes", run_games),
        ("hint", "effort", suggest),
        ("hint", "max_nodes", suggest),
        ("solve", "max_nodes", solve),
        ("analyse", "max_nodes", analyse),
    ],
)
def test_help_gives_the_true_default_of_a_budget(cli, command, option, function):
    pattern = rf"│ --{option.replace('_', '-')} .*?\[default: ([\d,]+)"
    shown = re.search(pattern, cli(f"{command} --help").out, re.S)[1]
    assert shown == f"{inspect.signature(function).parameters[option].default:,}"


def test_a_sweep_goes_to_a_file_and_is_resumed(cli, tmp_path):
    line, path = "autoplay --strategy first --grid 4x4,5x5 --games", tmp_path / "a.csv"
    assert cli(f"{line} 3 --output", path).code == 0
    assert cli(f"{line} 5 --resume --output", path) == cli(f"{line} 5")
    assert path.read_text().count("monte-carlo+grid=4x4") == 5


def test_a_sweeps_json_gives_the_parts_of_each_run(cli):
    line = "autoplay --games 2 --strategy first --format json --pairing thirteen,fourteen"
    runs = cli(line, "--variant", "relaxed-pyramid+stock=face-up,face-down").json["runs"]
    assert [
        [run["parts"][key] for key in ("base", "stock", "pairing", "turn")] for run in runs
    ] == [
        ["relaxed-pyramid", stock, pairing, 1]
        for stock in ("face-up", "face-down")
        for pairing in ("thirteen", "fourteen")
    ]


@pytest.mark.parametrize("games", [1, 12])
def test_a_file_that_goes_on_under_older_rules_is_reported_as_those(cli, tmp_path, games):
    (plugin := tmp_path / "mine.py").write_text(
        "from montecarlo_core import *\n@hookimpl\ndef montecarlo_variants():\n"
        "    yield Variant('pyramid', 'My pyramid', Grid(4, 4))\n"
    )
    line = f"autoplay --variant pyramid --strategy first --games {games} --resume --output"
    built_in = cli(line, tmp_path / "a.csv").out
    assert cli(line, tmp_path / "a.csv", "--plugin", plugin).out == built_in
