"""Run `montecarlo` as a real process."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "montecarlo_cli"]


def run_process(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options
    )


def start_process(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], text=True, **(pipes | options))
