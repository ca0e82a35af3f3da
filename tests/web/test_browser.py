"""Chromium as a phone, with real touch events."""

from itertools import pairwise

import pytest

pytest.importorskip("playwright")

from textual.geometry import Size

from montecarlo_core import Game, Record
from montecarlo_textual_ui.drawing.arrangement import fit
from montecarlo_textual_ui.drawing.painter import placed_keys
from support.browser import Device, chromium, served
from support.games import winning_line
from support.scenes import scene_of
from support.screen import labels_of

pytestmark = pytest.mark.browser

SCALE, UPRIGHT, SIDEWAYS = 2, (390, 664), (844, 340)


@pytest.fixture(scope="module")
def browser():
    with chromium(SCALE) as launched:
        yield launched


@pytest.fixture
def address():
    with served("--seed", 42) as url:
        yield url


@pytest.fixture
def phone(browser, address, rules):
    device = Device(browser, address, UPRIGHT, SCALE)
    wait_for_cards(device, rules.deal(42))
    yield device
    device.context.close()


def wait_for_cards(device, position):
    """Returns where they lie, once they have stopped moving."""
    seen = [None]

    def is_settled():
        seen.append(device.cards)
        is_right = [label for label, _ in seen[-1]] == labels_of(position)
        return is_right and seen[-4:] == [seen[-1]] * 4

    device.until(is_settled)
    return [place for _, place in seen[-1]]


def test_a_game_is_won_by_touch_through_a_reload_and_a_rotation(phone, address, rules, store):
    line = winning_line(rules, 42)
    for number, position in enumerate(Record(rules, rules.deal(42), line).positions()[:-1]):
        if number == 8:
            wait_for_cards(phone, position)
            phone.page.reload()
            phone.wait_for("as you left it")
        if number == 16:
            phone.page.set_viewport_size(dict(zip(("width", "height"), SIDEWAYS, strict=True)))
            phone.until(lambda: phone.screen.columns > 80)
        places = wait_for_cards(phone, position)
        first, second = (places[rules.grid.index(cell)] for cell in line[number].cells)
        if number % 2:
            phone.drag(second, first)
        else:
            phone.tap(first)
            phone.tap(second)
    phone.wait_for("You won")
    assert store.statistics(rules).won == 1
    assert phone.errors == []
    assert {url.split("/")[2] for url in phone.requests} == {address.split("/")[2]}


def test_a_wobbly_tap_is_a_tap_and_a_second_finger_does_nothing(phone):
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


@pytest.mark.parametrize(
    "size", [(320, 568), (360, 640), (375, 553), UPRIGHT, (412, 839), (768, 954)]
)
def test_cards_and_buttons_are_44_pixels_upright(browser, address, rules, size):
    device = Device(browser, address, size, SCALE)
    places = wait_for_cards(device, rules.deal(42))
    layout = fit(rules.grid, Size(device.screen.columns, device.screen.lines))
    keys = placed_keys(scene_of(Game(rules, 42)), layout)
    width, height = device.cell_size
    for part in (layout.card, *(region.size for _, region in keys)):
        assert min(part.width * width, part.height * height) >= 44
    assert layout.stock.y > max(y for _, y in places)
    canvas = device.page.locator(".xterm-screen canvas").last.bounding_box()
    assert 0 <= canvas["x"] <= size[0] - canvas["width"] + 0.5
    assert canvas["y"] + canvas["height"] <= size[1]
    device.context.close()


def test_a_seed_is_entered_by_touch(phone, rules):
    for label, shown in pairwise(["New", "Enter a seed", " 7 ", " Deal "]):
        phone.press(label)
        phone.wait_for("Delete" if shown == " 7 " else shown)
    phone.press(" Deal ")
    wait_for_cards(phone, rules.deal(7))


def test_a_dropped_connection_comes_back_by_itself(browser, address, rules):
    context = browser.new_context(
        viewport={"width": 390, "height": 664}, has_touch=True, device_scale_factor=SCALE
    )
    context.add_init_script(
        "const send = WebSocket.prototype.send;"
        "WebSocket.prototype.send = function (data) { window.socket = this; send.call(this, data) }"
    )
    phone = Device(browser, address, UPRIGHT, SCALE, context)
    assert "Loading" in phone.page.locator("#curtain").text_content()
    places = wait_for_cards(phone, rules.deal(42))
    phone.drag(places[2], places[3])
    after = rules.play(rules.deal(42), winning_line(rules, 42)[0])
    wait_for_cards(phone, after)
    phone.page.evaluate("socket.close()")
    phone.wait_for("as you left it")
    wait_for_cards(phone, after)

    second_tab = Device(browser, address, UPRIGHT, SCALE, context)
    wait_for_cards(second_tab, after)
    assert "another tab" in phone.page.locator("#message").text_content()
    context.close()
