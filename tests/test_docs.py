"""The examples in the README, the manual and the docstrings are run as they stand."""

import doctest
import importlib
import pkgutil
import re
import shlex
from pathlib import Path

import pytest

import montecarlo_core

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [
    found.name
    for found in pkgutil.walk_packages(montecarlo_core.__path__, "montecarlo_core.")
    if ">>>" in Path(importlib.util.find_spec(found.name).origin).read_text(encoding="utf-8")
]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    outcome = doctest.testmod(importlib.import_module(name))
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p)], ids=lambda page: page.name)
def test_examples(page, cli, tmp_path, monkeypatch):
    """`pycon` is a doctest, `python` a file named in its first line, and `console` commands.

    What a page shows under a command must be whole lines of its output.
    """
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in blocks(page):
        if language == "python":
            Path(code.splitlines()[0].removeprefix("# ")).write_text(code, encoding="utf-8")
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            outcome = doctest.DocTestRunner().run(test, clear_globs=False)
            assert (outcome.failed, outcome.attempted > 0) == (0, True)
            names = test.globs
        elif language == "console":
            commands = 0
            for line, shown in re.findall(r"^\$ montecarlo (.*)\n((?:[^$].*\n)*)", code, re.M):
                words = shlex.split(line, comments=True)
                ran = cli("", *words, *["--plain"] * (words[0] == "play"))
                assert ran.code == 0, f"{line}: {ran.err}"
                printed = "\n".join(map(str.rstrip, ran.out.splitlines()))
                assert printed, f"{line} printed nothing"
                if shown.strip():
                    assert f"\n{shown.rstrip()}\n" in f"\n{printed}\n"
                commands += 1
            assert commands == code.count("$ "), "a command was not run"


def test_the_guides_own_test_passes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        code.split()[1]: code for kind, code in blocks(ROOT / "docs/plugins.md") if kind == "python"
    }
    Path("gambit.py").write_text(files["gambit.py"], encoding="utf-8")
    names = {}
    exec(files["test_gambit.py"], names)
    names["test_my_variant"]()
    Path("gambit.py").write_text("", encoding="utf-8")
    with pytest.raises((AssertionError, montecarlo_core.UnknownName)):
        names["test_my_variant"]()


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert command in (ROOT / ".ci/run").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http|#)([^)#"]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_into_a_page_find_their_heading(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text(encoding="utf-8"))
    missing = [(to, at) for to, at in links if at not in anchors(page.parent / (to or page.name))]
    assert missing == []
