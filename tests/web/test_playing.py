"""Whole games, links and the browser's own buttons."""

import re

import pytest

from montecarlo_core import solve

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_a_game_is_won_by_touch_with_nothing_from_another_host(new_tab, site_address, rules):
    player, requested = new_tab(), []
    player.context.on("request", lambda request: requested.append(request.url))
    player.open(f"{site_address}#seed=42")
    player.play(rules, rules.deal(42), solve(rules, rules.deal(42)).moves)
    player.page.evaluate("() => { navigator.share = async (parts) => window.shared = parts; }")
    player.press("Share")
    player.until("Boolean(window.shared)")
    shared = player.page.evaluate("shared")
    assert ("42" in shared["text"], shared["url"]) == (True, f"{player.page.url}&game=monte-carlo")
    player.press("Play another")
    expect(player.page).to_have_url(site_address)  # a reload must not go back to seed 42
    assert [url for url in requested if not url.startswith(site_address)] == []


def test_a_game_is_won_by_keyboard(new_tab, site_address, rules):
    player = new_tab(touch=False, size=(1280, 800)).open(f"{site_address}#seed=42")
    keyboard, position = player.page.keyboard, rules.deal(42)
    for move in solve(rules, position).moves:
        cards = [player.card(rules.face(card).name) for card in rules.cards(position, move)]
        for card in cards:
            for _ in range(len(position.cells) + 1):
                if card.evaluate("card => card === document.activeElement"):
                    break
                keyboard.press("ArrowRight")
            keyboard.press("Enter")
        expect(cards[0]).to_have_count(0)
        position = rules.play(position, move)
    expect(player.button("Play another")).to_be_focused()


def test_a_double_tap_is_known_even_if_the_page_gets_to_its_second_half_late(player):
    player.tap(player.card("king of spades"))
    player.card("king of diamonds").evaluate(
        """(card) => {
            const taps = [1, 2].map((detail) => new MouseEvent("click", { detail, bubbles: true }));
            // The page's clocks are put forward, since a real wait may take much longer.
            card.dispatchEvent(taps[0]);
            for (const clock of [Date, performance]) {
                const now = clock.now.bind(clock);
                clock.now = () => now() + 700;
            }
            card.dispatchEvent(taps[1]);
        }"""
    )
    player.tap(player.card("ace of spades"))  # this would leave with a picked ace of diamonds
    player.press("Menu")
    expect(player.page.get_by_role("dialog")).to_be_visible()
    assert player.page.locator("[data-card=AD]").count() == 1


def test_a_link_keeps_the_game_in_hand_and_a_bad_one_gets_a_message(player, site_address):
    player.remove("king of spades", "king of diamonds")
    player.page.goto(f"{site_address}#seed=1&game=pyramid")
    expect(player.page.locator("#about")).to_contain_text("13")
    player.page.goto(f"{site_address}#seed=<img src=x>")
    player.see("This link cannot be opened")
    player.see("<img src=x>")
    player.press("Close")
    player.until("history.state === 0")
    expect(player.page).to_have_url(site_address)

    player.page.goto(f"{site_address}#seed=42")
    expect(player.card("five of spades")).to_have_accessible_name(re.compile("row 1, column 1"))
    expect(player.card("king of spades")).to_have_count(0)


def test_a_link_is_opened_even_while_a_dialog_is_still_closing(player):
    player.press("Menu")
    player.until("history.state === 1")
    player.page.evaluate("() => { history.go = () => { location.hash = 'seed=7' } }")
    player.press("Close")
    player.see("#7")


def test_back_closes_one_dialog_at_a_time(player, site_address):
    dialog = player.page.get_by_role("dialog")
    player.press("Menu", "Settings")
    expect(dialog).to_have_accessible_name("Settings")
    player.page.go_back()
    expect(dialog).to_have_count(0)

    player.press("New")
    expect(dialog).to_be_visible()
    first = dialog.get_by_role("heading").first.inner_text()
    player.press("Enter a seed")
    expect(dialog).not_to_have_accessible_name(first)
    player.page.go_back()
    expect(dialog).to_have_accessible_name(first)

    player.page.keyboard.press("Escape")  # this must leave no entry behind in the history
    player.until("history.state === 0")
    expect(player.page).to_have_url(f"{site_address}#seed=42")
    player.page.go_back()
    expect(player.page).to_have_url("about:blank")


def test_back_leaves_a_puzzle_for_the_game(player):
    player.remove("king of spades", "king of diamonds")
    player.press("Menu", "Puzzles", "Next")
    expect(player.page.locator("#felt")).to_have_attribute("data-kind", "puzzle")
    player.until("history.state === 1")
    player.page.go_back()
    player.see("#42")


def test_share_copies_a_link_or_else_shows_it(player, site_address):
    link = f"{site_address}#seed=42&game=monte-carlo"
    player.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.press("Menu", "Share")
    player.see("Copied.")
    assert player.page.evaluate("navigator.clipboard.readText()") == link

    player.page.evaluate("delete Navigator.prototype.clipboard")
    player.press("Menu", "Share")
    player.see(link)


def test_a_hint_does_not_wait_behind_a_job_that_was_cancelled(new_tab, site_address):
    player = new_tab().open(f"{site_address}#seed=61&game=weddings")
    player.until(lambda: len(player.page.workers) == 2)  # the table's and the coach's
    workers = set(player.page.workers)
    player.press("Hint")  # this one searches for minutes
    player.until(lambda: len(player.page.workers) == 3)

    player.page.goto(f"{site_address}#seed=42")
    player.see("#42")
    player.press("Hint")
    player.see("keeps the deal winnable")
    player.until(lambda: len(workers & set(player.page.workers)) == 1)
