"""Hosts that are away, change or fail, and browsers that are too old."""

import shutil

import pytest

from montecarlo_core import solve

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

KEPT_OFFLINE = "Boolean(navigator.serviceWorker.controller)"


@pytest.fixture
def folder(built_site, tmp_path):
    return shutil.copytree(built_site, tmp_path / "site")


@pytest.fixture
def host(folder):
    from support.site import hosted

    with hosted(folder) as serving:
        yield serving


def test_a_game_is_won_offline_after_one_visit(new_tab, host, rules):
    first = new_tab().open(host.address)
    first.until(KEPT_OFFLINE)
    devtools = first.context.new_cdp_session(first.page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    first.page.close()

    host.failing = "."
    first.context.set_offline(True)
    player = new_tab(beside=first).open(f"{host.address}#seed=42")
    player.press("Hint")
    player.see("winnable")
    player.play(rules, rules.deal(42), solve(rules, rules.deal(42)).moves)
    expect(player.button("Play another")).to_be_visible()


def test_a_game_is_won_across_an_upgrade_that_first_fails(new_tab, host, folder, rules):
    from support.site import build

    moves = solve(rules, rules.deal(42)).moves
    player = new_tab().open(f"{host.address}#seed=42")
    position = player.play(rules, rules.deal(42), moves[:3])
    player.until(KEPT_OFFLINE)
    old_title = player.page.title()

    build(folder, variant="monte-carlo")  # this changes the page's title
    host.failing = "game.zip"
    player.page.evaluate(
        """async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            while (installing && installing.state !== "redundant") await new Promise(setTimeout);
        }"""
    )
    position = player.reload().play(rules, position, moves[3:6])
    assert player.page.title() == old_title

    host.failing = None
    player.page.reload()
    expect(player.page).to_have_title(rules.title)
    host.failing = "."
    player.wait_until_live().play(rules, position, moves[6:])
    expect(player.button("Play another")).to_be_visible()
    assert len(player.page.evaluate("caches.keys()")) == 1


@pytest.mark.parametrize(
    "file", ["main.js", "workers/table.js", "asm.js", "asm.wasm", "stdlib.zip", "game.zip"]
)
def test_a_failed_download_gets_a_message_and_retry(new_tab, host, file):
    player, host.failing = new_tab(), file
    player.page.goto(host.address)
    player.see("The game could not be downloaded.")
    expect(player.button("Retry")).to_be_visible()
    if file in ("main.js", "game.zip"):  # one for each of the two buttons
        host.failing = None
        with player.page.expect_navigation():
            player.press("Retry")
        player.wait_until_live()


def test_an_old_browser_gets_a_message_and_the_rules(new_tab, site_address):
    player = new_tab()
    player.page.add_init_script("delete window.WebAssembly")
    player.page.goto(site_address)
    player.see("This browser is too old")
    player.see("same rank")
    expect(player.button("Retry")).to_be_visible()


def test_a_host_need_not_know_webassembly(new_tab, host):
    host.types = dict.fromkeys(["wasm", "mjs", "webmanifest"], "application/octet-stream")
    new_tab().open(f"{host.address}index.html#seed=42").remove("king of spades", "king of diamonds")
