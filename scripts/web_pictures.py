"""Photograph the web app for the README, and draw its icons from icon.svg."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from support.browser import chromium
from support.games import winning_line
from support.page import lose, visit
from support.site import Player, build, hosted, new_device

ROOT = Path(__file__).parent.parent
ICONS = ROOT / "packages/web/src/montecarlo_web/static/icons"
PHONE = (390, 700)

_SIDE_BY_SIDE = """
main { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 20px }
img { box-sizing: border-box; width: 100%; border: 7px solid #16191c; border-radius: 24px }
"""


def scenes(player: Player) -> list[bytes]:
    """A hint, a pyramid, the review of a loss and a win."""
    page = player.page
    player.press("Hint")
    player.see("Hint:")
    pictures = [page.screenshot()]

    visit(player, "pyramid", 7)
    player.press("Turn")
    player.see("Waste 1")
    pictures.append(page.screenshot())

    lose(player)
    player.press("Review")
    player.see("was a mistake")
    page.locator(".bar.unknown").first.wait_for(state="detached")
    pictures.append(page.screenshot())

    rules = visit(player, "monte-carlo", 1)
    player.play(rules, rules.deal(1), winning_line(rules, 1))
    player.see("You won")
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
        with hosted(build(Path(folder) / "site")) as host:
            player = Player(new_device(browser, PHONE, device_scale_factor=2))
            pictures = scenes(player.open(f"{host.address}#seed=42"))
        (ROOT / "docs/pictures/web.png").write_bytes(side_by_side(browser, pictures))


if __name__ == "__main__":
    main()
