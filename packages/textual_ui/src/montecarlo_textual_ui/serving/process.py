"""One table process, joined to one socket."""

import asyncio
import json
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from dataclasses import asdict

from aiohttp import WSCloseCode, WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from montecarlo_textual_ui.serving.order import ENVIRONMENT_KEY, Order
from montecarlo_textual_ui.serving.presence import Notice, Presence, read_date

_GRACE_SECONDS, _CLOSE_SECONDS = 0.7, 0.2
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# The Esc key is also the first byte of other keys, so Textual waits to see what follows. On
# Windows that wait lasts until the next input. The kitty protocol's code for Esc needs no wait.
_UNAMBIGUOUS_KEYS = {"\x1b": "\x1b[27u"}

# Ctrl+C must reach only the server, which then lets each table save and leave. POSIX needs a new
# session for that, and Windows a new process group.
if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _CREATION_FLAGS = 0


def bounded_size(width: object, height: object) -> tuple[int, int]:
    """The size that a browser reports, within limits: a huge one would use up the memory."""
    return _bounded(width, usual=80, most=500), _bounded(height, usual=24, most=200)


def _bounded(number: object, usual: int, most: int) -> int:
    text = str(number)[:9]
    return min(max(int(text), 1), most) if text.isascii() and text.isdigit() else usual


def _is_whole_input(text: str) -> bool:
    """Textual takes empty text for the end of input, and hangs on a paste that never ends."""
    return bool(text) and text.rfind(_PASTE_START) <= text.rfind(_PASTE_END)


class TableProcess(AppService):
    """textual-serve's service, without a shell, downloads or links. Its process always ends."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket = socket
        self._order = Order()
        self._presence = Presence(self._notify)
        self._starting = asyncio.Lock()
        self._ending: asyncio.Task[None] | None = None
        super().__init__(
            "",
            write_bytes=self._forward,
            write_str=self._ignore,
            close=self._ignore,
            download_manager=DownloadManager(),
        )

    async def serve(self, order: Order, width: int, height: int) -> None:
        """Run until the socket closes or the process ends."""
        self._order = order
        async with self._starting:
            if self._ending:
                return
            await self.start(width, height)
        assert self._task
        listening = asyncio.create_task(self._listen())
        try:
            await asyncio.wait((listening, self._task), return_when=asyncio.FIRST_COMPLETED)
        finally:
            await self.end()
            listening.cancel()

    async def end(self, code: int = WSCloseCode.GOING_AWAY) -> None:
        """Let the table save and leave, or else kill it. Safe to call many times."""
        self._ending = self._ending or asyncio.create_task(self._end(code))
        await asyncio.shield(self._ending)

    async def on_meta(self, data: bytes) -> None:
        """Requests to open links or deliver files stop here."""

    async def _end(self, code: int) -> None:
        async with self._starting:
            process = self._process
        if process:
            self._presence.gone()
            with suppress(TimeoutError):
                async with asyncio.timeout(_GRACE_SECONDS):
                    await self.send_meta({"type": "quit"})
                    await process.wait()
            with suppress(ProcessLookupError):
                process.kill()
        with suppress(TimeoutError):  # a sleeping phone never answers
            async with asyncio.timeout(_CLOSE_SECONDS):
                if self._socket.prepared:
                    await self._socket.close(code=code)
        if process and self._task:
            self.stdin.close()
            await asyncio.wait([self._task], timeout=_CLOSE_SECONDS)  # it ends with the output
            self._task.cancel()

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        environment = self._build_environment(width, height)
        environment.pop("NO_COLOR", None)  # that is about the host's terminal
        environment["TEXTUAL_DRIVER"] = f"{__package__}.driver:BrowserDriver"
        environment[ENVIRONMENT_KEY] = json.dumps(asdict(self._order))
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", f"{__package__}.visitor"),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=environment,
            start_new_session=True,
            creationflags=_CREATION_FLAGS,
        )
        self._stdin = self._process.stdin
        return self._process

    async def _listen(self) -> None:
        async for message in self._socket:
            if message.type is WSMsgType.TEXT:
                with suppress(ValueError, RecursionError, ConnectionError):
                    await self._obey(json.loads(message.data))

    async def _obey(self, envelope: object) -> None:
        match envelope:
            case ["stdin", str(text)] if _is_whole_input(text):
                await self.send_bytes(_UNAMBIGUOUS_KEYS.get(text, text).encode(errors="replace"))
            case ["resize", {"width": width, "height": height}]:
                await self.set_terminal_size(*bounded_size(width, height))
            case ["ping", str(stamp)]:
                await self._socket.send_json(["pong", stamp])
            case ["visible", today]:
                self._presence.visible(read_date(today))
                await self._socket.send_json(["heard"])
            case ["hidden"]:
                self._presence.hidden()

    def _notify(self, notice: Notice) -> None:
        """`BrowserDriver` receives it, in order with the player's input."""
        if not self.stdin.is_closing():
            self.stdin.write(self.encode_packet(b"M", json.dumps(notice).encode()))

    async def _forward(self, data: bytes) -> None:
        with suppress(ConnectionError):  # keep draining, or the table could not finish saving
            await self._socket.send_bytes(data)

    async def _ignore(self, *_: object) -> None:
        """For the messages that `on_meta` no longer sends."""
