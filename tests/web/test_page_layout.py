"""Every kind of game fits every kind of screen, and stays where it is."""

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from support.page import centre_of, tour

pytestmark = pytest.mark.browser

SCREENS = [(320, 568), (568, 320), (390, 844), (740, 280), (768, 1024), (1280, 720)]
GAMES = [
    *("monte-carlo", "classic", "two-decks+grid=8x8", "elevens", "tens", "fourteen-out", "nestor"),
    *("giza", "pyramid", "pyramid+stock=face-down"),
]

# A covered card is hidden if a tap on its rank or suit would reach another card.
FAULTS = """() => {
    const faults = [];
    const root = document.querySelector("dialog[open]") ?? document.querySelector("#table");
    if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
    for (const each of root.querySelectorAll("button, .caption, #lines")) {
        const box = each.getBoundingClientRect();
        const name = each.ariaLabel ?? each.textContent.trim();
        const fault = (what) => faults.push(`${name} ${what}`);
        if (!box.width) continue;
        const isOut = box.top < 0 || box.bottom > innerHeight + 0.5;
        if (box.left < 0 || box.right > innerWidth + 0.5 || (isOut && !each.closest(".rows")))
            fault("is off the screen");
        if (each.matches(".button")) {
            if (Math.min(box.width, box.height) < 43.5) fault("is small");
            if (each.scrollWidth > each.clientWidth + 1) fault("is cut off");
        } else if (each.dataset.card) {
            const reached = [0.1, 0.9].map((share) => document.elementFromPoint(
                box.left + share * box.width, box.top + 0.34 * box.width));
            if (reached.some((other) => other !== each)) fault("is hidden");
        }
    }
    const words = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
        const holder = node.parentElement;
        // Details are dropped where they do not fit, and a message may lie over the cards.
        if (!node.data.trim() || holder.closest(".unseen, .titles p, svg, .move")) continue;
        if (!holder.checkVisibility({ visibilityProperty: true })) continue;
        const range = new Range();
        range.selectNode(node);
        const layer = holder.closest(".rows, .spilled");
        const frame = (holder.closest(".button, .sheet, h1") ?? root).getBoundingClientRect();
        for (const box of range.getClientRects()) {
            const [top, bottom] = [box.top + box.height / 4, box.bottom - box.height / 4];
            const { left, right } = box;
            const isOut = !layer && (top < frame.top || bottom > frame.bottom);
            if (isOut || left < frame.left - 1 || right > frame.right + 1)
                faults.push(`${node.data} is cut off`);
            const under = words.find((other) => other.layer === layer && other.top < bottom
                && top < other.bottom && other.left + 1 < right && left + 1 < other.right);
            if (under) faults.push(`${node.data} overprints ${under.text}`);
            words.push({ text: node.data, layer, top, bottom, left, right });
        }
    }
    return faults;
}"""


def boxes(viewer):
    return viewer.page.locator(".slot").evaluate_all(
        "slots => slots.map(slot => slot.getBoundingClientRect().toJSON())"
    )


def test_every_game_fits_every_screen(viewer):
    faults = {}
    for game in GAMES:
        viewer.visit(game)
        for screen in SCREENS:
            viewer.resize(*screen)
            faults[game, screen] = viewer.page.evaluate(FAULTS)
    assert {case: found for case, found in faults.items() if found} == {}


def test_the_cards_get_the_screen_and_the_pages_fit_it(viewer):
    viewer.resize(320, 568)
    *grid, stock = boxes(viewer)
    assert grid[-1]["right"] - grid[0]["left"] > 0.9 * 320
    assert stock["top"] > grid[-1]["bottom"]
    viewer.resize(740, 280)
    *grid, stock = boxes(viewer)
    assert grid[-1]["bottom"] - grid[0]["top"] > 0.9 * 280
    assert stock["left"] > grid[-1]["right"]
    assert grid[0]["width"] >= 44

    for label, title in [("New", "New game"), ("Other games", "Choose a game")]:
        viewer.press(label)
        expect(viewer.page.get_by_role("dialog", name=title)).to_be_visible()
        for screen in SCREENS:
            viewer.resize(*screen)
            assert viewer.page.evaluate(FAULTS) == [], (title, screen)


def test_nothing_shifts_in_a_game_and_its_review_can_be_read(viewer):
    viewer.resize(320, 568)
    at_the_deal = boxes(viewer)
    viewer.press("Hint")
    viewer.see("Hint:")
    assert boxes(viewer) == at_the_deal
    viewer.lose()
    viewer.see("Game lost")
    assert boxes(viewer) == at_the_deal

    viewer.press("Review")
    viewer.see("was a mistake")
    for screen in SCREENS:
        viewer.resize(*screen)
        assert viewer.page.evaluate(FAULTS) == [], screen

    viewer.resize(390, 664)
    for move in (1, 20, 7):
        viewer.page.touchscreen.tap(*centre_of(viewer.page.locator(".move").nth(move - 1)))
        viewer.see(f"move {move} of 20")
    viewer.press("Retry")
    viewer.expect_left(40)


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_text_of_twice_the_size_stays_in_view(new_viewer, size):
    viewer = new_viewer(size)
    viewer.page.add_style_tag(content="html { font-size: 200% !important }")
    faults = {screen: viewer.page.evaluate(FAULTS) for screen in tour(viewer)}
    assert {screen: found for screen, found in faults.items() if found} == {}
