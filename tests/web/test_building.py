"""What `montecarlo site` does without Node. test_plugins.py has whole builds."""

import json
import shutil

import pytest

from montecarlo_core import InputError, Registry
from montecarlo_web.building.files import read_folder
from montecarlo_web.building.folder import write_folder
from montecarlo_web.building.page import top_files
from montecarlo_web.building.standard_library import needed_part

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
    files = top_files({}, NEW, rules, rules.title)
    page = files["index.html"].decode()
    assert "<title>&lt;/title&gt;&lt;b&gt;{build} $head</title>" in page
    assert "<b>" not in page
    assert "same rank" in page
    assert json.loads(files["manifest.webmanifest"])["name"] == rules.title


def test_a_large_part_of_the_library_is_carried_only_if_it_was_imported():
    library = dict.fromkeys(["heapq.pyc", "pdb.pyc", "xml/__init__.pyc", "xml/sax.pyc"], b"")
    assert list(needed_part(library, ["xml"])) == ["heapq.pyc", "xml/__init__.pyc"]
