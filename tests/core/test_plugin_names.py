"""Which plugin a name leads to, and how plugins work together under one manager."""

import sys

import pytest

from montecarlo_core import Grid, InvalidRules, Registry, UnknownName
from montecarlo_core.plugins.registry import namesakes
from montecarlo_core.testing import check_variant
from support.games import VARIANTS
from support.plugins import hook, write_plugin

ANY_TWO = hook("pairings", "Pairing('eleven', 'any two cards', lambda a, b: True)")


def game(title, options="", more=""):
    source = hook("variants", f"Variant('game', '{title}', {more})")
    return source.replace("@hookimpl", f"@hookimpl({options})")


def wrapper(body, style="wrapper"):
    lines = "".join(f"    {line}\n" for line in body.split("; "))
    header = f"import dataclasses\n@hookimpl({style}=True)\ndef montecarlo_variants():\n"
    return header + lines


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Load plugin files, with other plugins installed. Both are given as {module: source}."""

    def load_plugins(files, installed=()):
        site = tmp_path / "site"
        (info := site / "some-1.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text("Name: some\nVersion: 1\n")
        lines = [f"{name} = {name}" for name in installed]
        (info / "entry_points.txt").write_text("\n".join(["[montecarlo]", *lines]))
        for name in installed:
            write_plugin(site, name, installed[name])
        monkeypatch.syspath_prepend(site)
        registry = Registry.load([write_plugin(tmp_path, *file) for file in files.items()])
        for name in installed:
            sys.modules.pop(name, None)
        return registry

    return load_plugins


def test_a_file_comes_before_an_installed_plugin_and_that_before_a_built_in(load, caplog):
    nestor = hook("layouts", "Layout('nestor', Place.pyramid(2))")
    registry = load({"mine": game("File")}, {"theirs": game("Installed") + nestor})
    assert registry.rules("game").title == "File"
    assert len(registry.rules("pyramid+layout=nestor").layout.cells) == 3
    assert caplog.messages == [
        "plugin 'theirs': its layout 'nestor' hides the built-in one",
        "plugin 'mine.py': its variant 'game' hides that of 'theirs'",
    ]
    assert [report.problems for report in registry.plugins] == [()] * 3
    assert [variant.name for variant in registry.variants] == [*VARIANTS, "game"]


def test_among_equals_the_first_keeps_the_name(load):
    assert load({"a": game("A"), "b": game("B")}).rules("game").title == "A"


def test_a_variant_takes_its_parts_from_its_own_plugin_first(load, registry):
    same_rank = hook("pairings", "Pairing('eleven', 'one rank', lambda a, b: a.rank == b.rank)")
    both = load({"mine": ANY_TWO}, {"theirs": same_rank + game("Theirs", more="pairing='eleven'")})
    assert both.rules("game").fingerprint == registry.rules().fingerprint
    assert both.rules("elevens") == registry.rules("elevens")
    mix = both.rules("elevens", pairing="eleven")
    assert (mix.name, len(mix.moves(mix.deal(1)))) == ("elevens+pairing=eleven", 36)
    assert len(list(namesakes(both.rules("game")))) == 2


@pytest.mark.parametrize(
    "edited",
    [game("Broken", more="refill='slid'"), "def (", ANY_TWO],
    ids=["refused", "no import", "deleted"],
)
def test_an_installed_copy_never_stands_in_for_the_file_being_edited(load, edited):
    registry = load({"my_rules": edited}, {"my_rules": game("Installed")})
    with pytest.raises(AssertionError, match="cannot be played"):
        check_variant("game", registry)


def test_a_refused_variant_is_not_replaced_by_another_of_its_name_unless_it_is_the_default(load):
    source = hook("variants", "from [Variant(n, 'X', deck=()) for n in ('giza', 'monte-carlo')]")
    registry = load({"mine": source})
    assert registry.rules().title == "Monte Carlo"
    with pytest.raises(InvalidRules, match="fewer cards"):
        registry.rules("giza")


def test_tryfirst_takes_a_name_from_an_earlier_plugin(load):
    assert load({"a": game("A"), "b": game("B", "tryfirst=True")}).rules("game").title == "B"


def test_trylast_gives_way_to_other_plugins_but_not_to_a_built_in(load):
    giza = hook("variants", "from [Variant('giza', 'A'), Variant('game', 'A')]")
    registry = load({"a": giza.replace("@hookimpl", "@hookimpl(trylast=True)"), "b": game("B")})
    assert [registry.rules(name).title for name in ("giza", "game")] == ["A", "B"]


WITHOUT_GIZA = "[[v for v in each if v.name != 'giza'] for each in results]"


@pytest.mark.parametrize(
    "source",
    [
        wrapper(f"results = yield; return {WITHOUT_GIZA}"),
        wrapper(
            f"got = yield; results = got.get_result(); got.force_result({WITHOUT_GIZA})",
            "hookwrapper",
        ),
    ],
    ids=["new style", "old style"],
)
def test_a_wrapper_sees_and_changes_what_all_the_plugins_give(load, caplog, source):
    registry = load({"wrapping": source, "other": game("Other")})
    assert (registry.rules("game").title, caplog.messages) == ("Other", [])
    with pytest.raises(UnknownName):
        registry.rules("giza")


def test_what_a_wrapper_adds_is_its_own_and_is_checked(load):
    more = "Variant('good', 'Good', Grid(4, 5)), Variant('bad', 'Bad', deck=())"
    registry = load({"wrapping": wrapper(f"results = yield; return [*results, [{more}]]")})
    report = registry.plugins[-1]
    assert (report.provides, len(report.problems)) == ((("variant", "good"),), 1)
    assert registry.rules("good").grid == Grid(4, 5)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (wrapper("1 / 0; yield"), "ZeroDivisionError"),
        (wrapper("results = yield; results[-1].clear(); 1 / 0"), "ZeroDivisionError"),
        (wrapper("outcome = yield; outcome.force_result([]); 1 / 0", "hookwrapper"), "ZeroDiv"),
        (wrapper("yield"), "must return the hook's results"),
        (wrapper("yield; yield"), "only once"),
        (wrapper("yield; return [[1]]"), "not a Variant"),
    ],
    ids=["before", "after", "old style", "no return", "two yields", "wrong type"],
)
def test_a_wrapper_that_fails_changes_nothing(load, caplog, source, cause):
    registry = load({"wrapping": source})
    (warning,) = caplog.messages
    assert cause in warning
    assert [variant.name for variant in registry.variants] == VARIANTS
