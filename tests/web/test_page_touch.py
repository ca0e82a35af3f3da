"""Double taps, drags and motion.

The page's clock stands still in the tests of double taps, so that a busy machine cannot turn one
into two slow taps.
"""

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from support.page import catch_up, centre_of, expect_left, go_back, visit

pytestmark = pytest.mark.browser


def stop_time(player):
    player.page.clock.install(time=0)
    player.page.clock.pause_at(3600)


def wait_a_moment(player):
    player.page.clock.run_for(600)


def tap_at(player, point, dx=0, dy=0):
    player.page.touchscreen.tap(point[0] + dx, point[1] + dy)


def picked(player):
    return player.page.get_by_role("button", pressed=True)


def test_a_double_tap_spares_the_card_that_comes_but_quick_taps_count(player):
    stop_time(player)
    second = centre_of(player.card("king of diamonds"))
    tap_at(player, centre_of(player.card("king of spades")))
    tap_at(player, second)
    expect_left(player, 50)
    tap_at(player, second, 9, -9)
    catch_up(player)
    expect(picked(player)).to_have_count(0)

    tap_at(player, centre_of(player.card("five of spades")))
    expect(picked(player)).to_have_count(1)
    wait_a_moment(player)
    player.remove("ace of spades", "ace of diamonds")
    wait_a_moment(player)
    undo = centre_of(player.button("Undo"))
    tap_at(player, undo)
    tap_at(player, undo)
    expect_left(player, 52)


def test_a_double_tap_answers_no_dialog(player):
    player.remove("king of spades", "king of diamonds")
    expect(player.page.locator(".shield")).to_have_count(0)
    stop_time(player)
    menu = centre_of(player.button("Menu"))
    tap_at(player, menu)
    expect(player.page.get_by_role("dialog", name="Menu")).to_be_visible()
    tap_at(player, menu, -20, -10)  # where Close now is
    wait_a_moment(player)
    player.press("New game")
    expect(player.page.get_by_role("dialog", name="New game")).to_be_visible()
    wait_a_moment(player)
    player.press("Random deal")
    question = player.page.get_by_role("alertdialog")
    expect(question).to_be_visible()
    tap_at(player, centre_of(player.button("Give up")))
    wait_a_moment(player)
    player.press("Keep playing")
    expect(question).to_have_count(0)
    expect_left(player, 50)


@pytest.mark.parametrize("game", ["pyramid", "pyramid+stock=face-down"])
def test_a_double_tap_on_the_last_turn_spends_no_pass(player, game):
    visit(player, game)
    stop_time(player)
    turn = centre_of(player.button("Turn"))
    for _ in range(23):
        tap_at(player, turn)
    player.see("Waste 23")
    # Both clicks come before the game can answer the first, as on a slow device.
    player.button("Turn").evaluate(
        """(button, [clientX, clientY]) => [1, 2].forEach((detail) => button.dispatchEvent(
            new MouseEvent("click", { bubbles: true, detail, clientX, clientY })))""",
        turn,
    )
    expect(player.button("Again")).to_be_visible()
    tap_at(player, turn)
    catch_up(player)
    assert player.page.get_by_text("Pass 1 of 3").is_visible()
    wait_a_moment(player)
    tap_at(player, turn)
    player.see("Pass 2 of 3")


def test_a_card_follows_the_finger(player):
    devtools = player.context.new_cdp_session(player.page)

    def touch(kind, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def drag(card, end, ending="touchEnd"):
        expect(player.page.locator(".shield")).to_have_count(0)
        touch("touchStart", centre_of(card))
        touch("touchMove", (end[0], end[1] + 30))
        touch("touchMove", end)
        player.page.evaluate("() => new Promise(requestAnimationFrame)")
        assert centre_of(card.locator(".card")) == pytest.approx(end, abs=8)
        touch(ending)

    king, other = player.card("king of spades"), player.card("king of diamonds")
    drag(king, centre_of(other), "touchCancel")
    drag(king, centre_of(player.page.locator("#message")))
    catch_up(player)
    expect_left(player, 52)
    assert centre_of(king.locator(".card")) == pytest.approx(centre_of(king), abs=1)
    assert player.page.evaluate("scrollY") == 0

    x, y = centre_of(other)
    drag(king, (x + 15, y + 20))
    expect_left(player, 50)

    visit(player, "pyramid")
    drag(player.card("king of hearts"), centre_of(player.button("waste")))
    player.see("Waste 1")


def test_cards_move_unless_the_device_or_the_setting_says_not_to(new_tab, site_address):
    player = new_tab(reduced_motion="no-preference").open(f"{site_address}#seed=42")
    player.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.moved = 0;
            Element.prototype.animate = function (...how) {
                window.moved += this.matches(".card");
                return animate.apply(this, how);
            };
        }"""
    )

    def cards_moved_by_a_pair_and_its_undoing():
        player.remove("king of spades", "king of diamonds")
        player.press("Undo")
        expect_left(player, 52)
        expect(player.page.locator("#flights > *")).to_have_count(0)
        return player.page.evaluate("[moved, moved = 0][0]")

    assert cards_moved_by_a_pair_and_its_undoing() == 2 * 25  # 2 leave, 21 slide and 2 are dealt
    player.page.emulate_media(reduced_motion="reduce")
    assert cards_moved_by_a_pair_and_its_undoing() == 0
    player.page.emulate_media(reduced_motion="no-preference")
    player.press("Menu", "Settings", "Motion")
    expect(player.button("Motion")).to_contain_text("off")
    while player.page.get_by_role("dialog").count():
        go_back(player)
    assert cards_moved_by_a_pair_and_its_undoing() == 0
