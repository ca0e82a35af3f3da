"""Every kind of game fits every kind of screen, and stays where it is."""

import re

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from support.page import centre_of, faults_of_tour

pytestmark = pytest.mark.browser

SCREENS = [(320, 568), (568, 320), (390, 844), (740, 280), (768, 1024), (1280, 720)]
GAMES = [
    *("monte-carlo", "classic", "two-decks+grid=8x8", "elevens", "tens", "fourteen-out", "nestor"),
    *("giza", "pyramid", "pyramid+stock=face-down"),
]


def boxes(viewer):
    return viewer.page.locator(".slot").evaluate_all(
        "slots => slots.map(slot => slot.getBoundingClientRect().toJSON())"
    )


def size_of_note(viewer):
    return viewer.page.locator(".note").evaluate("n => parseFloat(getComputedStyle(n).fontSize)")


def test_every_game_fits_every_screen(viewer):
    faults = {}
    for game in GAMES:
        viewer.visit(game)
        for screen in SCREENS:
            viewer.resize(*screen)
            faults[game, screen] = viewer.faults()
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
            assert viewer.faults() == [], (title, screen)


def test_nothing_shifts_in_a_game_and_its_loss_and_review_can_be_read(viewer):
    viewer.resize(320, 568)
    at_the_deal = boxes(viewer)
    viewer.press("Hint")
    viewer.see("Hint:")
    assert boxes(viewer) == at_the_deal
    viewer.lose()
    viewer.see("lost it")
    last_card = viewer.page.locator(".spot[data-card]").last.bounding_box()
    assert last_card["y"] + last_card["height"] < viewer.page.locator("#lines").bounding_box()["y"]
    assert size_of_note(viewer) >= 16

    viewer.press("Review")
    viewer.see("was a mistake")
    for screen in SCREENS:
        viewer.resize(*screen)
        assert viewer.faults() == [], screen

    viewer.resize(390, 664)
    for move in (1, 20, 7):
        viewer.page.touchscreen.tap(*centre_of(viewer.page.locator(".move").nth(move - 1)))
        viewer.see(f"move {move} of 20")
    viewer.press("Retry")
    viewer.expect_left(40)


def test_a_loss_with_only_the_waste_left_has_its_reason_in_large_type(viewer):
    viewer.lose("pyramid")
    expect(viewer.page.locator(".spot[data-card]")).to_have_count(1)
    assert size_of_note(viewer) >= 16
    assert viewer.faults() == []


def test_a_newcomer_follows_the_marks_and_then_finds_todays_things(new_viewer):
    viewer = new_viewer((320, 568), seed=None)
    while viewer.presenter.screen.table.guided:
        assert viewer.faults() == []
        first, second = viewer.page.locator(".spot.hinted").element_handles()
        viewer.tap(first)
        viewer.tap(second)
    viewer.expect_left(46)

    viewer.lose()
    viewer.press("Today's puzzle")
    expect(viewer.page.locator("#heading")).to_contain_text("Today's puzzle")
    viewer.do("leave", "new", "past-days")
    expect(viewer.page.locator(".calendar small")).to_have_count(7)
    day = viewer.page.locator(".calendar button").first
    number = day.inner_text()
    viewer.tap(day)
    expect(viewer.page.locator(".titles p")).to_contain_text(re.compile(rf"\b{number} [A-Z]"))


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_text_of_twice_the_size_stays_in_view(new_viewer, size):
    viewer = new_viewer(size, seed=None)
    viewer.page.add_style_tag(content="html { font-size: 200% !important }")
    viewer.resize(*size)  # which waits for the next frame
    assert faults_of_tour(viewer) == {}
