"""Nothing is lost: reloads, other tabs, failing storage and backups."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

KINGS, ACES = ("king of spades", "king of diamonds"), ("ace of spades", "ace of diamonds")


def test_a_killed_tab_keeps_the_game_and_the_clock(player, new_tab, site_address):
    player.remove(*KINGS)
    player.until(lambda: player.seconds >= 5)
    player.page.close()

    again = new_tab(beside=player).open(site_address)
    expect(again.card(KINGS[0])).to_have_count(0)
    assert again.seconds >= 3  # the clock is stored every two seconds


def test_a_hidden_tab_stops_the_clock(player):
    player.remove(*KINGS)
    player.until(lambda: player.seconds >= 1)
    player.hide()

    def stands_still():
        seconds = player.seconds
        player.page.wait_for_timeout(2500)
        return player.seconds == seconds

    player.until(stands_still)


def test_the_last_table_shows_before_python_and_keeps_a_first_move(new_tab, site_address):
    player = new_tab(service_workers="block").open(f"{site_address}#seed=42")
    player.remove(*KINGS)
    held = []
    player.context.route("**/game.zip", lambda route: held.append(route))
    player.page.reload()
    player.tap(player.card(ACES[0]))
    player.tap(player.card(ACES[1]))
    assert player.page.locator("html").get_attribute("data-state") == "starting"
    expect(player.page.locator("[data-card][aria-pressed=true]")).to_have_count(2)

    player.until(lambda: held)
    held[0].continue_()
    player.wait_until_live()
    expect(player.card(ACES[0])).to_have_count(0)


@pytest.mark.parametrize("hears", [True, False], ids=["awake", "asleep"])
def test_a_second_tab_takes_over_and_the_first_overwrites_nothing(new_tab, site_address, hears):
    first = new_tab()
    if not hears:
        first.page.add_init_script("BroadcastChannel = class { postMessage() {} }")
    first.open(f"{site_address}#seed=42")
    second = new_tab(beside=first).open(site_address)
    second.remove(*KINGS)
    second.remove(*ACES)
    if not hears:
        for name in KINGS:
            first.card(name).dispatch_event("click")
    first.see("The game is now open in another tab.")

    first.press("Play here")
    second.see("The game is now open in another tab.")
    first.wait_until_live()
    expect(first.card(ACES[0])).to_have_count(0)


def test_refused_storage_says_so_and_the_game_goes_on(new_tab, site_address):
    player = new_tab()
    player.page.add_init_script(
        """for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, {
            get() { throw new DOMException("denied", "SecurityError"); },
        });"""
    )
    player.open(f"{site_address}#seed=42").see("Not saving")
    player.remove(*KINGS)


def test_full_storage_says_so_and_saves_again_once_there_is_room(player):
    player.page.evaluate(
        """() => {
            const full = new DOMException("", "QuotaExceededError");
            window.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = () => { throw full; };
        }"""
    )
    player.remove(*KINGS)
    player.see("Not saving: this browser's storage is full.")
    player.page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    expect(player.page.get_by_text("Not saving")).to_have_count(0)
    expect(player.reload().card(KINGS[0])).to_have_count(0)


def test_two_sites_on_one_host_keep_separate_games(player, new_tab, built_site, site_address):
    shutil.copytree(built_site, built_site.with_name("other"), dirs_exist_ok=True)
    player.remove(*KINGS)
    other = new_tab(beside=player).open(f"{site_address}../other/#seed=42")
    expect(other.card(KINGS[0])).to_be_visible()
    player.remove(*ACES)


def test_a_backup_is_restored_and_a_damaged_one_changes_nothing(player, tmp_path):
    def restore(path):
        with player.page.expect_file_chooser() as chooser:
            player.press("Menu", "Restore")
        chooser.value.set_files(path)

    player.page.evaluate("() => { navigator.storage.persist = async () => window.asked = true; }")
    player.remove(*KINGS)
    assert player.page.evaluate("window.asked")
    with player.page.expect_download() as download:
        player.press("Menu", "Back up")
    download.value.save_as(backup := tmp_path / download.value.suggested_filename)
    (damaged := tmp_path / "damaged.zip").write_bytes(backup.read_bytes()[:-40])
    player.remove(*ACES)

    restore(damaged)
    player.see("That file cannot be restored: it is damaged")
    player.press("Close")
    expect(player.card(ACES[0])).to_have_count(0)

    restore(backup)
    player.see("Restore this backup?")
    player.press("Restore")
    player.see("Restored")
    player.reload()
    expect(player.card(ACES[0])).to_be_visible()
    expect(player.card(KINGS[0])).to_have_count(0)


def test_a_store_that_the_first_release_left_in_a_browser_opens(new_tab, site_address):
    """The names of the database, its table and its key are those of 1.2.0, and may not change."""
    keep = """bytes => new Promise((done) => {
        const opening = indexedDB.open("montecarlo /games/solitaire/");
        opening.onupgradeneeded = () => opening.result.createObjectStore("files")
            .put({ stamp: 0.5, file: new Uint8Array(bytes) }, "store");
        opening.onsuccess = () => done(opening.result.close());
    })"""
    with ZipFile(Path(__file__).parents[1] / "released/samples/backup-1.zip") as backup:
        store = backup.read("montecarlo.db")
    player = new_tab()
    player.page.goto(f"{site_address}licences.txt")
    player.page.evaluate(keep, list(store))
    player.open(site_address).press("Menu", "Statistics")
    player.see("Won 1:35")
