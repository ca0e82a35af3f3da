"""Nothing is lost: reloads, other tabs, failing storage and backups."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from montecarlo_web.building.files import unzipped

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

SAMPLES = Path(__file__).parents[1] / "released/samples"
RELEASED_BACKUP = SAMPLES / "backup-1.zip"
KINGS, ACES = ("king of spades", "king of diamonds"), ("ace of spades", "ace of diamonds")


def test_a_killed_tab_keeps_the_game_and_the_clock(player, new_tab, site_address):
    player.remove(*KINGS)
    player.until(lambda: player.seconds >= 7)
    player.page.close()

    again = new_tab(beside=player).open(site_address)
    expect(again.card(KINGS[0])).to_have_count(0)
    assert again.seconds >= 3  # the clock is stored every two seconds, and a write may be lost


def test_a_hidden_tab_stops_the_clock_and_its_cards_take_a_move_at_the_next_start(new_tab, host):
    first = new_tab(service_workers="block").open(f"{host.address}#seed=42")
    first.remove(*KINGS)
    first.until(lambda: first.seconds >= 1)
    first.hide()

    def stands_still():
        seconds = first.seconds
        first.page.wait_for_timeout(2500)
        return first.seconds == seconds

    first.until(stands_still)
    first.page.close()

    player, host.held = new_tab(beside=first), "game.zip"
    player.page.goto(host.address)
    expect(player.page.locator("#table")).to_be_visible()
    assert player.card(ACES[0]).count() == 1
    for name in ACES:
        player.tap(player.card(name))
    expect(player.page.locator("[data-card][aria-pressed=true]")).to_have_count(2)
    host.held = None
    expect(player.wait_until_live().card(ACES[0])).to_have_count(0)


@pytest.mark.parametrize("hears", [True, False], ids=["awake", "asleep"])
def test_a_second_tab_takes_over_and_the_first_overwrites_nothing(new_tab, site_address, hears):
    first = new_tab()
    if not hears:
        first.page.add_init_script("delete BroadcastChannel.prototype.onmessage")
    first.open(f"{site_address}#seed=42")
    second = new_tab(beside=first).open(f"{site_address}#seed=7")
    if not hears:
        for name in KINGS:
            first.card(name).dispatch_event("click")
    first.see("The game is now open in another tab.")

    with first.page.expect_event("load"):
        first.press("Play here")
    second.see("The game is now open in another tab.")
    assert "#7" in first.wait_until_live().page.inner_text("#heading")


def test_one_of_two_tabs_that_load_at_once_plays(new_tab, site_address):
    """Each hears of the other only once both have opened the storage."""
    delay = """const { postMessage } = BroadcastChannel.prototype;
        BroadcastChannel.prototype.postMessage = function (news) {
            window.deliver = () => postMessage.call(this, news);
        }"""
    first = new_tab()
    first.context.add_init_script(delay)
    tabs = first, new_tab(beside=first)
    for tab in tabs:
        tab.page.goto(f"{site_address}#seed=42")
        tab.until("Boolean(window.deliver)")
    for tab in tabs:
        tab.page.evaluate("deliver()")
    first.see("The game is now open in another tab.")
    tabs[1].wait_until_live().remove(*KINGS)


def test_storage_that_is_closed_or_cleared_without_a_word_is_written_again(new_tab, site_address):
    player = new_tab()
    player.page.add_init_script(
        """const { transaction } = IDBDatabase.prototype;
        window.connections = new Set();
        IDBDatabase.prototype.transaction = function (...rest) {
            connections.add(this);
            return transaction.apply(this, rest);
        }"""
    )
    player.open(f"{site_address}#seed=42")
    player.page.evaluate("connections.forEach((each) => each.close())")
    player.page.evaluate("void indexedDB.deleteDatabase('montecarlo /games/solitaire/')")
    player.remove(*KINGS)
    player.remove(*ACES)
    assert "Not saving" not in player.page.inner_text("body")
    expect(player.reload().card(KINGS[0])).to_have_count(0)


def test_refused_storage_says_so_and_the_game_goes_on(new_tab, site_address):
    player = new_tab()
    player.page.add_init_script(
        """for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, {
            get() { throw new DOMException("denied", "SecurityError"); },
        });"""
    )
    player.open(f"{site_address}#seed=42").see("Not saving")
    player.remove(*KINGS)


def restore(player, path):
    with player.page.expect_file_chooser() as chooser:
        player.press("Menu", "Restore")
    chooser.value.set_files(path)


def test_full_storage_takes_no_backup_or_kept_game_and_saves_again_once_there_is_room(player):
    player.page.evaluate(
        """() => {
            const full = new DOMException("", "QuotaExceededError");
            window.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = () => { throw full; };
        }"""
    )
    player.remove(*KINGS)
    player.see("Not saving: this browser's storage is full.")

    restore(player, RELEASED_BACKUP)
    player.see("Restore this backup?")
    player.press("Restore")
    player.see(re.compile("Restored|Not restored"))
    assert "Nothing was stored" in player.page.get_by_role("dialog").inner_text()
    player.press("Close", "New", "Random", "Keep it for later")
    player.see("it stays on the table")
    expect(player.card(ACES[0])).to_be_visible()

    player.page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    expect(player.page.get_by_text(re.compile("not saving", re.IGNORECASE))).to_have_count(0)
    assert "#42" in player.reload().page.inner_text("#heading")
    expect(player.card(KINGS[0])).to_have_count(0)


def test_two_sites_on_one_host_keep_separate_games(player, new_tab, built_site, site_address):
    shutil.copytree(built_site, built_site.with_name("other"), dirs_exist_ok=True)
    player.remove(*KINGS)
    other = new_tab(beside=player).open(f"{site_address}../other/#seed=42")
    expect(other.card(KINGS[0])).to_be_visible()
    player.remove(*ACES)


def test_a_site_that_names_its_storage_keeps_its_games_at_a_new_path(new_tab, tmp_path, folder):
    from support.site import build, hosted

    with hosted(tmp_path) as host:
        player = new_tab(service_workers="block").open(f"{host.address}site/#seed=42")
        player.remove(*KINGS)
        build(folder, storage="my-game")
        player.reload().remove(*ACES)
        folder.rename(tmp_path / "upload-2")
        player.open(f"{host.address}upload-2/")
        assert "#42" in player.page.inner_text("#heading")
        expect(player.card(ACES[0])).to_have_count(0)


def test_a_backup_is_restored_and_a_damaged_one_changes_nothing(player, tmp_path):
    player.page.evaluate("() => { navigator.storage.persist = async () => window.asked = true; }")
    player.remove(*KINGS)
    assert player.page.evaluate("window.asked")
    with player.page.expect_download() as download:
        player.press("Menu", "Back up")
    download.value.save_as(backup := tmp_path / download.value.suggested_filename)
    (damaged := tmp_path / "damaged.zip").write_bytes(backup.read_bytes()[:-40])
    player.remove(*ACES)

    restore(player, damaged)
    player.see("That file cannot be restored: it is damaged")
    player.press("Close")
    expect(player.card(ACES[0])).to_have_count(0)

    restore(player, backup)
    player.see("Restore this backup?")
    player.press("Restore")
    player.see("Restored")
    player.reload()
    expect(player.card(ACES[0])).to_be_visible()
    expect(player.card(KINGS[0])).to_have_count(0)


def test_version_2_of_the_storage_opens(new_tab, host):
    """The sample has a file for each key: the numbered blocks as they are, and the rest as JSON."""
    keep = """async (entries) => {
        const opening = indexedDB.open("montecarlo /");
        opening.onupgradeneeded = () => {
            const table = opening.result.createObjectStore("files");
            for (const [key, value] of entries)
                table.put(Array.isArray(value) ? new Uint8Array(value) : value, key);
        };
        await new Promise((done) => opening.onsuccess = () => done(opening.result.close()));
    }"""
    entries = [
        [int(key), list(data)] if key.isdigit() else [key, json.loads(data)]
        for key, data in unzipped((SAMPLES / "browser-storage-2.zip").read_bytes()).items()
    ]
    player = new_tab()
    player.page.goto(f"{host.address}licences.txt")
    player.page.evaluate(f"text => ({keep})(JSON.parse(text))", json.dumps(entries))
    player.open(host.address).see("1:35")  # the best time
    assert player.page.locator("[data-card]").count() == 16


def test_version_1_of_the_storage_opens_and_a_save_then_writes_little_of_it(
    new_tab, host, folder, tmp_path
):
    """The names of the database, its table and its key are those of 1.2.0, and may not change."""
    keep = """async () => {
        const file = new Uint8Array(await (await fetch("old.db")).arrayBuffer());
        const opening = indexedDB.open("montecarlo /");
        opening.onupgradeneeded = () => opening.result.createObjectStore("files")
            .put({ stamp: 0.5, file }, "store");
        await new Promise((done) => opening.onsuccess = () => done(opening.result.close()));
    }"""
    count_bytes = """() => {
        const { put } = IDBObjectStore.prototype;
        window.written = 0;
        IDBObjectStore.prototype.put = function (value, key) {
            written += (value.file ?? value).buffer?.byteLength ?? 0;
            return put.call(this, value, key);
        };
    }"""
    with ZipFile(RELEASED_BACKUP) as backup:
        store = Path(backup.extract("montecarlo.db", tmp_path))
    with closing(sqlite3.connect(store)) as connection, connection:
        connection.execute("INSERT INTO settings VALUES ('', 'ballast', hex(zeroblob(1500000)))")
    store.rename(folder / "old.db")
    player = new_tab()
    player.page.goto(f"{host.address}licences.txt")
    player.page.evaluate(keep)

    player.open(f"{host.address}#seed=42").press("Undo")
    expect(player.page.locator("[data-card]")).to_have_count(18)  # it was saved with 16
    player.page.evaluate(count_bytes)
    player.press("Undo")
    expect(player.page.locator("[data-card]")).to_have_count(20)
    player.until("written > 0")
    assert player.page.evaluate("written") < 300_000
    expect(player.reload().page.locator("[data-card]")).to_have_count(20)
    player.press("Menu", "Statistics")
    player.see("1:35")
