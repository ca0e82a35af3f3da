"""Photograph the real table, as a terminal emulator in Chromium draws it."""

import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from montecarlo_core import Registry
from support.browser import UPRIGHT, Device, chromium, served
from support.games import lost_game
from support.screen import FAMILY

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
DESKTOP, TALL_PHONE = (860, 690), (390, 700)
REVIEWED_SEED = 3  # taking the first pair each time loses it by a clear mistake


@contextmanager
def table(browser: Browser, size: tuple[int, int], *options: object) -> Iterator[Device]:
    with served("--no-plugins", *options) as address:
        device = Device(browser, address, size)
        device.wait_for("Menu")
        yield device
        device.context.close()


def photograph(device: Device) -> bytes:
    device.page.wait_for_timeout(500)
    return bytes(device.page.locator(".xterm-screen").screenshot())


def with_a_hint(browser: Browser, size: tuple[int, int]) -> bytes:
    with table(browser, size, "--seed", 42) as device:
        device.press("Hint")
        device.wait_for("knows")
        return photograph(device)


def review(browser: Browser) -> bytes:
    rules = Registry.load(installed=False).rules()
    record = lost_game(rules, REVIEWED_SEED).record
    with table(browser, (980, 690), "--seed", REVIEWED_SEED) as device:
        for position, move in zip(record.positions(), record.moves, strict=False):
            places = device.wait_for_cards(position)
            device.drag(*(places[rules.grid.index(cell)] for cell in move.cells))
        device.press("Review")
        device.wait_for("Show me")
        device.until(lambda: "·" not in "".join(device.screen.display[1:]))  # all bars are in
        return photograph(device)


def family(browser: Browser) -> bytes:
    images = ""
    for seed, name in enumerate(FAMILY, 1):
        with table(browser, TALL_PHONE, "--variant", name, "--seed", seed) as device:
            images += f'<img src="data:image/png;base64,{b64encode(photograph(device)).decode()}">'
    page = browser.new_page(viewport={"width": 1640, "height": 900})
    grid = "display: grid; grid-template-columns: repeat(4, 1fr); gap: 16px"
    page.set_content(f'<style>img {{ width: 100% }}</style><main style="{grid}">{images}</main>')
    return page.locator("main").screenshot(omit_background=True)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as home, chromium() as browser:
        os.environ["MONTECARLO_HOME"] = home
        (PICTURES / "table.png").write_bytes(with_a_hint(browser, DESKTOP))
        (PICTURES / "phone.png").write_bytes(with_a_hint(browser, UPRIGHT))
        (PICTURES / "review.png").write_bytes(review(browser))
        (PICTURES / "family.png").write_bytes(family(browser))


if __name__ == "__main__":
    main()
