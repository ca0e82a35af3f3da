"""The web app on a plain host, and a player at it in Chromium."""

import re
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from montecarlo_core import Registry
from montecarlo_web.building.site import build_site

UPRIGHT = (390, 664)
PATIENCE_MILLISECONDS = 120_000  # Python starts slowly on a busy machine

expect.set_options(timeout=PATIENCE_MILLISECONDS)


def build(folder, *plugin_files, variant=None, **options):
    files = [str(file) for file in plugin_files]
    registry = Registry.load(files, installed=False)
    first = variant and registry.rules(variant)
    build_site(folder, registry, first=first, plugin_files=files, installed=False, **options)
    return folder


class Host(ThreadingHTTPServer):
    """A static host on loopback, which notes the paths that are `requested`.

    It answers 503 for any path that matches `failing`, and holds back its answer for one that
    matches `held` while it does.
    """

    request_queue_size = 64

    def __init__(self, folder, handler):
        super().__init__(("127.0.0.1", 0), partial(handler, directory=str(folder)))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.failing = self.held = None
        self.types = {}
        self.requested = []

    def handle_error(self, request, client_address):
        pass  # browsers drop connections


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        while (held := self.server.held) and re.search(held, self.path):
            time.sleep(0.05)
        if self.server.failing and re.search(self.server.failing, self.path):
            self.send_error(503)
        else:
            del self.headers["If-Modified-Since"]  # two builds may be written in one second
            super().do_GET()

    def guess_type(self, path):
        return self.server.types.get(path.rpartition(".")[2]) or super().guess_type(path)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, handler=Handler):
    with Host(folder, handler) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        yield host
        host.held = None
        host.shutdown()


def new_device(browser, size=UPRIGHT, *, touch=True, **options):
    """A context of Playwright's. Motion is off unless `reduced_motion` says otherwise."""
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        is_mobile=touch,
        has_touch=touch,
        **{"reduced_motion": "reduce"} | options,
    )
    context.set_default_timeout(PATIENCE_MILLISECONDS)
    return context


class Player:
    """One tab. It finds cards and buttons by their names, as a screen reader does."""

    def __init__(self, context, *, touch=True):
        self.context, self.page, self._touch = context, context.new_page(), touch
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_violation)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, address):
        self.page.goto(address)
        return self.wait_until_live()

    def reload(self):
        self.page.reload()
        return self.wait_until_live()

    def wait_until_live(self):
        root = self.page.locator("html")
        expect(root).to_have_attribute("data-state", re.compile("live|stopped"))
        assert root.get_attribute("data-state") == "live", self.page.inner_text("body")
        return self

    @property
    def is_starting(self):
        return self.page.get_attribute("html", "data-state") == "starting"

    def card(self, name):
        """`name` is such as "king of spades"."""
        return self.page.get_by_role("button", name=re.compile(rf"\b{name}", re.IGNORECASE))

    def button(self, label):
        """On the open dialog if there is one, else on the table."""
        name = re.compile(rf"^\W*{re.escape(label)}(?!\w)")
        return self.page.get_by_role("button", name=name).last

    def tap(self, locator):
        locator.tap() if self._touch else locator.click()

    def press(self, *labels):
        for label in labels:
            self.tap(self.button(label))

    def see(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def until(self, condition):
        """`condition` is a function, or JavaScript. Playwright's own way needs eval."""
        deadline = time.monotonic() + PATIENCE_MILLISECONDS / 1000
        while not (condition() if callable(condition) else self.page.evaluate(condition)):
            assert time.monotonic() < deadline, f"gave up waiting for {condition}"
            self.page.wait_for_timeout(50)

    def hide(self):
        """Headless Chromium never hides a tab, so the page is told that it did."""
        self.page.evaluate(
            """() => {
                Object.defineProperty(document, "hidden", { value: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }"""
        )

    @property
    def seconds(self):
        """What the table's clock shows."""
        minutes, seconds = re.search(r"(\d+):(\d\d)", self.page.inner_text("#table")).groups()
        return 60 * int(minutes) + int(seconds)

    def remove(self, *cards):
        for card in cards:
            self.tap(self.card(card))
        expect(self.card(cards[0])).to_have_count(0)

    def play(self, rules, position, moves):
        """Make `moves` by tapping, in a game of one deck that never needs its Deal button."""
        for move in moves:
            self.remove(*(rules.face(card).name for card in rules.cards(position, move)))
            position = rules.play(position, move)
        return position
