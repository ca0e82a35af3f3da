"""What only a real process shows: signals, pipes, imports and terminals."""

import json
import os
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from support.command import COMMAND, run_process, start_process
from support.games import wait_until
from support.terminal import Terminal


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("line", ["autoplay --seed 42", "stats", "play --plain", "--help"])
def test_heavy_libraries_are_imported_only_where_used(line):
    ran = run_process(*line.split(), input="", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {entry.split("|")[-1].strip() for entry in ran.stderr.splitlines()}
    assert "montecarlo_core" in imported
    assert not imported & {"textual", "numba", "numpy", "aiohttp", "distributed"}


def test_a_bare_play_goes_round_typer():
    ran = run_process("play", input="", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {entry.split("|")[-1].strip() for entry in ran.stderr.splitlines()}
    assert "needs a terminal" in ran.stderr
    assert "montecarlo_cli.launch" in imported
    assert "typer" not in imported


def test_version_and_completion():
    assert run_process("--version").stdout.startswith("montecarlo 1.")
    request = {"_MONTECARLO_COMPLETE": "complete_bash", "COMP_CWORD": "3"}
    request["COMP_WORDS"] = "montecarlo deal --variant wed"
    assert run_process(env=os.environ | request).stdout.split() == ["weddings"]


@pytest.mark.parametrize("line", ["replay --seed 42", "deal --format json", "play --plain"])
def test_a_closed_pipe_prints_nothing(line):
    reader, writer = os.pipe()
    os.close(reader)
    process = start_process(*line.split(), stdout=writer, stdin=subprocess.DEVNULL)
    os.close(writer)
    assert process.communicate()[1] == ""


def test_closed_streams_count_as_empty():
    ran = run_process("deal", "--deck", "-", preexec_fn=lambda: os.closerange(0, 2))
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert ran.stderr.startswith("error: the deck has no cards")


def test_output_that_cannot_carry_symbols_gets_letters():
    ran = run_process("deal", "--seed", 42, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "| 5S || JS |" in ran.stdout


@pytest.mark.parametrize("line", ["deal --deck -", "replay -", "play --plain"])
def test_endless_input_is_refused(line):
    with Path("/dev/zero").open("rb") as endless:
        ran = run_process(*line.split(), stdin=endless)
    assert ran.returncode == 2
    assert "1 MB" in ran.stderr or "at most" in ran.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_workers_and_resumes_whole(cli, tmp_path, stop):
    path = tmp_path / "run.csv"
    options = ["--strategy", "first", "--strategy", "random", "--output", path]
    run = start_process(
        "autoplay",
        "--games",
        10**7,
        "--engine",
        "python",
        "--jobs",
        2,
        *options,
        start_new_session=True,
    )
    wait_until(lambda: path.exists() and path.stat().st_size > 2000, "rows")
    workers = psutil.Process(run.pid).children(recursive=True)
    (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)  # Ctrl+C reaches the group
    errors = run.communicate(timeout=60)[1]
    assert run.returncode == (130 if stop == signal.SIGINT else -stop)
    assert "Traceback" not in errors
    assert workers
    wait_until(lambda: all(map(has_ended, workers)), "the workers to end")

    games = path.read_text().count("\n") // 2 + 50
    resumed = cli(f"autoplay --games {games} --resume", *options)
    assert resumed == cli(f"autoplay --games {games}", *options[:-1], tmp_path / "whole.csv")
    assert path.read_bytes() == (tmp_path / "whole.csv").read_bytes()


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_ctrl_c_ends_a_search_that_would_go_on_for_hours(engine, jobs):
    """Fair play has no limit on memory to end it, so only the interrupt can."""
    line = f"autoplay --strategy fair --variant weddings --effort {10**9} --games 9 --jobs {jobs}"
    with Terminal([*COMMAND, *line.split(), "--engine", engine]) as terminal:
        wait_until(lambda: "0/9 deals" in "".join(terminal.lines), "the kernel", seconds=600)
        run = psutil.Process(terminal.process.pid)

        def work_done():
            return sum(each.cpu_times().user for each in [run, *run.children()])

        started = work_done()
        wait_until(lambda: work_done() > started + 1, "the search to be under way")
        terminal.send("\x03")
        assert terminal.exit_code() == 130
        assert b"Traceback" not in terminal.raw


def test_a_strategy_that_prints_as_it_is_imported_leaves_the_json_whole(tmp_path):
    (tmp_path / "noisy.py").write_text(
        "print('noise')\n"
        "def choose(rules, view, rng):\n    print('noise')\n    return view.moves[0]\n"
    )
    (plugin := tmp_path / "plugin.py").write_text(
        "import noisy\nfrom montecarlo_core import *\n@hookimpl\n"
        "def montecarlo_strategies():\n    yield Strategy('noisy', '', noisy.choose)\n"
    )
    line = ["autoplay", "--plugin", plugin, "--strategy", "noisy", "--games", 4, "--jobs", 2]
    ran = run_process(*line, "--format", "json", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert json.loads(ran.stdout)["results"][0]["games"] == 4
    assert "noise" in ran.stderr


def test_a_file_plugins_strategy_runs_in_worker_processes(request):
    plugin = request.config.rootpath / "examples/cavalry/src/montecarlo_cavalry/__init__.py"
    line = ["autoplay", "--no-plugins", "--plugin", plugin, "--variant", "cavalry", "--games", 20]
    one, two = (run_process(*line, "--strategy", "low", "--jobs", jobs) for jobs in (1, 2))
    assert "low" in one.stdout
    assert (two.stdout, two.stderr) == (one.stdout, "")


def test_replay_steps_by_key_on_a_terminal():
    with Terminal([*COMMAND, "replay", "--seed", 42, "--step"]) as terminal:
        terminal.wait_for("Move 1:")
        for key, shown in ((" ", "Move 2:"), ("b", "Move 1:")):
            wait_until(terminal.is_raw, "the wait for a key")
            terminal.send(key)
            terminal.wait_for(shown)
        wait_until(terminal.is_raw, "the wait for a key")
        terminal.send("q")
        assert terminal.exit_code() == 0


def test_a_run_shows_its_progress_on_a_terminal():
    with Terminal([*COMMAND, "autoplay", "--games", 10**8, "--engine", "python"]) as terminal:
        terminal.wait_for("/100,000,000 deals")
        terminal.send("\x03")
        assert terminal.exit_code() == 130
        assert b"Traceback" not in terminal.raw
