"""Every kind of game fits every kind of screen, and stays where it is."""

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from support.page import expect_left, lose, resize, visit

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
    return faults;
}"""


def boxes(player):
    return player.page.locator(".slot").evaluate_all(
        "slots => slots.map(slot => slot.getBoundingClientRect().toJSON())"
    )


def test_every_game_fits_every_screen(player):
    faults = {}
    for game in GAMES:
        visit(player, game)
        for screen in SCREENS:
            resize(player, *screen)
            faults[game, screen] = player.page.evaluate(FAULTS)
    assert {case: found for case, found in faults.items() if found} == {}


def test_the_cards_get_the_screen_and_the_pages_fit_it(player):
    resize(player, 320, 568)
    *grid, stock = boxes(player)
    assert grid[-1]["right"] - grid[0]["left"] > 0.9 * 320
    assert stock["top"] > grid[-1]["bottom"]
    resize(player, 740, 280)
    *grid, stock = boxes(player)
    assert grid[-1]["bottom"] - grid[0]["top"] > 0.9 * 280
    assert stock["left"] > grid[-1]["right"]
    assert grid[0]["width"] >= 44

    for label, title in [("New", "New game"), ("Other games", "Choose a game")]:
        player.press(label)
        expect(player.page.get_by_role("dialog", name=title)).to_be_visible()
        for screen in SCREENS:
            resize(player, *screen)
            assert player.page.evaluate(FAULTS) == [], (title, screen)


def test_nothing_shifts_in_a_game_and_its_review_can_be_read(player):
    resize(player, 320, 568)
    at_the_deal = boxes(player)
    player.press("Hint")
    player.see("Hint:")
    assert boxes(player) == at_the_deal
    lose(player)
    player.see("Game lost")
    assert boxes(player) == at_the_deal

    player.press("Review")
    player.see("was a mistake")
    for screen in SCREENS:
        resize(player, *screen)
        assert player.page.evaluate(FAULTS) == [], screen

    resize(player, 390, 664)
    for move in (1, 20, 7):
        bar = player.page.locator(".move").nth(move - 1).bounding_box()
        player.page.touchscreen.tap(bar["x"] + bar["width"] / 2, bar["y"] + bar["height"] / 2)
        player.see(f"move {move} of 20")
    player.press("Retry")
    expect_left(player, 40)
