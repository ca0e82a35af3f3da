"""Serves a built site on loopback, as a plain host would."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from montecarlo_core import InputError


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, where that of scripts is often wrong.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # the folder may be built again
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # a browser asks for many modules at once

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser drops its connections whenever the player reloads, which is no fault."""


def preview_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """It listens at once, and answers from `serve_forever` on. Port 0 picks a free one."""
    try:
        return _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except OSError as error:
        cause = (error.strerror or "").lower()
        raise InputError(f"cannot listen on port {port} ({cause}); try --port 0") from None
