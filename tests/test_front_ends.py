"""The shared story through the table, typed play and the server, each as a real process."""

import asyncio
import re
import subprocess
import sys
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import aiohttp
import pyte
import pytest
from aiohttp.test_utils import TestClient, TestServer

from montecarlo_core import Store
from montecarlo_core.display.double_taps import DOUBLE_TAP_SECONDS
from montecarlo_textual_ui.serving.guards import Guard
from montecarlo_textual_ui.serving.order import Order
from montecarlo_textual_ui.serving.site import Site
from support.command import COMMAND
from support.story import GAMES_PLAYED, Deed, tell_the_story
from support.terminal import Terminal

SEAT = "0" * 32
RIGHT = "\x1b[C"

# The keys at the table, and the typed line.
INPUT = {
    Deed.TAKE_THE_KINGS: (f"{RIGHT}{RIGHT}\r{RIGHT}\r", "c1 d1"),
    Deed.HINT: ("h", "hint"),
    Deed.UNDO: ("u", "undo"),
    Deed.REDO: ("r", "redo"),
    Deed.PAUSE: ("p", "pause"),
    Deed.RESUME: ("p", ""),
    Deed.RESTART: ("m\r", "restart"),
    Deed.GIVE_UP: ("\r", "yes"),
    Deed.KEEP_PLAYING: ("q", "no"),
}


async def read_the_question(deed):
    """The table takes an answer that comes sooner for the second half of a double tap."""
    if deed in (Deed.GIVE_UP, Deed.KEEP_PLAYING):
        await asyncio.sleep(DOUBLE_TAP_SECONDS + 0.1)


class InTerminal:
    def __init__(self, terminal, typed):
        self._terminal, self._typed = terminal, typed

    async def do(self, deed):
        if self._typed:
            self._terminal.clear()
        else:
            await read_the_question(deed)
        self._terminal.send(f"{INPUT[deed][1]}\n" if self._typed else INPUT[deed][0])

    async def see(self, text):
        self._terminal.wait_for(text)

    async def shows(self, text):
        """Typed lines that have been read are cleared away before the next deed."""
        return not self._typed and text in "\n".join(self._terminal.lines)


class InBrowser:
    def __init__(self, socket):
        self._socket, self._screen = socket, pyte.Screen(100, 30)
        self._stream = pyte.ByteStream(self._screen)

    async def do(self, deed):
        await read_the_question(deed)
        await self._socket.send_json(["stdin", INPUT[deed][0]])

    async def shows(self, text):
        return text in "\n".join(self._screen.display)

    async def see(self, text):
        while not await self.shows(text):
            message = await self._socket.receive(timeout=60)
            assert message.type in (aiohttp.WSMsgType.BINARY, aiohttp.WSMsgType.TEXT)
            if message.type is aiohttp.WSMsgType.BINARY:
                self._stream.feed(message.data)


@asynccontextmanager
async def sitting_at(front_end, seed):
    if front_end == "browser":
        site = Site(Order(seed=seed), Guard(), 8)
        async with TestClient(TestServer(site.app, host="127.0.0.1")) as client:
            headers = {"Cookie": f"montecarlo-seat={SEAT}"}
            yield InBrowser(await client.ws_connect("/ws?width=100&height=30", headers=headers))
        return
    options = ["--seed", seed] * bool(seed) + ["--plain"] * (front_end == "typed")
    with Terminal([*COMMAND, "play", *options], size=(100, 30)) as terminal:
        yield InTerminal(terminal, front_end == "typed")


@pytest.mark.parametrize("front_end", ["table", "typed", "browser"])
async def test_the_same_story(front_end):
    await tell_the_story(partial(sitting_at, front_end))
    is_guest = front_end == "browser"
    with Store(seat=f"web:{SEAT}" * is_guest, guest=is_guest) as store:
        assert [(game.seed, game.result, game.left) for game in store.recent()] == GAMES_PLAYED


def test_the_manuals_front_end_plays_a_game(store):
    manual = (Path(__file__).parents[1] / "docs/library.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"```python\n(# my_table.*?)```", manual, re.S)
    ran = subprocess.run(
        [sys.executable, "-c", code],
        input="nonsense\nhint\nwatch\nyes\nquit\n",
        capture_output=True,
        text=True,
        check=True,
    )
    assert "keeps the deal winnable" in ran.stdout
    assert [(game.result, game.left) for game in store.recent()] == [("watched", 0)]
