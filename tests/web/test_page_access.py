"""The keyboard, what a screen reader hears, and axe's checks."""

import re
from pathlib import Path

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from montecarlo_core import Settings
from support.games import winning_line
from support.page import expect_left, go_back, lose, visit

pytestmark = pytest.mark.browser

AXE = Path(__file__).parents[2] / "packages/web/node_modules/axe-core/axe.min.js"


@pytest.fixture
def typist(new_tab, site_address):
    return new_tab(touch=False, size=(1000, 640)).open(f"{site_address}#seed=42")


def keys(player, *names):
    for name in names:
        player.page.keyboard.press(name)


def focused(player):
    return player.page.locator(":focus")


def test_a_pyramid_is_won_by_keyboard_and_the_focus_is_never_lost(typist):
    rules = visit(typist, "relaxed-pyramid")
    position = rules.deal(42)
    keys(typist, "Tab")
    for move in winning_line(rules, 42):
        for cell in move.cells:
            for _ in range(12):
                if focused(typist).get_attribute("data-spot") == str(cell):
                    break
                keys(typist, "ArrowRight")
            keys(typist, "Enter")
        if move.is_deal:
            keys(typist, "d")
        position = rules.play(position, move)
        expect_left(typist, position.left)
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


@pytest.mark.parametrize("theme", Settings.THEMES)
def test_axe_finds_nothing_on_any_screen(player, theme):
    page, found = player.page, {}
    page.evaluate(AXE.read_text(encoding="utf-8"))

    def check(name):
        expect(page.locator(".shield")).to_have_count(0)
        violations = page.evaluate(
            "async () => (await axe.run({ resultTypes: ['violations'] })).violations"
        )
        found.update({(name, each["id"]): each["nodes"][0]["html"] for each in violations})

    def check_page(label, title):
        player.press(label)
        expect(page.locator("#page-title")).to_contain_text(title)
        check(title)

    keys(player, "o")
    for step in Settings.THEMES[1 : Settings.THEMES.index(theme) + 1]:
        player.press("Theme")
        expect(page.locator("html")).to_have_attribute("data-theme", step)
    check_page("Deck", "Settings")
    go_back(player)
    visit(player, "pyramid")
    player.press("Turn", "Hint")
    player.see("Hint:")
    check("pyramid")
    check_page("Help", "Pyramid")
    go_back(player)
    check_page("New", "New game")
    for label, title in [
        ("Other games", "Choose a game"),
        ("House rules", "House rules"),
        ("Enter a seed", "Enter a seed"),
        ("Puzzles", "Puzzles"),
        ("Random deal", "Give up"),
    ]:
        check_page(label, title)
        go_back(player)
    lose(player)
    check("lost")
    player.press("Review")
    player.see("was a mistake")
    check("review")
    player.press("Close")
    check_page("Menu", "Menu")
    check_page("Statistics", "Statistics")
    visit(player, "monte-carlo")
    keys(player, "p")
    player.see("Paused")
    check("paused")
    assert found == {}
