"""The routes, and the seats at the table."""

import asyncio
import re
import secrets
from dataclasses import replace
from functools import partial
from pathlib import Path

import textual_serve
from aiohttp import web

from montecarlo_core.display import Language
from montecarlo_textual_ui.serving.guards import Guard
from montecarlo_textual_ui.serving.order import Order
from montecarlo_textual_ui.serving.pages import STATIC, accepted_language, page
from montecarlo_textual_ui.serving.process import TableProcess, bounded_size

_BUNDLED = Path(textual_serve.__file__).parent / "static"
_FILES = {
    "/static/page.css": STATIC / "page.css",
    "/static/page.js": STATIC / "page.js",
    "/static/connection.js": STATIC / "connection.js",
    "/static/touch.js": STATIC / "touch.js",
    "/static/textual.js": _BUNDLED / "js/textual.js",
    "/static/xterm.css": _BUNDLED / "css/xterm.css",
    "/static/font.ttf": _BUNDLED / "fonts/RobotoMono-VariableFont_wght.ttf",
}
_SEAT_COOKIE = "montecarlo-seat"
_YEAR = 365 * 24 * 3600
_TAKEN_OVER = 4000  # connection.js knows this code


class Site:
    """A browser's cookie names its seat, and a seat has one table process at a time."""

    def __init__(self, order: Order, guard: Guard, max_players: int) -> None:
        self._order, self._max_players = order, max_players
        self._tables: dict[TableProcess, str | None] = {}
        self.app = web.Application(middlewares=[guard.check])
        self.app.router.add_get("/", self._page)
        self.app.router.add_get("/ws", self._socket)
        for route, path in _FILES.items():
            self.app.router.add_get(route, partial(_file, path))
        self.app.on_shutdown.append(self._close_all)

    async def _page(self, request: web.Request) -> web.Response:
        seat, language = _seat(request), _language(request)
        self._refuse_if_full(seat, language)
        response = web.Response(text=page("page.html", language), content_type="text/html")
        seat = seat or secrets.token_hex(16)
        response.set_cookie(_SEAT_COOKIE, seat, max_age=_YEAR, httponly=True, samesite="Lax")
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        seat, language = _seat(request), _language(request)
        self._refuse_if_full(seat, language)
        socket = web.WebSocketResponse(heartbeat=15, max_msg_size=2**16)
        earlier = [table for table, other in self._tables.items() if seat and other == seat]
        table = TableProcess(socket)
        self._tables[table] = seat  # before any await, so that a burst cannot pass the cap
        try:
            await socket.prepare(request)
            # A reload may come before the old socket is known to be dead.
            await asyncio.gather(*(old.end(_TAKEN_OVER) for old in earlier))
            order = replace(
                self._order,
                seat=f"web:{seat or ''}",
                has_keyboard=request.query.get("keyboard") == "1",
                language=language.tag,
                utc_offset_minutes=_utc_offset_minutes(request),
            )
            size = bounded_size(request.query.get("width"), request.query.get("height"))
            await table.serve(order, *size)
        finally:
            del self._tables[table]
        return socket

    def _refuse_if_full(self, seat: str | None, language: Language) -> None:
        others = sum(not seat or other != seat for other in self._tables.values())
        if others >= self._max_players:
            raise web.HTTPServiceUnavailable(
                text=page("full.html", language), content_type="text/html"
            )

    async def _close_all(self, _: web.Application) -> None:
        await asyncio.gather(*(table.end() for table in self._tables))


def _seat(request: web.Request) -> str | None:
    seat = request.cookies.get(_SEAT_COOKIE, "")
    return seat if re.fullmatch("[0-9a-f]{32}", seat) else None


def _utc_offset_minutes(request: web.Request) -> int | None:
    text = request.query.get("zone", "")
    return int(text) if re.fullmatch("-?[0-9]{1,3}", text) else None


def _language(request: web.Request) -> Language:
    return accepted_language(request.headers.get("Accept-Language", ""))


async def _file(path: Path, _: web.Request) -> web.FileResponse:
    return web.FileResponse(path)
