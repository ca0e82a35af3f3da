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
def test_a_plugins_game_is_published_and_won_with_its_coach(new_tab, tmp_path):
    title = "<b>Sixteen</b>"
    (plugin := tmp_path / "sixteen.py").write_text(GAME.format(name="sixteen", title=repr(title)))
    rules = Registry.load([plugin], installed=False).rules("sixteen")
    options = "--plugin", plugin, "--variant", "sixteen", "--preview", "--port", 0
    preview = start_process("site", tmp_path / "site", *options)
    try:
        said = preview.stdout.readline() + preview.stdout.readline()
        assert "http" in said, preview.communicate()
        address = re.search(r"http://127.0.0.1:\d+/", said)[0]
        player = new_tab().open(f"{address}#seed=1")
        player.see(title)
        player.press("Hint")
        player.see("winnable")
        player.play(rules, rules.deal(1), solve(rules, rules.deal(1)).moves)
        expect(player.button("Play another")).to_be_visible()

        player.page.goto(f"{address}#seed=1&game=boxed")
        player.see("From a box")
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
