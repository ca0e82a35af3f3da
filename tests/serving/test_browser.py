"""Chromium as a phone, with real touch events, and as a desktop."""

from itertools import combinations

import pytest

pytest.importorskip("playwright")

from textual.geometry import Size

from montecarlo_core import Game, Record
from montecarlo_textual_ui.drawing.buttons import placed_buttons
from montecarlo_textual_ui.drawing.painter import arrange
from support.browser import UPRIGHT, served
from support.games import winning_line
from support.scenes import scene_of
from support.screen import FAMILY, find

pytestmark = pytest.mark.browser

FINGER = 44  # CSS pixels


def arrangement_on(device, scene):
    return arrange(scene, Size(device.screen.columns, device.screen.lines))


def test_a_game_is_won_by_touch_through_a_reload_and_a_rotation(phone, address, rules):
    line = winning_line(rules, 42)
    for number, position in enumerate(Record(rules, rules.deal(42), line).positions()[:-1]):
        if number == 8:
            phone.wait_for_cards(position)
            phone.page.reload()
            phone.wait_for("as you left it")
        if number == 16:
            phone.page.set_viewport_size({"width": 844, "height": 340})
            phone.until(lambda: phone.screen.columns > 80)
        places = phone.wait_for_cards(position)
        first, second = (places[rules.grid.index(cell)] for cell in line[number].cells)
        if number % 2:
            phone.drag(second, first)
        else:
            phone.tap(first)
            phone.tap(second)
    phone.wait_for("You won")
    phone.wait_for("A new best time")
    assert {url.split("/")[2] for url in phone.requests} == {address.split("/")[2]}


@pytest.mark.parametrize("name", [*FAMILY[:-1], "relaxed-pyramid+stock=face-down+turn=3"])
def test_each_game_of_the_family_is_won_by_taps_on_cards_that_fit_a_finger(visit, registry, name):
    rules = registry.rules(name)
    seed, line = next((seed, line) for seed in range(1, 999) if (line := winning_line(rules, seed)))
    with served("--variant", name, "--seed", seed) as address:
        phone = visit(address, size=(360, 640))
        phone.wait_for("Menu")
        arrangement = arrangement_on(phone, scene_of(registry, Game(rules, seed)))
        width, height = phone.cell_size
        assert min(arrangement.card.width * width, arrangement.card.height * height) >= FINGER
        for move in line:
            for target in [arrangement.region(str(c)) for c in move.cells] or [arrangement.deal]:
                phone.tap((target.x + target.width // 2, target.y + target.height // 2))
        phone.wait_for("You won")


def test_a_wobbly_tap_is_a_tap_and_a_pinch_does_nothing(phone):
    places = [place for _, place in phone.cards]
    x, y = phone.pixel(places[2])
    phone.swipe((x, y), (x - 8, y - 6), (x - 9, y - 7))
    phone.wait_for("[K♠]")
    felt, partner = (2, 2), phone.pixel(places[3])
    phone.touch("touchStart", felt)
    phone.touch("touchStart", felt, partner)
    phone.touch("touchMove", felt, (partner[0] + 90, partner[1] + 90))
    phone.touch("touchEnd")
    phone.tap(places[0])
    phone.wait_for("[5♠]")
    assert "K♦" in dict(phone.cards)
    state = "[scrollX, scrollY, visualViewport.scale, String(getSelection())]"
    assert phone.page.evaluate(state) == [0, 0, 1, ""]
    assert phone.page.locator("textarea").get_attribute("inputmode") == "none"


@pytest.mark.parametrize("lifts_first", [0, 1])
def test_two_thumbs_that_overlap_are_two_taps(phone, rules, lifts_first):
    thumbs = [phone.pixel(place) for _, place in phone.cards[2:4]]
    phone.touch("touchStart", thumbs[0])
    phone.touch("touchStart", *thumbs)
    phone.touch("touchEnd", thumbs[lifts_first], first_finger=lifts_first)
    phone.touch("touchEnd")
    phone.wait_for_cards(rules.play(rules.deal(42), "c1-d1"))


def test_a_double_tap_on_todays_deal_does_not_answer_its_question(phone, rules):
    places = phone.wait_for_cards(rules.deal(42))
    phone.drag(places[2], places[3])
    phone.press("New")
    phone.wait_for("Today")
    phone.double_tap(find(phone.screen.display, "Today"), pixels_off=120)
    phone.press("Keep playing")
    phone.wait_for_cards(rules.play(rules.deal(42), "c1-d1"))


@pytest.mark.parametrize(
    "size", [(320, 568), (360, 640), (375, 553), UPRIGHT, (768, 954), (740, 280), (863, 332)]
)
def test_cards_and_buttons_fit_a_finger(visit, address, registry, rules, size):
    device = visit(address, size=size)
    device.wait_for_cards(rules.deal(42))
    scene, (width, height) = scene_of(registry, Game(rules, 42)), device.cell_size
    arrangement = arrangement_on(device, scene)
    assert arrangement.upright == (size[0] < size[1])
    keys = [region for _, region in placed_buttons(scene.table.actions, arrangement)]
    assert not any(a.grow((0, 1, 0, 0)).overlaps(b) for a, b in combinations(keys, 2))
    for part in (*keys, arrangement.card):
        assert min(part.width * width, part.height * height) >= FINGER
    canvas = device.page.locator(".xterm-screen canvas").last.bounding_box()
    assert 0 <= canvas["x"] <= size[0] - canvas["width"] + 0.5
    assert canvas["y"] + canvas["height"] <= size[1]


def test_a_seed_is_entered_by_touch(phone, rules):
    phone.press("New")
    phone.press("Enter a seed")
    phone.wait_for("Delete")
    phone.press(" 7 ")
    phone.press(" Deal ")
    phone.wait_for_cards(rules.deal(7))


def test_a_desktops_keys_are_listed_and_outlast_a_stray_mouse(visit, address, rules):
    desktop = visit(address, size=(900, 900), mobile=False)
    card, mouse = desktop.wait_for_cards(rules.deal(42))[0], desktop.page.mouse
    mouse.move(*desktop.pixel(card))
    mouse.down()
    mouse.move(1200, 1200)
    mouse.up()
    desktop.page.keyboard.press("h")
    desktop.wait_for("★")
    mouse.click(899, 899)
    desktop.page.keyboard.press("?")
    desktop.wait_for("Keys")
    mouse.click(*desktop.pixel(find(desktop.screen.display, "Keys")))
    desktop.wait_for("Arrows")
