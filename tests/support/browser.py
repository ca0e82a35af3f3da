"""Chromium, as a phone or a desktop, on a table served over loopback."""

import os
import re
import shutil
import signal
from contextlib import contextmanager

import pyte
from playwright.sync_api import sync_playwright

from montecarlo_core.display.double_taps import TABLE_BUTTON_SECONDS
from support.command import start_process
from support.screen import cards_on, find, labels_of

SCALE, UPRIGHT = 2, (390, 664)
_PAUSE_MILLISECONDS = TABLE_BUTTON_SECONDS * 1000 + 100
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def served(*options, port=0):
    server = start_process("serve", "--port", port, *options)
    try:
        yield re.search(r"http://\S+", server.stdout.readline())[0]
    finally:
        server.send_signal(signal.SIGINT)
        server.communicate(timeout=30)


@contextmanager
def chromium():
    path = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    assert path, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        # Without the forced factor, the canvas is drawn too large under emulation.
        flags = [*_QUIET, f"--force-device-scale-factor={SCALE}"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


class Device:
    """The page draws on a canvas, so its text is rebuilt here from the socket's frames."""

    def __init__(self, browser, address, size=UPRIGHT, *, context=None, mobile=True, script=""):
        self.context = context or browser.new_context(
            viewport=dict(zip(("width", "height"), size, strict=True)),
            device_scale_factor=SCALE,
            is_mobile=mobile,
            has_touch=mobile,
        )
        self.page = self.context.new_page()
        self.page.add_init_script(script)
        self.requests, self.errors = [], []
        self._last_tap = None
        self.screen = pyte.Screen(80, 24)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("websocket", self._watch)
        self._devtools = self.context.new_cdp_session(self.page)
        self.page.goto(address)

    def _watch(self, socket):
        self.requests.append(socket.url)
        screen = self.screen = pyte.Screen(
            *map(int, re.findall(r"(?:width|height)=(\d+)", socket.url))
        )
        stream = pyte.ByteStream(screen)

        def sent(frame):
            if size := re.match(r'\["resize",\{"width":(\d+),"height":(\d+)', frame):
                screen.resize(int(size[2]), int(size[1]))

        socket.on("framesent", sent)
        socket.on("framereceived", lambda frame: isinstance(frame, bytes) and stream.feed(frame))

    def until(self, condition):
        for _ in range(1200):
            if condition():
                return
            self.page.wait_for_timeout(25)
        raise AssertionError("\n".join(["gave up waiting", *self.screen.display]))

    def wait_for(self, text):
        self.until(lambda: text in "\n".join(self.screen.display))

    def wait_for_cards(self, position):
        """Returns where the cards of a grid lie, once they have stopped moving."""
        seen = [None]

        def is_settled():
            seen.append(self.cards)
            is_right = [label for label, _ in seen[-1]] == labels_of(position)
            return is_right and seen[-4:] == [seen[-1]] * 4

        self.until(is_settled)
        return [place for _, place in seen[-1]]

    @property
    def seconds(self):
        """What the table's clock shows."""
        minutes, seconds = re.search(r"(\d+):(\d\d)", "\n".join(self.screen.display[1:])).groups()
        return 60 * int(minutes) + int(seconds)

    def hide(self, is_hidden=True):
        """Headless Chromium never hides a tab, so the page is told that it did."""
        self.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )

    @property
    def cards(self):
        return cards_on(self.screen.display)

    @property
    def cell_size(self):
        box = self.page.locator(".xterm-screen").bounding_box()
        return box["width"] / self.screen.columns, box["height"] / self.screen.lines

    def pixel(self, place):
        box, (width, height) = self.page.locator(".xterm-screen").bounding_box(), self.cell_size
        return box["x"] + (place[0] + 0.5) * width, box["y"] + (place[1] + 0.5) * height

    def touch(self, kind, *points, first_finger=0):
        fingers = [
            {"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points, first_finger)
        ]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def swipe(self, *points):
        self.touch("touchStart", points[0])
        for point in points[1:]:
            self.touch("touchMove", point)
        self.touch("touchEnd")

    def tap(self, place):
        """A second tap on the same place waits, so as not to pass for half of a double tap."""
        if place == self._last_tap:
            self.page.wait_for_timeout(_PAUSE_MILLISECONDS)
        self._last_tap = place
        self.swipe(self.pixel(place))

    def double_tap(self, place, pixels_off=0):
        """The page times the second tap itself, since this process may be kept waiting."""
        self.page.evaluate(
            """async ([clientX, y, off]) => {
                const target = document.querySelector(".xterm-screen");
                for (const [pause, clientY] of [[600, y], [150, y + off]]) {
                    const changedTouches = [new Touch({ identifier: 0, target, clientX, clientY })];
                    const touch = { changedTouches, bubbles: true };
                    await new Promise((resolve) => setTimeout(resolve, pause));
                    for (const type of ["touchstart", "touchend"])
                        target.dispatchEvent(new TouchEvent(type, touch));
                }
            }""",
            [*self.pixel(place), pixels_off],
        )

    def drag(self, start, end):
        (x0, y0), (x1, y1) = self.pixel(start), self.pixel(end)
        self.swipe(*[(x0 + (x1 - x0) * i / 4, y0 + (y1 - y0) * i / 4) for i in range(5)])

    def press(self, label):
        """Tap a button, slowly enough not to pass for the second half of a double tap."""
        self.until(lambda: find(self.screen.display, label))
        self.page.wait_for_timeout(_PAUSE_MILLISECONDS)
        self.tap(find(self.screen.display, label))
