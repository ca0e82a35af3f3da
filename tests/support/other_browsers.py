"""Firefox and WebKitGTK as Debian ships them, which Playwright cannot drive."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from itertools import takewhile

from support.games import wait_until

PATIENCE_SECONDS = 180
_PATHS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
}


until = partial(wait_until, seconds=PATIENCE_SECONDS)


class Tab:
    """`send` gives a WebDriver command, by Firefox's name for it, and returns its value."""

    def __init__(self, send):
        self._send = send

    def go(self, url):
        self._send("Navigate", url=url)

    def reload(self):
        self._send("Refresh")

    def evaluate(self, expression):
        return self._send("ExecuteScript", script=f"return ({expression})", args=[])

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._send("PerformActions", actions=[{"type": "pointer", "id": "m", "actions": steps}])


@contextmanager
def firefox(home):
    """Through Marionette, Firefox's own protocol: each message is its length, a colon and JSON."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "install Firefox"
    port = _free_port()
    settings = {"marionette.port": port, "network.dns.disabled": "true"}  # loopback only
    (home / "user.js").write_text("".join(f'user_pref("{k}", {v});\n' for k, v in settings.items()))

    def receive():
        length = b"".join(takewhile(bytes.isdigit, iter(lambda: stream.read(1), b"")))
        return json.loads(stream.read(int(length)))

    def send(command, **body):
        message = json.dumps([0, 1, f"WebDriver:{command}", body])
        connection.sendall(f"{len(message)}:{message}".encode())
        *_, error, answer = receive()
        assert not error, error
        return (answer or {}).get("value")

    with (
        _running([program, "--headless", "--marionette", "--profile", home], home),
        until(partial(_connection, port)) as connection,
        connection.makefile("rb") as stream,
    ):
        receive()  # its greeting
        send("NewSession")
        yield Tab(send)


@contextmanager
def webkit(home):
    assert shutil.which("WebKitWebDriver"), "install webkit2gtk-driver and xvfb"
    port = _free_port()

    def post(path, **body):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("POST", path, json.dumps(body))
            response = connection.getresponse()
            assert response.status == 200, response.read()
            return json.load(response)["value"]

    with _running(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], home):
        until(partial(_connection, port)).close()
        session = post("/session", capabilities={})["sessionId"]
        yield Tab(lambda command, **body: post(f"/session/{session}/{_PATHS[command]}", **body))


@contextmanager
def _running(command, home):
    """It ends with all that it started."""
    environment = os.environ | {"HOME": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _connection(port):
    with suppress(ConnectionRefusedError):
        return socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
