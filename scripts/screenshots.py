"""Photograph the real table, as a terminal emulator in Chromium draws it."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from support.browser import Device, chromium, served

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
SCALE = 2


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as home:
        os.environ["MONTECARLO_HOME"] = home
        with served("--seed", 42, "--no-plugins") as address, chromium(SCALE) as browser:
            for name, size in (("table", (860, 690)), ("phone", (390, 664))):
                device = Device(browser, address, size, SCALE)
                device.press("Hint")
                device.wait_for("knows")
                device.page.wait_for_timeout(300)
                device.page.locator(".xterm-screen").screenshot(path=PICTURES / f"{name}.png")


if __name__ == "__main__":
    main()
