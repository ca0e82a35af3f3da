"""The bridge, called as the table's worker calls it, but in this Python."""

import io
import json
import sqlite3
from contextlib import closing
from itertools import count
from zipfile import ZipFile

import pytest

from montecarlo_core import Store
from montecarlo_web.bridge import backup, jobs
from montecarlo_web.bridge.setup import Setup
from montecarlo_web.bridge.table import Bridge, as_json
from montecarlo_web.building.opening import record_opening
from support import made_up

KINGS = ["pick", "c1"], ["pick", "d1"]


class Tab:
    """Keeps what the page keeps: the last screen, and the last file of the store."""

    def __init__(self, bridge, store, link):
        self._bridge, self.store = bridge, store
        self.do(["open", store, link, {}])

    def do(self, *calls):
        for call in calls:
            self.reply = self._bridge.call(call)
            self.store = self.reply["store"] or self.store
            screen = json.loads(self.reply["screen"])
            self.table, self.page = screen["table"], screen["page"]
        return self

    @property
    def cards(self):
        return [spot["card"] for spot in self.table["cards"]["places"]]

    def backup(self):
        return self.do(["press", "menu"], ["press", "backup"]).reply["download"]["data"]


@pytest.fixture
def open_tab(registry, tmp_path):
    folders = (str(tmp_path / f"tab{number}") for number in count())

    def open_with(store=None, link="", **setup):
        return Tab(Bridge(Setup(**setup), registry, next(folders)), store, link)

    return open_with


def test_a_move_sends_the_store_and_a_new_tab_resumes_from_it(open_tab, registry, home):
    tab = open_tab(link="seed=42").do(*KINGS)
    assert tab.reply["store"]
    assert tab.do(["pick", None]).reply["store"] is None
    assert open_tab(tab.store).cards == open_tab(tab.store, "seed=42").cards == tab.cards
    assert "KS" not in tab.cards

    home.mkdir()
    (home / "montecarlo.db").write_bytes(tab.store)
    with Store() as store:
        assert [str(move) for move in store.resume(registry).moves] == ["c1-d1"]


def test_a_site_opens_with_its_own_game_at_a_deal_that_the_builder_found(open_tab):
    assert open_tab(variant="pyramid", first_seed=5).table["link"] == "seed=5&game=pyramid"
    assert open_tab(link="seed=7", variant="pyramid").table["link"] == "seed=7&game=pyramid"


def test_the_rules_are_sent_when_the_game_changes(open_tab):
    tab = open_tab(link="seed=42")
    assert "same rank" in tab.reply["about"]
    assert tab.do(*KINGS).reply["about"] is None
    assert "13" in tab.do(["open_link", "seed=1&game=pyramid"]).reply["about"]


def test_early_taps_follow_their_cards_and_end_at_one_that_is_gone(open_tab, rules):
    def after(*pending):
        return open_tab(link="seed=42").do(["catch_up", "[]", json.dumps(pending)]).cards

    start = rules.deal(42)
    kings, *others = sorted(rules.moves(start), key=lambda move: str(move) != "c1-d1")
    slid = rules.play(start, kings)
    pairs = [set(rules.cards(slid, move)) for move in rules.moves(slid)]
    move = next(move for move in others if set(rules.cards(start, move)) in pairs)
    gone = {"KS", *map(str, rules.cards(start, move))}
    assert not gone & set(after(*KINGS, *(["pick", str(cell)] for cell in move.cells)))
    assert after(*KINGS, *KINGS) == after(*KINGS)  # the aces have slid into the kings' places


@pytest.mark.parametrize("variant", [None, "pyramid", "classic"])
def test_the_game_goes_on_from_each_screen_that_was_recorded(open_tab, registry, variant):
    steps = record_opening(Setup(variant, first_seed=1), registry)
    paths = {0: ()}
    for number, step in enumerate(steps):
        paths |= {move.to: paths[number] + move.commands for move in step.moves if move.to}
    assert len(paths) == len(steps) > 3
    for number in (0, 3, len(steps) - 1):
        tab = open_tab(variant=variant, first_seed=1)
        live = tab.do(["catch_up", json.dumps(paths[number]), "[]"]).table
        recorded = json.loads(as_json(steps[number].screen.table))
        for part in ("cards", "note", "motion", "link"):
            assert live[part] == recorded[part]


