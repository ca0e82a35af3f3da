"""The keyboard, what a screen reader hears, and axe's checks."""

import re

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from montecarlo_core import Settings
from support.games import winning_line
from support.page import WEB, tour

pytestmark = pytest.mark.browser

AXE = WEB / "node_modules/axe-core/axe.min.js"


@pytest.fixture
def typist(new_viewer):
    return new_viewer((1000, 640), touch=False)


def keys(player, *names):
    for name in names:
        player.page.keyboard.press(name)
        player.wait(1)


def focused(player):
    return player.page.locator(":focus")


def test_a_pyramid_is_won_by_keyboard_and_the_focus_is_never_lost(typist):
    rules = typist.visit("relaxed-pyramid")
    position = rules.deal(42)
    keys(typist, "Tab")
    for move in winning_line(rules, 42):
        for cell in move.cells:
            for _ in range(12):
                if focused(typist).get_attribute("data-spot") == str(cell):
                    break
                typist.page.keyboard.press("ArrowRight")
            keys(typist, "Enter")
        if move.is_deal:
            keys(typist, "d")
        position = rules.play(position, move)
        typist.expect_left(position.left)
        expect(typist.page.locator("#cards")).to_contain_text(
            re.compile(rf"Waste {len(position.waste)}\b")
        )
    expect(typist.page.get_by_role("status").get_by_text("You won")).to_be_visible()
    expect(focused(typist)).to_have_text("Play another")


def test_moves_and_refusals_are_announced_and_dialogs_give_the_focus_back(typist):
    announced = typist.page.locator("[aria-live]")
    keys(typist, "ArrowDown", "ArrowRight", "Space")
    expect(focused(typist)).to_have_accessible_name("jack of spades, row 1, column 2, picked")
    expect(focused(typist)).to_have_attribute("aria-pressed", "true")
    keys(typist, "ArrowRight", "Enter")
    expect(announced.locator(".bad")).to_contain_text("rank")
    keys(typist, "ArrowRight", "Enter")
    expect(announced).to_contain_text("Removed king of spades and king of diamonds.")
    keys(typist, "ArrowDown")
    card = focused(typist).get_attribute("aria-label")
    assert card.endswith("row 2, column 4")

    keys(typist, "n")
    expect(focused(typist)).to_have_text("Random deal")
    typist.button("Enter a seed").press("Enter")
    expect(focused(typist)).to_have_accessible_name("Seed")
    keys(typist, "q", "Enter")
    expect(typist.page.get_by_role("alert")).to_contain_text("'q'")
    keys(typist, "Escape")
    expect(focused(typist)).to_have_text("Enter a seed")
    keys(typist, "Escape")
    expect(focused(typist)).to_have_accessible_name(card)

    typist.button("Undo").press("Enter")
    expect(announced).to_contain_text("Took back")
    expect(focused(typist)).to_have_text("Undo")
    expect(focused(typist)).to_be_disabled()


def test_keys_go_by_their_place_on_a_keyboard_without_latin_letters(typist):
    def press(key, code, **more):
        typist.page.dispatch_event("body", "keydown", {"key": key, "code": code, **more})
        typist.wait(1)

    typist.remove("king of spades", "king of diamonds")
    press("я", "KeyZ", ctrlKey=True)
    assert typist.session.state.position.left == 52
    press("К", "KeyR")
    assert typist.session.state.position.left == 50
    press("m", "KeyU")  # a Latin letter means itself, wherever its key is
    expect(typist.page.get_by_role("dialog", name="Menu")).to_be_visible()


@pytest.mark.parametrize("theme", Settings.THEMES)
def test_axe_finds_nothing_on_any_screen(new_viewer, theme):
    viewer = new_viewer(seed=None)
    viewer.session.change_setting("theme", theme)
    viewer.send("update")
    viewer.page.evaluate(AXE.read_text(encoding="utf-8"))
    # The themes differ only in colour, so one of them does for the other rules.
    only = {} if theme == Settings.THEMES[0] else {"runOnly": "color-contrast"}
    run = "async (only) => (await axe.run({ ...only, resultTypes: ['violations'] })).violations"
    found = {
        (screen, fault["id"]): fault["nodes"][0]["html"]
        for screen in tour(viewer)
        for fault in viewer.page.evaluate(run, only)
    }
    assert found == {}
