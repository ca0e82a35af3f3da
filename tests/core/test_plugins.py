import textwrap

import pytest

from montecarlo_core import Grid, InputError, InvalidRules, Registry, UnknownName
from montecarlo_core.testing import check_variant
from support.games import VARIANTS

GOOD = "@hookimpl\ndef montecarlo_variants():\n    yield Variant('good', 'Good', Grid(4, 5))"


@pytest.fixture
def load(tmp_path):
    def load_sources(**sources):
        for name, source in sources.items():
            code = "from montecarlo_core import *\n" + textwrap.dedent(source)
            (tmp_path / f"{name}.py").write_text(code)
        return Registry.load([tmp_path / f"{name}.py" for name in sources], installed=False)

    return load_sources


def hook(name, item):
    return f"@hookimpl\ndef montecarlo_{name}():\n    yield {item}\n"


def with_policy(hook_name, kind, code):
    policy = hook(hook_name, f"{kind.title()}('odd', 'odd', {code})")
    return policy + hook("variants", f"Variant('bad', 'Bad', {kind}='odd')")


FAULTS = {
    "import error": ("import no_such_module", "failed to import: ModuleNotFoundError"),
    "syntax error": ("def (", "failed to import: SyntaxError"),
    "exits": ("raise SystemExit(3)", "failed to import: SystemExit"),
    "raises": (hook("variants", "1 / 0"), "montecarlo_variants failed: ZeroDivisionError"),
    "misspelt hook": (hook("varients", "1"), "did you mean 'montecarlo_variants'"),
    "no decorator": ("def montecarlo_variants(): ...", "needs the @hookimpl decorator"),
    "no hook": ("", "implements no hook"),
    "hook argument": ("@hookimpl\ndef montecarlo_variants(x): ...", "could not be registered"),
    "wrong type": (hook("variants", "'bad'"), "not a Variant"),
    "name in use": (hook("variants", "Variant('Monte_Carlo', 'X')"), "already in use"),
    "formula name": (hook("variants", "Variant('=SUM(A1)', 'X')"), "is not allowed"),
    "missing policy": (hook("variants", "Variant('bad', 'X', refill='slid')"), "no refill 'slid'"),
    "huge grid": (hook("variants", "Variant('bad', 'X', Grid(9, 9))"), "limit is 8x8"),
    "huge deck": (hook("variants", "Variant('bad', 'X', deck=STANDARD_DECK * 5)"), "limit of 208"),
    "few cards": (hook("variants", "Variant('bad', 'X', Grid(8, 8))"), "fewer cards (52)"),
    "one-sided adjacency": (
        with_policy("adjacencies", "adjacency", "lambda grid, a, b: a < b"),
        "one-sided: a1 touches b1, but b1 does not touch a1",
    ),
    "one-sided pairing": (
        with_policy("pairings", "pairing", "lambda a, b: a.rank + 1 == b.rank"),
        "one-sided: AC matches 2C",
    ),
    "nothing pairs": (with_policy("pairings", "pairing", "lambda a, b: False"), "could ever leave"),
    "policy raises": (
        with_policy("pairings", "pairing", "lambda a, b: a.colour"),
        "AttributeError",
    ),
    "off the grid": (
        with_policy("refills", "refill", "lambda grid: [Fill([Cell(5, 0)])]"),
        "off the 5x5 grid",
    ),
    "cell twice": (
        with_policy("refills", "refill", "lambda grid: [Slide(grid.cells * 2)]"),
        "names cell a1 twice",
    ),
    "endless steps": (
        with_policy("refills", "refill", "lambda grid: iter(lambda: Fill(()), 0)"),
        "limit of 256 steps",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_plugin_gets_one_warning_and_the_rest_works(load, caplog, fault):
    source, cause = FAULTS[fault]
    registry = load(faulty=source, good=GOOD)
    (warning,) = caplog.messages
    assert "faulty.py" in warning
    assert cause in warning
    assert [variant.name for variant in registry.variants] == [*VARIANTS, "good"]
    assert registry.rules("good").grid == Grid(4, 5)


def test_a_refused_variant_says_why_when_it_is_asked_for(load):
    with pytest.raises(InvalidRules, match="one-sided"):
        load(faulty=FAULTS["one-sided adjacency"][0]).rules("bad")


def test_a_report_lists_what_a_plugin_gave(load):
    report = load(good=GOOD).plugins[-1]
    assert (report.name, report.provides, report.problems) == (
        "good.py",
        (("variant", "good"),),
        (),
    )


def test_an_installed_plugin_is_found_and_can_be_left_off(tmp_path, monkeypatch):
    (tmp_path / "found_plugin.py").write_text("from montecarlo_core import *\n" + GOOD)
    (info := tmp_path / "found-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: found\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[montecarlo]\nfound = found_plugin\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert Registry.load().rules("good").title == "Good"
    with pytest.raises(UnknownName):
        Registry.load(installed=False).rules("good")


def test_a_missing_plugin_file_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="cannot read the plugin"):
        Registry.load([tmp_path / "absent.py"])


@pytest.mark.parametrize("name", ["neighbour", "Neighbor", " NEIGH_BOUR "])
def test_names_are_forgiving(registry, name):
    assert registry.rules(name).name == "neighbour"


def test_a_mix_is_named_after_its_changes_and_found_by_that_name(registry):
    mix = registry.rules("classic", pairing="Fourteen", refill="slide", grid=Grid(4, 5))
    assert mix.name == "classic+pairing=fourteen+grid=4x5"
    assert registry.rules(mix.name).fingerprint == mix.fingerprint


@pytest.mark.parametrize("name", VARIANTS)
def test_every_built_in_passes_the_authors_check(registry, name):
    assert check_variant(name, registry, seeds=range(1, 6)) is None


@pytest.mark.parametrize(
    ("source", "explanation"),
    [
        (with_policy("refills", "refill", "lambda grid: [Slide(grid.cells)]"), "never dealt"),
        (with_policy("adjacencies", "adjacency", "lambda grid, a, b: False"), "has a move"),
        (
            "import itertools\ncalls = itertools.count(1)\n"
            + with_policy("refills", "refill", "lambda grid: [Fill(grid.cells)] * next(calls)"),
            "answer differently",
        ),
        ("", "cannot be played"),
    ],
)
def test_the_authors_check_explains_a_failure(load, source, explanation):
    with pytest.raises(AssertionError, match=explanation):
        check_variant("bad", load(plugin=source), seeds=range(3))