def test_the_second_half_of_a_double_tap_picks_nothing(open_tab):
    taps = [
        ["pick", cell, {"time": 0.1 * n, "x": 0, "y": 0}]
        for n, cell in enumerate(["c1", "d1", "d1"])
    ]
    places = open_tab(link="seed=42").do(*taps).table["cards"]["places"]
    assert [spot for spot in places if spot["card"] == "KS" or "picked" in spot["marks"]] == []


def test_a_job_is_done_elsewhere_and_a_move_cancels_it(open_tab):
    tab = open_tab(link="seed=42")
    ((number, pickled),) = tab.do(["press", "hint"]).reply["jobs"]
    jobs.perform(pickled, lambda answer: tab.do(["receive", number, answer]))
    assert "winnable" in tab.table["note"]["text"]

    tab = open_tab(link="seed=42")
    ((number, pickled),) = tab.do(["press", "hint"]).reply["jobs"]
    assert [job for pick in KINGS for job in tab.do(pick).reply["cancelled"]] == [number]
    jobs.perform(pickled, lambda answer: tab.do(["receive", number, answer]))
    assert "winnable" not in tab.table["note"]["text"]


def test_the_menu_offers_a_link_from_the_first_press(open_tab):
    rows = open_tab(link="seed=42").do(["press", "menu"]).page["rows"]
    enabled = {each["id"] for row in rows for each in row["choices"] if each["enabled"]}
    assert enabled >= {"share", "backup", "restore"}


def test_a_damaged_store_is_handed_to_the_player(open_tab):
    tab = open_tab(b"no longer a store" * 100)
    assert "damaged" in tab.page["rows"][0]["text"]
    assert tab.reply["download"]["data"] == b"no longer a store" * 100


def test_a_backup_is_restored_once_the_player_agrees(open_tab):
    played = open_tab(link="seed=42").do(*KINGS)
    saved = played.backup()
    assert played.page is None
    for data in (saved, ZipFile(io.BytesIO(saved)).read("montecarlo.db")):
        tab = open_tab(link="seed=7")
        before = tab.cards
        assert tab.do(["restore", data, len(data)], ["press", "close"]).cards == before
        tab.do(["restore", data, len(data)], ["press", "yes"])
        assert tab.reply["is_restoring"]
        tab.do(["finish_restoring", ""])
        assert tab.page["title"] == "Restored"
        assert open_tab(tab.store).cards == played.cards


def test_a_backup_of_a_very_large_store_is_restored(open_tab, tmp_path):
    (file := tmp_path / "large.db").write_bytes(open_tab(link="seed=42").store)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("INSERT INTO settings VALUES ('', 'ballast', zeroblob(51000000))")
    assert len(backup.unpack(backup.pack(file))) > 51_000_000


def test_the_bridges_own_words_are_translated(open_tab, made_up_language):
    tab = open_tab(link="seed=42")
    saved = tab.backup()
    tab.do(*(["press", id] for id in ("menu", "settings", "language", f"language-{made_up.TAG}")))
    said = [tab.do(["back", 9], ["report_storage", "full"]).table["note"]["text"]]
    for calls in (
        [["show_link", "#"]],
        [["lose_jobs", ""]],
        [["restore", b"PK", 2]],
        [["restore", b"", 2**40]],
        [["restore", saved, 1]],
        [["restore", saved, 1], ["press", "yes"], ["finish_restoring", "failing"]],
    ):
        page = tab.do(*calls).page
        said += page["title"], page["rows"][0]["text"], *(each["label"] for each in page["buttons"])
        tab.do(["back"])
    assert made_up.english_in(" ".join(said)) == []


def test_a_damaged_backup_changes_nothing(open_tab, monkeypatch):
    saved = open_tab(link="seed=42").do(*KINGS).backup()
    bare = ZipFile(io.BytesIO(saved)).read("montecarlo.db")
    flipped = bytes(byte ^ (at == len(saved) // 2) for at, byte in enumerate(saved))
    tab = open_tab(link="seed=7")
    before = tab.store

    def refusal(data):
        page = tab.do(["restore", data, len(data)]).page
        assert page["title"] == "Not restored"
        tab.do(["back"])
        return page["rows"][0]["text"]

    for data in (b"", b"some text", saved[:-30], flipped, bare[: len(bare) // 2]):
        assert "backup" in refusal(data)
    monkeypatch.setattr(backup, "MAX_BYTES", len(saved))
    assert "larger than" in refusal(saved)
    assert open_tab(tab.store).cards == open_tab(before).cards
