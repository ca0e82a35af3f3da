"""What `montecarlo site` does without Node. test_plugins.py has whole builds."""

import errno
import json
import shutil
import sys
from pathlib import Path

import pytest

from montecarlo_core import InputError, Registry
from montecarlo_core.display import about
from montecarlo_web.building.files import PACKAGE, read_folder
from montecarlo_web.building.folder import write_folder
from montecarlo_web.building.languages import templates_in
from montecarlo_web.building.page import Front, top_files
from montecarlo_web.building.runtime import Runtime
from montecarlo_web.building.standard_library import needed_part
from support.made_up import source_phrases

OLD, NEW = "app-0123456789ab", "app-ba9876543210"


def test_a_folder_of_other_files_is_left_alone(cli, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for target, cause in ((tmp_path, "did not write"), (tmp_path / "index.html", "is a file")):
        ran = cli("site", target)
        assert ran.code == 2
        assert cause in ran.err
    assert read_folder(tmp_path) == {"index.html": b"mine"}


def test_a_new_build_replaces_only_the_builders_files(tmp_path):
    write_folder(tmp_path, {"index.html": b"1", f"{OLD}/a.js": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    (tmp_path / "app-notes").mkdir()
    write_folder(tmp_path, {"index.html": b"2", f"{NEW}/a.js": b"2"})
    assert read_folder(tmp_path) == {"index.html": b"2", f"{NEW}/a.js": b"2", "CNAME": b"mine"}
    assert (tmp_path / "app-notes").is_dir()
    with pytest.raises(InputError, match="did not write"):
        write_folder(tmp_path / NEW, {"index.html": b"3"})


def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, monkeypatch):
    def write_bytes(path, data):
        with path.open("wb") as file:
            file.write(data)
        if data == b"too much":
            raise OSError(errno.ENOSPC, "No space left on device")

    write_folder(tmp_path / "old", {"index.html": b"1", f"{OLD}/a.js": b"1"})
    before = sorted(tmp_path.rglob("*"))
    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    for folder in (tmp_path / "old", tmp_path / "new/site"):
        with pytest.raises(OSError, match="No space"):
            write_folder(folder, {"index.html": b"too much", f"{NEW}/a.js": b"2"})
    assert sorted(tmp_path.rglob("*")) == before


def test_windows_runs_the_batch_file_of_npm(monkeypatch):
    asked = []
    monkeypatch.setattr(shutil, "which", lambda name: asked.append(name) or name)
    monkeypatch.setattr(sys, "platform", "win32")
    Runtime(print)
    assert asked == ["node", "npm.cmd"]


@pytest.mark.parametrize(
    ("options", "cause"), [(["--only"], "needs --variant"), (["--storage", "a/b"], "storage name")]
)
def test_a_wrong_option_is_refused(cli, tmp_path, options, cause):
    ran = cli("site", tmp_path / "site", *options)
    assert (ran.code, cause in ran.err) == (2, True)


@pytest.mark.parametrize("missing", ["node", "npm"])
def test_a_missing_tool_is_named(cli, tmp_path, monkeypatch, missing):
    monkeypatch.setattr(shutil, "which", lambda name: None if name == missing else name)
    ran = cli("site", tmp_path / "site")
    assert ran.code == 1
    assert f"needs Node.js 18 or later and npm, but `{missing}` was not found" in ran.err
    assert not (tmp_path / "site").exists()


def test_a_plugins_text_stays_text_in_the_page(tmp_path):
    (plugin := tmp_path / "sly.py").write_text(
        "from montecarlo_core import Variant, hookimpl\n"
        "@hookimpl\n"
        "def montecarlo_variants():\n"
        "    yield Variant('sly', '</title><b>{build} $head', summary='<b>bold</b>')\n"
    )
    rules = Registry.load([plugin], installed=False).rules("sly")
    files = top_files({}, NEW, Front(rules.title, '"><b>', about(rules)))
    page = files["index.html"].decode()
    assert "<title>&lt;/title&gt;&lt;b&gt;{build} $head</title>" in page
    assert "<b>" not in page
    assert "same rank" in page
    assert json.loads(files["manifest.webmanifest"])["name"] == rules.title


def test_a_large_part_of_the_library_is_carried_only_if_it_was_imported():
    library = dict.fromkeys(["heapq.pyc", "os.pyc", "pdb.pyc", "xml/__init__.pyc", "xml/sax.pyc"])
    imported = {"xml": "xml/__init__.pyc", "os": "frozen"}
    assert list(needed_part(library, imported)) == ["heapq.pyc", "xml/__init__.pyc"]


def test_the_builder_finds_each_phrase_of_the_page_that_translators_get():
    scripts = [path.read_bytes() for path in (PACKAGE / "static").rglob("*.js")]
    extracted = [
        entry.id
        for entry in source_phrases()
        if any(path.startswith("montecarlo_web/static") for path, _ in entry.locations)
    ]
    assert templates_in(scripts) == sorted(extracted) != []
