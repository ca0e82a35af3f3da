"""How quickly the table starts, hints and stops, and how little it does when idle."""

import asyncio
import os
import pty
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from statistics import quantiles

import psutil
from aiohttp import ClientSession
from measure import MONTECARLO, describe_machine, heading, medians, row

from montecarlo_core import Game, Move, Registry, Store

assert sys.platform != "win32", "these benchmarks need a pseudo-terminal"

EMPTY_APP = """
from textual.app import App
class Empty(App):
    def get_default_screen(self):
        screen = super().get_default_screen()
        screen.render = lambda: "Left"
        return screen
Empty().run()
"""
IDLE_SECONDS = 30


@contextmanager
def first_frame(
    command: list[str], resumes: bool = False
) -> Iterator[tuple[psutil.Process, int, float]]:
    """The process in a pty, and the seconds until it drew."""
    terminal, child = pty.openpty()
    with tempfile.TemporaryDirectory() as home:
        window = {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
        environment = os.environ | window | {"MONTECARLO_HOME": home}
        if resumes:
            with Store(home) as store:
                game = Game(Registry.load(installed=False).rules(), 42)
                game.play(Move.parse("c1-d1"))
                store.save(game)
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, env=environment
        )
        try:
            shown = b""
            while b"Left" not in shown:
                shown += os.read(terminal, 65536)
            yield psutil.Process(process.pid), terminal, time.perf_counter() - start
        finally:
            process.kill()
            process.wait()
            os.close(terminal)
            os.close(child)


def start_seconds(*command: str, resumes: bool = False) -> float:
    with first_frame(list(command), resumes) as (_, _, seconds):
        return seconds


def start_up() -> None:
    empty, *ours = medians(
        15,
        partial(start_seconds, sys.executable, "-c", EMPTY_APP),
        partial(start_seconds, MONTECARLO, "play"),
        partial(start_seconds, MONTECARLO, "play", resumes=True),
        partial(start_seconds, MONTECARLO, "play", "--theme", "dark"),
    )
    lines = "`play`", "`play`, resuming a game", "`play --theme dark`"
    for line, seconds in zip(lines, ours, strict=True):
        result = f"{seconds * 1000:.0f} ms, {seconds / empty:.2f}×"
        row(f"First cards of {line}", result, f"an empty Textual app: {empty * 1000:.0f} ms")


def hints() -> None:
    """Every position of 1,000 games of first legal moves, each with nothing remembered."""
    rules = Registry.load(installed=False).rules()
    openings: list[float] = []
    later: list[float] = []
    for seed in range(1, 1001):
        position, times = rules.deal(seed), openings
        while moves := rules.moves(position):
            start = time.perf_counter()
            Game(rules, position).hint()
            times.append(time.perf_counter() - start)
            position, times = rules.play(position, moves[0]), later
    for name, times in (("any position", openings + later), ("the opening", openings)):
        cuts = quantiles(times, n=100)
        row(f"Hint in {name}, 99th percentile", f"{cuts[98] * 1000:.0f} ms", "")


def idle() -> None:
    with first_frame([MONTECARLO, "play", "--seed", "42"]) as (process, terminal, _):
        os.write(terminal, b"\r")  # picks a card up, which starts the clock
        os.set_blocking(terminal, False)

        def cpu_after(seconds: int) -> float:
            for _ in range(seconds * 10):
                time.sleep(0.1)
                with suppress(BlockingIOError):
                    os.read(terminal, 65536)
            times = process.cpu_times()
            return times.user + times.system

        before = cpu_after(3)
        share = (cpu_after(IDLE_SECONDS) - before) / IDLE_SECONDS
    row("CPU when idle, with the clock running", f"{share:.2%}", "")


async def server_stop() -> None:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"MONTECARLO_HOME": home}
        command = [MONTECARLO, "serve", "--port", "0"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        assert server.stdout
        (address,) = re.findall(r"http://\S+", server.stdout.readline())
        async with ClientSession() as session:
            sockets = [await session.ws_connect(f"{address}ws") for _ in range(8)]
            for socket in sockets:
                while b"Left" not in await socket.receive_bytes():
                    pass
            start = time.perf_counter()
            server.send_signal(signal.SIGINT)
            server.wait()
            row(
                "Ctrl+C on `serve`, 8 players",
                f"{time.perf_counter() - start:.1f} s",
                "",
            )


if __name__ == "__main__":
    describe_machine(["textual"])
    heading("Table", "Measured", "Against")
    start_up()
    hints()
    idle()
    asyncio.run(server_stop())
