"""The game and its clock through hidden tabs, drops, reloads, restarts and other players."""

import time
from datetime import date
from urllib.parse import urlsplit

import pytest

pytest.importorskip("playwright")

from montecarlo_core import pick_seed
from support.browser import served
from support.network import link_to

pytestmark = pytest.mark.browser

AWAY_SECONDS = 6
IOS_15 = "delete AbortSignal.timeout; delete Array.prototype.at; delete window.structuredClone;"


def take_the_kings(device, rules):
    places = device.wait_for_cards(rules.deal(42))
    device.drag(places[2], places[3])
    after = rules.play(rules.deal(42), "c1-d1")
    device.wait_for_cards(after)
    return after


def test_a_hidden_tab_pauses_the_game(phone, rules):
    began = time.monotonic()
    after = take_the_kings(phone, rules)
    phone.hide()
    phone.wait_for("Paused")
    hidden = time.monotonic()
    phone.page.wait_for_timeout(AWAY_SECONDS * 1000)
    phone.hide(False)
    away = time.monotonic() - hidden
    assert phone.cards == []
    phone.press("Resume")
    phone.wait_for_cards(after)
    assert phone.seconds <= time.monotonic() - began - away


def test_a_silent_drop_is_noticed_and_adds_no_time(address, visit, rules):
    with link_to(address) as link:
        phone, began = visit(link.address, script=IOS_15), time.monotonic()
        after = take_the_kings(phone, rules)
        link.is_up.clear()
        played = time.monotonic() - began
        phone.page.get_by_text("Reconnecting…").wait_for(timeout=15_000)
        phone.page.wait_for_timeout(AWAY_SECONDS * 1000)
        link.is_up.set()
        phone.wait_for("as you left it")
        returned = time.monotonic()
        phone.wait_for_cards(after)
        assert phone.seconds <= played + 1 + time.monotonic() - returned


def test_a_paused_game_reconnects_paused_and_a_running_one_runs(address, visit, rules):
    keep = "const send = WebSocket.prototype.send; WebSocket.prototype.send = function (data) {"
    phone = visit(address, script=keep + "window.socket = this; send.call(this, data) }")
    after = take_the_kings(phone, rules)
    phone.page.keyboard.press("p")
    phone.wait_for("Paused")
    before = phone.screen
    phone.page.evaluate("socket.close()")
    phone.until(lambda: phone.screen is not before)
    phone.wait_for("Paused")
    assert phone.cards == []
    phone.press("Resume")
    phone.wait_for_cards(after)
    phone.page.reload()
    phone.wait_for("as you left it")
    shown = phone.seconds
    phone.until(lambda: phone.seconds > shown)


def test_a_second_tab_takes_the_game_over(phone, address, visit, rules):
    after = take_the_kings(phone, rules)
    visit(address, context=phone.context).wait_for_cards(after)
    assert "another tab" in phone.page.locator("#message").text_content()


def test_the_game_outlives_a_restart_of_the_server(visit, rules):
    with served("--seed", 42) as address:
        phone = visit(address)
        after = take_the_kings(phone, rules)
    phone.page.get_by_text("Reconnecting…").wait_for()
    with served("--seed", 42, port=urlsplit(address).port):
        phone.wait_for("as you left it")
        phone.wait_for_cards(after)


def test_two_browsers_are_two_players(phone, address, visit, rules, store):
    other = visit(address)
    after = take_the_kings(other, rules)
    for label in "Menu", "Settings", "Clock":
        other.press(label)
    other.page.keyboard.press("Escape")
    other.wait_for("hidden")
    other.page.reload()
    other.wait_for("hidden")
    other.wait_for_cards(after)

    phone.page.reload()
    phone.wait_for_cards(rules.deal(42))
    assert phone.seconds == 0
    assert store.settings() == {}


def test_todays_deal_is_for_the_phones_date(address, visit, rules):
    phone = visit(address, script="Date.prototype.toISOString = () => '2031-03-04T12:00'")
    phone.press("New")
    phone.press("Today")
    phone.wait_for_cards(rules.deal(pick_seed(rules, day=date(2031, 3, 4), winnable=True)))
