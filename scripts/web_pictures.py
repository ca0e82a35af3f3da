"""Photograph the web app for the README, and draw its icons from icon.svg."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from support.browser import chromium
from support.games import winning_line
from support.page import Viewer, hosted_view

ROOT = Path(__file__).parent.parent
ICONS = ROOT / "packages/web/src/montecarlo_web/static/icons"
PHONE = (390, 700)

_SIDE_BY_SIDE = """
main { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 20px }
img { box-sizing: border-box; width: 100%; border: 7px solid #16191c; border-radius: 24px }
"""


def scenes(viewer: Viewer) -> list[bytes]:
    """A hint, a pyramid, the review of a loss and a win."""
    page = viewer.page
    viewer.wait(7)
    viewer.do("hint")
    pictures = [page.screenshot()]

    viewer.visit("pyramid", 7)
    viewer.do("deal")
    pictures.append(page.screenshot())

    viewer.lose()
    viewer.do("review")
    pictures.append(page.screenshot())

    viewer.make(winning_line(viewer.visit("monte-carlo", 1), 1))
    return [*pictures, page.screenshot()]


def side_by_side(browser: Browser, pictures: list[bytes]) -> bytes:
    page = browser.new_page(viewport={"width": 1700, "height": 800})
    images = "".join(f'<img src="data:image/png;base64,{b64encode(p).decode()}">' for p in pictures)
    page.set_content(f"<style>{_SIDE_BY_SIDE}</style><main>{images}</main>")
    return page.locator("main").screenshot(omit_background=True)


def draw_icons(browser: Browser) -> None:
    for size in (180, 192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((ICONS / "icon.svg").as_uri())
        page.screenshot(path=ICONS / f"icon-{size}.png")


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        draw_icons(browser)
        with hosted_view(Path(folder) / "static") as address:
            pictures = scenes(Viewer(browser, address, folder, PHONE, device_scale_factor=2))
        (ROOT / "docs/pictures/web.png").write_bytes(side_by_side(browser, pictures))


if __name__ == "__main__":
    main()
