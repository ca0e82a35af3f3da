"""Whole builds by the command, with plugins."""

import os
import re
import signal

import pytest

from montecarlo_core import Registry, solve
from support.command import start_process

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

GAME = """
from montecarlo_core import Grid, Variant, hookimpl

@hookimpl
def montecarlo_variants():
    yield Variant({name!r}, {title}, grid=Grid(4, 4), adjacency="anywhere")
"""
INVENTED = """
from boxed import data
from montecarlo_core import *

@hookimpl
def montecarlo_adjacencies():
    yield Adjacency("open", "in sight", lambda *_: True, joins=lambda board, a, b: a in board.cards)

@hookimpl
def montecarlo_variants():
    deck = [*(card for card in STANDARD_DECK if card.rank < 4), JOKER]
    faces = {card: Face(str(card), f"rune {n}x") for n, card in enumerate(deck[:6])}
    yield Variant(
        "runes", "<b>Runes</b>", Grid(3, 3), deck, "open",
        summary=data["title"], author="A tester", faces=faces, leftover=1,
    )
"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Installs a plugin that has a data file, and needs a part of the library that we do not."""
    packages = tmp_path / "packages"
    files = {
        "boxed/__init__.py": "import pathlib, tomllib\n"
        "data = tomllib.loads(pathlib.Path(__file__).with_name('data.toml').read_text())\n"
        + GAME.format(name="boxed", title="data['title']"),
        "boxed/data.toml": "title = 'From a box'",
        "boxed-1.0.dist-info/METADATA": "Name: boxed\nVersion: 1.0\n",
        "boxed-1.0.dist-info/entry_points.txt": "[montecarlo]\nboxed = boxed\n",
        "boxed-1.0.dist-info/LICENSE": "The licence of the box",
        "boxed-1.0.dist-info/RECORD": "boxed-1.0.dist-info/LICENSE,,\n",
    }
    for name, text in files.items():
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        (packages / name).write_text(text)
    monkeypatch.setenv("PYTHONPATH", str(packages), prepend=os.pathsep)


@pytest.mark.usefixtures("installed")
def test_an_invented_game_is_published_alone_and_won_with_its_coach(new_tab, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "packages")
    (plugin := tmp_path / "runes.py").write_text(INVENTED)
    rules = Registry.load([plugin], installed=False).rules("runes")
    options = "--plugin", plugin, "--variant", "runes", "--only", "--preview", "--port", 0
    preview = start_process("site", tmp_path / "site", *options)
    try:
        said = preview.stdout.readline() + preview.stdout.readline()
        assert "http" in said, preview.communicate()
        address = re.search(r"http://127.0.0.1:\d+/", said)[0]
        player = new_tab().open(f"{address}#seed=1")
        player.see("<b>Runes</b>")
        player.press("Hint")
        player.see("winnable")
        player.play(rules, rules.deal(1), solve(rules, rules.deal(1)).moves)
        expect(player.button("Play another")).to_be_visible()

        description = player.page.get_attribute("meta[name=description]", "content")
        assert description == "<b>Runes</b>, a solitaire by A tester: From a box"
        player.page.goto(f"{address}#seed=1&game=pyramid")
        player.see("This link cannot be opened")
    finally:
        preview.send_signal(signal.SIGINT)
        preview.communicate(timeout=60)
    assert "The licence of the box" in (tmp_path / "site/licences.txt").read_text()


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import threading; threading.Thread().start()", "can't start new thread"),
        ("import psutil", "psutil has machine code"),
        ("raise ValueError('broken everywhere')", "broken everywhere"),
    ],
    ids=["threads", "machine code", "broken"],
)
def test_a_plugin_that_cannot_run_there_is_refused(cli, tmp_path, code, cause):
    (plugin := tmp_path / "odd.py").write_text(code + GAME.format(name="odd", title="'Odd'"))
    ran = cli("site --no-plugins --plugin", plugin, tmp_path / "site")
    assert ran.code == 2
    assert "error: the plugin 'odd.py' cannot run in a browser" in ran.err
    assert cause in ran.err
    assert not (tmp_path / "site").exists()
