"""Photograph the web app and the example plugins for the docs, and draw its icons from icon.svg."""

from base64 import b64encode
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from montecarlo_core import JOKER, solve
from support.browser import chromium
from support.games import winning_line
from support.page import Viewer, hosted_view
from support.plugins import EXAMPLES

ROOT = Path(__file__).parent.parent
ICONS = ROOT / "packages/web/src/montecarlo_web/static/icons"
PICTURES = ROOT / "docs/pictures"
PHONE, SMALL_PHONE = (390, 700), (340, 568)
GAMES = sorted(EXAMPLES.glob("games/*.py"))
QUICK_NODES = 2000

_SIDE_BY_SIDE = """
main { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 20px }
img { box-sizing: border-box; width: 100%; border: 7px solid #16191c; border-radius: 24px }
"""


def scenes(viewer: Viewer) -> list[bytes]:
    """A hint, a pyramid, the review of a loss and a win."""
    page = viewer.page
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


def example(viewer: Viewer, name: str) -> bytes:
    """The first deal that the solver wins, and that shows a joker if the game has any."""
    for seed in count(1):
        rules = viewer.visit(name, seed)
        shows_joker = viewer.card("joker").count() or JOKER not in rules.variant.deck
        if shows_joker and solve(rules, rules.deal(seed), QUICK_NODES).moves:
            break
    viewer.do("hint")
    picture: bytes = viewer.page.screenshot()
    return picture


def side_by_side(browser: Browser, pictures: list[bytes], width: int) -> bytes:
    page = browser.new_page(viewport={"width": width, "height": 800})
    images = "".join(f'<img src="data:image/png;base64,{b64encode(p).decode()}">' for p in pictures)
    page.set_content(f"<style>{_SIDE_BY_SIDE}</style><main>{images}</main>")
    return page.locator("main").screenshot(omit_background=True)


def draw_icons(browser: Browser) -> None:
    for size in (180, 192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((ICONS / "icon.svg").as_uri())
        page.screenshot(path=ICONS / f"icon-{size}.png")


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        hosted_view(Path(folder) / "static") as address,
    ):
        draw_icons(browser)
        new_viewer = partial(Viewer, browser, address, folder, device_scale_factor=2)
        (PICTURES / "web.png").write_bytes(side_by_side(browser, scenes(new_viewer(PHONE)), 1700))
        viewer = new_viewer(SMALL_PHONE, plugins=GAMES)
        for name in (game.stem for game in GAMES):
            picture = side_by_side(browser, [example(viewer, name)], 370)
            (PICTURES / f"plugin-{name}.png").write_bytes(picture)


if __name__ == "__main__":
    main()
