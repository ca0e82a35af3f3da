"""Use every front end of an installed copy. Arguments: a variant and a strategy."""

import asyncio
import json
import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiohttp
from textual import events

import montecarlo_core
from montecarlo_core import Deal, Move, Registry, Session, Status, Store
from montecarlo_textual_ui.app import TableApp

MONTECARLO = str(Path(sys.executable).with_name("montecarlo"))
LOCALES = Path(__file__).parents[1] / "packages/core/src/montecarlo_core/locales"


def ask(*arguments: str) -> Any:
    return json.loads(subprocess.check_output([MONTECARLO, *arguments, "--format", "json"]))


def use_commands(variant: str, strategy: str) -> list[str]:
    deal = ("--variant", variant, "--seed", "42")
    assert variant in [listed["name"] for listed in ask("variants")]
    assert not any(plugin["problems"] for plugin in ask("plugins"))
    replayed = ask("replay", *deal)
    assert replayed["status"] == "won"
    assert ask("hint", *deal)["move"] == replayed["moves"][0]
    run = ("autoplay", *deal, "--games", "40", "--strategy", "solver", "--strategy", strategy)
    assert ask(*run, "--jobs", "2") == ask(*run, "--jobs", "1")
    return list(replayed["moves"])


def speak_every_language() -> None:
    """Each catalogue of the checkout is installed, and gives a table unlike any other."""
    tags = ["en", *(path.stem for path in LOCALES.glob("*.po"))]
    play = [MONTECARLO, "play", "--plain", "--seed", "7", "--language"]
    tables = {subprocess.check_output([*play, tag], input=b"quit\n") for tag in tags}
    assert len(tables) == len(tags) > 1


async def win_at_the_table(variant: str, moves: list[str]) -> None:
    registry = Registry.load()
    with Store() as store:
        session = Session(registry, store, Deal(registry.rules(variant), 42))
        app = TableApp(session)
        async with app.run_test() as pilot:
            await pilot.press("question_mark")
            while app.screen is app.table:
                await pilot.pause()
            await pilot.press("escape")
            arrangement = app.table.board.arrangement
            assert arrangement
            for cell in (cell for move in moves for cell in Move.parse(move).cells):
                x, y = map(int, arrangement.region(str(cell)).center)
                for kind in (events.MouseDown, events.MouseUp):
                    app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
            await pilot.pause()
            assert session.state.status is Status.WON


async def visit(variant: str) -> None:
    command = [MONTECARLO, "serve", "--port", "0", "--variant", variant]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            async with aiohttp.ClientSession(address, raise_for_status=True) as session:
                for path in ("/", "/static/page.js", "/static/textual.js"):
                    await session.get(path)
                socket = await session.ws_connect("/ws")
                while b"Left" not in await socket.receive_bytes(timeout=60):
                    pass
        finally:
            server.terminate()


if __name__ == "__main__":
    variant, strategy = sys.argv[1:] or ("monte-carlo", "random")
    assert Path(montecarlo_core.__file__).is_relative_to(sys.prefix), (
        "this is not an installed copy"
    )
    assert (files("montecarlo_core") / "py.typed").is_file()
    asyncio.run(win_at_the_table(variant, use_commands(variant, strategy)))
    asyncio.run(visit(variant))
    speak_every_language()
    print(f"{variant} works in the commands, at the table and through the server")
