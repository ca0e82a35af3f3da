"""The web app's size, and how quickly it starts and answers a tap, in Chromium."""

import gzip
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from measure import describe_machine, heading, row

from support.browser import chromium
from support.site import Player, build, hosted, new_device

ROUNDS = 11
SECONDS_TO_SETTLE = 1  # a closed tab's workers go on using the processor for a moment
TAPS = 20
SLOW_HINT = "#seed=61&game=weddings"  # its hint takes many seconds

# The site's own Pyodide, with its compiled library, in a worker that imports nothing.
EMPTY_PAGE = """<script>
new Worker("empty.js", { type: "module" }).onmessage = () => {
  performance.mark("live");
  document.documentElement.dataset.state = "live";
};
</script>"""
EMPTY_WORKER = """
import { loadPyodide } from "./PYTHON/pyodide.js";
const glue = import("./PYTHON/pyodide.asm.js");
await loadPyodide({ createPyodideModule: async (settings) => (await glue).default(settings) });
postMessage("live");
"""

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


def seconds_to(player: Any, mark: str) -> float:
    script = "name => performance.getEntriesByName(name)[0].startTime / 1000"
    return float(player.page.evaluate(script, mark))


def visits(browser: Any, address: str, keeps_offline: bool) -> tuple[float, float]:
    """The seconds until it is live, on a first visit and on a return."""
    time.sleep(SECONDS_TO_SETTLE)
    with new_device(browser) as device:
        first = Player(device).open(address)
        seconds = seconds_to(first, "live")
        if keeps_offline:
            first.until("Boolean(navigator.serviceWorker.controller)")
        first.page.close()
        time.sleep(SECONDS_TO_SETTLE)
        return seconds, seconds_to(Player(device).open(address), "live")


def early_move(browser: Any, address: str) -> str:
    with new_device(browser) as device:
        player = Player(device).open(f"{address}#seed=42")
        player.until("Boolean(navigator.serviceWorker.controller)")
        player.page.reload()
        kings = [player.card(f"king of {suit}") for suit in ("spades", "diamonds")]
        for king in kings:
            player.tap(king)
        was_early = player.page.get_attribute("html", "data-state") == "starting"
        player.wait_until_live().until(lambda: not kings[0].count())
        painted, live = seconds_to(player, "last table"), seconds_to(player, "live")
    move = "a move tapped meanwhile was kept" if was_early else "Python was quicker than the taps"
    return f"painted at {painted:.2f} s, Python at {live:.2f} s; {move}"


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
    files = [path for path in folder.rglob("*") if path.is_file()]
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)
    (python,) = folder.glob("python-*")
    (folder / "empty.html").write_text(EMPTY_PAGE)
    (folder / "empty.js").write_text(EMPTY_WORKER.replace("PYTHON", python.name))

    describe_machine(["playwright"])
    with hosted(folder) as host, chromium() as browser:
        print(f"Chromium {browser.version}")
        heading("The web app", "Target", "Measured")
        row("The whole site, each file gzipped", "8 MB; aim for 6", f"{size / 1e6:.2f} MB")
        row("A return visit: the last table", "before Python", early_move(browser, host.address))

        empty = f"{host.address}empty.html"
        rounds = [
            visits(browser, host.address, True) + visits(browser, empty, False)
            for _ in range(ROUNDS)
        ]
        seconds = [median(column) for column in zip(*rounds, strict=True)]
        for name, ours, bare in zip(("first", "return"), seconds[:2], seconds[2:], strict=True):
            measured = f"{ours / bare:.2f}× ({ours:.2f} s against {bare:.2f} s)"
            row(f"A live session against an empty Pyodide, {name} visit", "1.5×", measured)

        for name, while_thinking in (("", False), (", while the coach thinks", True)):
            delays = tap_delays(browser, host.address, while_thinking)
            row(f"From a tap to its mark{name}", "100 ms", delays)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
