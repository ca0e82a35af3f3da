"""Double taps, drags and motion."""

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from montecarlo_core import Move
from support.games import winning_line
from support.page import Finger, centre_of

pytestmark = pytest.mark.browser


def tap_after(viewer, seconds, point, dx=0, dy=0):
    viewer.now += seconds
    viewer.page.touchscreen.tap(point[0] + dx, point[1] + dy)
    viewer.catch_up()


def picked(viewer):
    return viewer.page.get_by_role("button", pressed=True)


def test_a_double_tap_spares_the_card_that_comes_but_quick_taps_count(viewer):
    second = centre_of(viewer.card("king of diamonds"))
    viewer.remove("king of spades", "king of diamonds")
    tap_after(viewer, 0.2, second, 9, -9)
    expect(picked(viewer)).to_have_count(0)

    viewer.press("Undo")
    viewer.remove("king of spades", "king of diamonds")
    for ace in ("ace of diamonds", "ace of spades"):  # which lie where the kings did
        tap_after(viewer, 0.22, centre_of(viewer.card(ace)))
    viewer.expect_left(48)

    for seconds in (1, 0.1):
        tap_after(viewer, seconds, centre_of(viewer.button("Undo")))
    viewer.expect_left(52)


def test_a_double_tap_answers_no_dialog(viewer):
    viewer.remove("king of spades", "king of diamonds")
    menu = centre_of(viewer.button("Menu"))
    tap_after(viewer, 1, menu)
    tap_after(viewer, 0.2, menu, -20, -10)  # where Close now is
    tap_after(viewer, 0.1, menu, 33, 22)  # beside the dialog
    viewer.press("New game", "Random deal")
    tap_after(viewer, 0.2, centre_of(viewer.button("Give up")))
    viewer.press("Keep playing")
    expect(viewer.page.get_by_role("alertdialog")).to_have_count(0)
    viewer.expect_left(50)


@pytest.mark.parametrize("game", ["pyramid", "pyramid+stock=face-down"])
def test_neither_a_double_tap_nor_a_held_key_spends_a_pass(viewer, game):
    viewer.visit(game)
    viewer.make([Move()] * 22)
    turn = centre_of(viewer.button("Turn"))
    tap_after(viewer, 1, turn, -18)
    tap_after(viewer, 0.1, turn, -18)
    tap_after(viewer, 0.45, turn, 18)
    assert viewer.page.get_by_text("Pass 1 of 3").is_visible()
    viewer.press("Undo")
    for _ in range(6):
        viewer.page.keyboard.down("d")
        viewer.wait(0.3)
    assert viewer.page.get_by_text("Pass 1 of 3").is_visible()
    viewer.press("Again")
    viewer.see("Pass 2 of 3")


def test_enter_twice_on_the_last_pair_leaves_the_win_in_view(viewer):
    *most, last = winning_line(viewer.presenter.rules, 42)
    viewer.make(most)
    for cell in last.cells:
        viewer.wait(1)
        viewer.page.locator(f"[data-spot={cell}]").press("Enter")
    viewer.wait(0.2)
    viewer.page.keyboard.press("Enter")
    viewer.catch_up()
    assert viewer.presenter.screen.table.celebrate


def test_a_card_follows_the_finger(viewer):
    finger = Finger(viewer)

    def drag(card, end, ending="touchEnd"):
        viewer.wait(1)
        finger.move(centre_of(card), end)
        assert centre_of(card.locator(".card")) == pytest.approx(end, abs=8)
        finger.touch(ending)
        viewer.catch_up()

    king, other = viewer.card("king of spades"), viewer.card("king of diamonds")
    drag(king, centre_of(other), "touchCancel")
    drag(king, centre_of(viewer.page.locator("#message")))
    viewer.expect_left(52)
    assert centre_of(king.locator(".card")) == pytest.approx(centre_of(king), abs=1)
    assert viewer.page.evaluate("scrollY") == 0

    x, y = centre_of(other)
    drag(king, (x + 15, y + 20))
    viewer.expect_left(50)

    viewer.visit("pyramid")
    drag(viewer.card("king of hearts"), centre_of(viewer.button("waste")))
    viewer.see("Waste 1")


@pytest.mark.parametrize("game", ["pyramid", "pyramid+covered=face-down"])
def test_dragging_a_covered_card_gives_the_reason_and_does_not_scroll(viewer, game):
    viewer.visit(game)
    covered, finger = viewer.page.locator(".spot").nth(10), Finger(viewer)
    x, y = centre_of(covered)
    finger.move((x, y - 15), (x, y - 150))
    finger.touch("touchEnd")
    assert viewer.page.evaluate("scrollY") == 0
    expect(viewer.page.locator(".note.bad")).to_contain_text("cover")


def test_a_tap_anywhere_stops_the_solver_playing(viewer):
    for part in (".spot", ".caption", "#message", "#heading"):
        viewer.wait(1)
        viewer.do("watch")
        viewer.session.answer(True)
        viewer.wait(0.5)
        expect(viewer.button("Stop")).to_be_visible()
        viewer.page.touchscreen.tap(*centre_of(viewer.page.locator(part).first))
        viewer.catch_up()
        assert not viewer.button("Stop").is_visible(), part


def test_cards_move_unless_the_device_or_the_setting_says_not_to(new_viewer):
    viewer = new_viewer(reduced_motion="no-preference")
    viewer.page.evaluate(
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
        viewer.remove("king of spades", "king of diamonds")
        viewer.press("Undo")
        viewer.expect_left(52)
        expect(viewer.page.locator("#flights > *")).to_have_count(0)
        return viewer.page.evaluate("[moved, moved = 0][0]")

    assert cards_moved_by_a_pair_and_its_undoing() == 2 * 25  # 2 leave, 21 slide and 2 are dealt
    viewer.page.emulate_media(reduced_motion="reduce")
    assert cards_moved_by_a_pair_and_its_undoing() == 0
    viewer.page.emulate_media(reduced_motion="no-preference")
    viewer.session.change_setting("motion", False)
    assert cards_moved_by_a_pair_and_its_undoing() == 0


def test_sounds_and_vibration_are_off_until_chosen(viewer):
    viewer.page.evaluate(
        """() => {
            window.felt = [];
            navigator.vibrate = () => felt.push("buzz");
            OscillatorNode.prototype.start = function () { felt.push(this.frequency.value) };
            OscillatorNode.prototype.stop = () => {};
        }"""
    )

    def felt(*names):
        viewer.page.evaluate("felt = []")
        for name in names:
            viewer.tap(viewer.card(name))
        viewer.wait(1)  # the clock's tick must add nothing
        return viewer.page.evaluate("felt")

    assert felt("king of spades", "king of diamonds") == []
    viewer.session.change_setting("vibration", True)
    viewer.send("update")
    assert felt("ace of spades", "ace of diamonds") == ["buzz", "buzz"]
    viewer.session.change_setting("vibration", False)
    viewer.session.change_setting("sound", True)
    viewer.do("undo")
    pick, refusal = felt("five of spades"), felt("ace of spades")
    pair = felt("ace of diamonds")
    assert max(refusal) < max(pick) < max(pair)
