"""What a visitor sees before Python has arrived, and in which language."""

import re
from gettext import GNUTranslations
from io import BytesIO

import pytest

from support import made_up

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

PYTHON = "asm.wasm"


def cards_of(player):
    return player.page.locator("#cards [data-card]").evaluate_all(
        "cards => cards.map((card) => card.dataset.spot + card.dataset.card).sort()"
    )


def make_guided_move(player):
    before = cards_of(player)
    hinted = player.page.locator("#cards [data-card].hinted")
    for name in hinted.evaluate_all("cards => cards.map((card) => card.dataset.card)"):
        player.tap(player.page.locator(f"#cards [data-card='{name}']"))
    player.until(lambda: cards_of(player) != before)


def test_a_newcomer_plays_before_python_and_the_same_game_goes_on(new_tab, host):
    player, host.held = new_tab(), PYTHON
    player.page.goto(host.address)
    player.tap(player.page.locator("#cards [data-card]:not(.hinted)").first)  # a slip
    make_guided_move(player)
    after_one = cards_of(player)
    player.page.reload()
    player.until(lambda: cards_of(player) == after_one)
    make_guided_move(player)
    make_guided_move(player)
    player.tap(player.page.locator("#cards [data-card]").first)
    early = cards_of(player)
    assert player.is_starting
    expect(player.page.locator("#notice")).to_contain_text(re.compile(r"Loading….*\d%"))

    host.held = None
    expect(player.wait_until_live().button("Undo")).to_be_enabled()
    assert cards_of(player) == early
    expect(player.page.locator("[data-card][aria-pressed=true]")).to_have_count(1)


def test_a_double_tap_before_python_spares_the_card_that_comes(new_tab, host):
    player, host.held = new_tab(), PYTHON
    player.page.goto(host.address)
    player.tap(player.page.locator(".spot.hinted").first)
    player.page.locator(".spot.hinted").last.evaluate(
        """({ dataset }) => {
            const card = () => document.querySelector(`[data-spot=${dataset.spot}]`);
            card().click();
            card().click();
        }"""
    )
    player.see("corner")
    assert player.page.locator("[data-card][aria-pressed=true]").count() == 0


def test_a_link_shows_how_much_of_python_has_arrived(new_tab, host):
    player, host.held = new_tab(), PYTHON
    player.page.goto(f"{host.address}#seed=42")
    bar = player.page.get_by_role("progressbar")
    player.until(lambda: bar.evaluate("bar => bar.value") > 0.3)
    assert bar.evaluate("bar => bar.value") < 0.5  # the file that is held is most of it
    player.see(re.compile(r"^[34]\d%$"))
    assert cards_of(player) == []
    expect(player.page.locator("#about")).to_be_visible()
    assert [path for path in host.requested if "/languages/" in path] == []
    host.held = None
    expect(player.wait_until_live().card("king of spades")).to_be_visible()
    expect(bar).to_have_count(0)


def test_a_link_to_another_game_does_not_show_the_wrong_rules_meanwhile(new_tab, host):
    player, host.held = new_tab(), PYTHON
    player.page.goto(f"{host.address}#seed=42&game=pyramid")
    player.see(re.compile(r"^\d+%$"))
    assert not player.page.locator("#about").is_visible()
    host.held = None
    player.see("Kings")


def said(template):
    return GNUTranslations(BytesIO(made_up.catalogue_bytes())).gettext(template)


def press(player, *action_ids):
    for action_id in action_ids:
        player.tap(player.page.locator(f"[data-action='{action_id}']").last)


def english_on(player):
    labels = "parts => parts.map((part) => part.getAttribute('aria-label')).join(' ')"
    spoken = player.page.locator("[aria-label]").evaluate_all(labels)
    return made_up.english_in(f"{player.page.inner_text('body')} {spoken}")


def test_the_page_is_in_the_browsers_language_until_settings_chooses_another(new_tab, host):
    player, host.held = new_tab(locale=f"{made_up.TAG}-AT"), PYTHON
    root = player.page.locator("html")
    player.page.goto(host.address)
    make_guided_move(player)
    expect(root).to_have_attribute("lang", made_up.TAG)
    assert english_on(player) == []

    host.held = None
    player.wait_until_live().until("Boolean(navigator.serviceWorker.controller)")
    assert english_on(player) == []
    host.failing = "."
    press(player, "menu", "settings", "language", "language-en")
    expect(root).to_have_attribute("lang", "en")
    player.press("Close")
    player.see("same rank")

    press(player.reload(), "menu", "settings", "language", f"language-{made_up.TAG}")
    expect(root).to_have_attribute("lang", made_up.TAG)
    new_tab(beside=player).page.goto(host.address)
    player.see(said("The game is now open in another tab."))


def test_a_failed_start_is_explained_in_the_browsers_language(new_tab, host):
    player, host.failing = new_tab(locale=made_up.TAG), "main.js"
    player.page.goto(host.address)
    player.see(said("The game could not be downloaded. Check your connection."))
