"""The web app's size, and how quickly it starts and answers a tap, in Chromium."""

import gzip
import threading
import time
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from measure import describe_machine, heading, row

from support.browser import chromium
from support.site import Handler, Player, build, hosted, new_device

ROUNDS = 5
SECONDS_TO_SETTLE = 1  # a closed tab's workers go on using the processor for a moment
TAPS = 20
SLOW_HINT = "#seed=61&game=weddings"  # its hint takes many seconds
LINE_BYTES_A_SECOND, ROUND_TRIP_SECONDS, PACKET_BYTES = 1_600_000 / 8, 0.15, 4000

# Notes the time from the lifting of the finger to the frame after the card has changed. A hint
# that arrives also puts the card down, so only the first change after a tap counts.
TIME_TAPS = """card => {
    const lifts = [];
    window.delays = [];
    const onLift = (event) => card.contains(event.target) && lifts.push(event.timeStamp);
    addEventListener("pointerup", onLift, true);
    const note = (lifted) => window.delays.push(performance.now() - lifted);
    const afterPaint = (lifted) => requestAnimationFrame(() => setTimeout(note, 0, lifted));
    const onChange = () => lifts.splice(0).forEach(afterPaint);
    new MutationObserver(onChange).observe(card, { attributeFilter: ["aria-pressed"] });
}"""


@cache
def packed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class SlowLine(Handler):  # type: ignore[misc]
    """A host that compresses, behind one line that all its connections share."""

    protocol_version = "HTTP/1.1"
    line = threading.Lock()
    bytes_sent = 0

    def setup(self) -> None:
        super().setup()
        time.sleep(ROUND_TRIP_SECONDS)  # to connect

    def do_GET(self) -> None:  # noqa: N802
        time.sleep(ROUND_TRIP_SECONDS)
        path = Path(self.translate_path(self.path))
        body = packed(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(str(path)))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        for start in range(0, len(body), PACKET_BYTES):
            packet = body[start : start + PACKET_BYTES]
            with self.line:
                time.sleep(len(packet) / LINE_BYTES_A_SECOND)
                SlowLine.bytes_sent += len(packet)
            self.wfile.write(packet)


def start_of(player: Any) -> list[float]:
    """The seconds until the first cards, and until Python plays."""
    script = "name => performance.getEntriesByName(name)[0].startTime / 1000"
    return [player.page.evaluate(script, mark) for mark in ("first cards", "live")]


def first_visit(browser: Any, folder: Path) -> tuple[str, str]:
    with hosted(folder, SlowLine) as host, new_device(browser) as device:
        cards, live = start_of(Player(device).open(f"{host.address}index.html"))
        size = SlowLine.bytes_sent
    start = f"cards at {cards:.1f} s, Python at {live:.1f} s ({cards / live:.0%})"
    return start, f"{size / 1e6:.2f} MB"


def return_visits(browser: Any, address: str) -> str:
    starts = []
    with new_device(browser) as device:
        player = Player(device).open(address)
        player.until("Boolean(navigator.serviceWorker.controller)")
        for _ in range(ROUNDS):
            player.page.close()
            time.sleep(SECONDS_TO_SETTLE)
            starts.append(start_of(player := Player(device).open(address)))
    cards, live = map(median, zip(*starts, strict=True))
    return f"cards at {cards:.1f} s, Python at {live:.1f} s"


def tap_delays(browser: Any, address: str, while_thinking: bool) -> str:
    with new_device(browser, reduced_motion="no-preference") as device:
        player = Player(device).open(address + SLOW_HINT)
        player.page.wait_for_timeout(5000)  # for the coach's worker to start
        card = player.page.locator("[data-card]").first
        card.evaluate(TIME_TAPS)
        for tap in range(1, TAPS + 1):
            if while_thinking and "Thinking" not in player.page.inner_text("#message"):
                player.press("Hint")
                player.see("Thinking")
            player.page.wait_for_timeout(500)  # or it would be a double tap
            player.tap(card)
            player.until(f"window.delays.length >= {tap}")
        delays = player.page.evaluate("window.delays")
    return f"{median(delays):.0f} ms at the median, {max(delays):.0f} ms at most"


def main(folder: Path) -> None:
    build(folder)
    size = sum(len(packed(path)) for path in folder.rglob("*") if path.is_file())

    describe_machine(["playwright"])
    with hosted(folder) as host, chromium() as browser:
        print(f"Chromium {browser.version}")
        heading("The web app", "Target", "Measured")
        start, download = first_visit(browser, folder)
        row("A first visit at 1.6 Mbit/s", "cards at 3 s (20% of Python's time)", start)
        row("Its download, until Python plays", "6.08 MB", download)
        row("The whole site, each file gzipped", "6.25 MB", f"{size / 1e6:.2f} MB")
        row("A return visit", "", return_visits(browser, host.address))
        for name, while_thinking in (("", False), (", while the coach thinks", True)):
            delays = tap_delays(browser, host.address, while_thinking)
            row(f"From a tap to its mark{name}", "100 ms", delays)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
