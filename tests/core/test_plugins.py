from pathlib import Path

import pytest

from montecarlo_cli.commands.lists import check_plugin
from montecarlo_core import Grid, InputError, InvalidRules, Registry, UnknownName
from montecarlo_core.testing import check_variant
from support.games import VARIANTS, random_steps
from support.plugins import hook, write_plugin

ROOT = Path(__file__).parent.parent.parent
GOOD = "@hookimpl\ndef montecarlo_variants():\n    yield Variant('good', 'Good', Grid(4, 5))"


@pytest.fixture
def load(tmp_path):
    def load_sources(**sources):
        paths = [write_plugin(tmp_path, *source) for source in sources.items()]
        return Registry.load(paths, installed=False)

    return load_sources


def with_policy(hook_name, kind, code):
    policy = hook(hook_name, f"{kind.title()}('odd', 'odd', {code})")
    return policy + hook("variants", f"Variant('bad', 'Bad', {kind}='odd')")


def with_layout(places, more="refill='none', goal='layout'"):
    variant = f"Variant('bad', 'Bad', layout='odd', adjacency='anywhere', {more})"
    return hook("layouts", f"Layout('odd', {places})") + hook("variants", variant)


def with_groups(groups):
    return "from itertools import *\n" + with_policy("pairings", "pairing", f"groups={groups}")


FAULTS = {
    "covering each other": (
        with_layout("[Place('a1', covered_by=['a2']), Place('a2', covered_by=['a1'])]"),
        "a1 and a2 cover each other",
    ),
    "covering itself": (with_layout("[Place('a1', covered_by='a1')]"), "a1 covers itself"),
    "covered by nothing": (with_layout("[Place('a1', covered_by=['b9'])]"), "covered by b9"),
    "on top of one another": (
        with_layout("[Place('a1'), Place('b1', x=0.5)]"),
        "a1 and b1 are drawn on top of one another",
    ),
    "a name twice": (with_layout("[Place('a1'), Place('a1', x=1)]"), "two places are named a1"),
    "a third of a step": (with_layout("[Place('a1', x=1 / 3)]"), "whole or half steps"),
    "nowhere": (with_layout("[Place('a1', y=float('nan'))]"), "whole or half steps"),
    "far apart": (with_layout("[Place('a1'), Place('b1', x=1e9)]"), "over 26 cards wide"),
    "no places": (with_layout("[]"), "it has no places"),
    "not places": (with_layout("Grid(2, 2).cells"), "which is not a Place"),
    "endless places": (with_layout("iter(lambda: Place('a1'), 0)"), "limit of 64 places"),
    "huge pyramid": (with_layout("Place.pyramid(10**6)"), "limit of 64"),
    "missing layout": (hook("variants", "Variant('bad', 'X', layout='pyramd')"), "'pyramid'?"),
    "sliding covers": (with_layout("Place.pyramid(3)", ""), "cannot slide"),
    "waste and refill": (with_layout("Place.pyramid(3)", "passes=2"), "refill='none'"),
    "endless passes": (with_layout("Place.pyramid(3)", "passes=-1"), "from 0 to 20"),
    "odd goal": (with_layout("Place.pyramid(3)", "goal='stock'"), "'all' or 'layout'"),
    "undealt stock": (with_layout("Place.columns([1, 1])", "refill='none'"), "never dealt"),
    "one column": (with_layout("Place.columns([4])"), "a1 is never free together"),
    "cards left over": (with_groups("[(r, r, r) for r in range(1, 14)]"), "go 3 at a time"),
    "cards that cannot be split": (with_groups("[(1, 1, 1, 2)]"), "some cards are left over"),
    "endless groups": (with_groups("repeat((1, 2, 3))"), "too many groups"),
    "too many moves": (with_groups("combinations(range(1, 14), 6)"), "too many groups"),
    "a flat group": (with_groups("(11, 12, 13)"), "such as [(11, 12, 13)]"),
    "a stray key": (with_groups("[(11, 12, 14)]"), "no card's key"),
    "import error": ("import no_such_module", "named 'no_such_module' (faulty.py, line 2)"),
    "syntax error": ("def (", "failed to import: SyntaxError: invalid syntax (faulty.py, line 2)"),
    "exits": ("raise SystemExit(3)", "failed to import: SystemExit"),
    "raises": (
        hook("variants", "1 / 0"),
        "montecarlo_variants failed: ZeroDivisionError: division by zero (faulty.py, line 4)",
    ),
    "returns one": (GOOD.replace("yield", "return"), "write 'yield Variant(...)'"),
    "returns a number": (GOOD.replace("yield", "return 3 #"), "it returned the int 3"),
    "a count of decks": (hook("variants", "Variant('bad', 'X', deck=2)"), "STANDARD_DECK * 2"),
    "odd stock": (with_layout("Place.pyramid(3)", "stock='down'"), "'face-up' or 'face-down'"),
    "odd overlap": (with_layout("Place.pyramid(3)", "overlap=2"), "True or False, not the int 2"),
    "misspelt hook": (hook("varients", "1"), "did you mean 'montecarlo_variants'"),
    "no decorator": ("def montecarlo_variants(): ...", "needs the @hookimpl decorator"),
    "no hook": ("", "implements no hook"),
    "hook argument": ("@hookimpl\ndef montecarlo_variants(x): ...", "could not be registered"),
    "wrong type": (hook("variants", "'bad'"), "not a Variant"),
    "name in use": (
        hook("pairings", "from [Pairing(n, '') for n in ('a b', 'A-b')]"),
        "already in use",
    ),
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
        "no attribute 'colour' (faulty.py, line 4)",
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


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (GOOD + "\n" + hook("refills", "from ()"), "montecarlo_refills yields nothing"),
        (GOOD + "\n@hookimpl\ndef montecarlo_refills(): ...", "montecarlo_refills yields nothing"),
        (GOOD.replace("5))", "5), layout='thirteen-places')"), "its grid is not used"),
        (
            GOOD.replace("5))", "5), STANDARD_DECK[1:])"),
            "can never be won: 51 cards must leave, but they go 2 at a time",
        ),
    ],
    ids=["empty hook", "no yield", "grid and layout", "odd deck"],
)
def test_a_slip_gets_a_warning_and_still_loads(load, caplog, source, warning):
    registry = load(mine=source)
    assert warning in caplog.text
    assert (registry.plugins[-1].problems, registry.rules("good").title) == ((), "Good")


def test_the_check_says_that_a_deck_can_never_be_cleared(load):
    registry = load(mine=GOOD.replace("5))", "5), STANDARD_DECK[1:])"))
    with pytest.warns(UserWarning, match="can never be won: 51 cards"):
        check_variant("good", registry, seeds=[1])


def test_the_check_tries_a_given_plugin_alone(cli, tmp_path):
    path = write_plugin(
        tmp_path,
        "mine",
        GOOD.replace("4, 5)", "2, 2), STANDARD_DECK[:2] * 2") + "\n" + hook("refills", "from ()"),
    )
    reports = cli("plugins --check --no-plugins --format json --plugin", path).json
    assert [report["checks"] for report in reports] == [{}, {"good": None}]
    assert reports[-1]["warnings"] == ["montecarlo_refills yields nothing"]


def test_a_variant_may_have_house_rules_of_its_own(load, registry):
    parts = "layout='pyramid', adjacency='anywhere', pairing='thirteen', refill='none', passes=3"
    more = "stock='face-down', turn=3, overlap=True"
    own = load(mine=hook("variants", f"Variant('tut', 'Tut', {parts}, {more})"))
    mix = registry.rules("pyramid+stock=face-down+turn=3+overlap=yes")
    assert own.rules("tut").fingerprint == mix.fingerprint
    assert own.rules("tut+overlap=no+turn=3").name == "tut+overlap=no"


def test_the_check_lets_a_covered_card_leave_under_overlap(registry):
    rules = registry.rules("fourteen-out+overlap=yes")
    steps = random_steps(rules, 1)
    assert any(not set(move.cells) <= set(rules.free(before)) for before, move, _ in steps)
    assert check_variant(rules.name, registry, seeds=[1]) is None


def test_the_list_of_variants_says_how_often_each_can_be_won(cli):
    (line,) = (line for line in cli("variants").out.splitlines() if " elevens " in line)
    assert "11% winnable" in line


def test_the_list_gives_a_plugins_game_its_author_and_odds_measured_once(
    cli, tmp_path, monkeypatch
):
    tiny = "Variant('tiny', 'T', Grid(1, 2), [JOKER] * 2, author='Me', tips=['Tap both.'])"
    path = write_plugin(tmp_path, "mine", hook("variants", tiny))
    last = cli("variants --plugin", path).out.splitlines()[-2]
    assert ("nearly all winnable" in last, last.endswith("(by Me)")) == (True, True)
    monkeypatch.setattr("montecarlo_cli.commands.lists.measure_odds", None)
    assert cli("variants tiny --format json --plugin", path).json[0]["winnable"] == 1
    assert "Tap both." in cli("variants tiny --plugin", path).out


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
    assert check_variant(name, registry, seeds=range(1, 4)) is None


@pytest.mark.parametrize(
    ("source", "explanation"),
    [
        (with_policy("refills", "refill", "lambda grid: [Slide(grid.cells)]"), "never dealt"),
        (with_policy("adjacencies", "adjacency", "lambda grid, a, b: False"), "has a move"),
        (
            "import itertools\ncalls = itertools.count(1)\n"
            + with_policy("refills", "refill", "lambda grid: [Fill(grid.cells)] * next(calls)"),
            "answers differently.*plugin.py, line 6",
        ),
        ("", "cannot be played"),
    ],
)
def test_the_authors_check_explains_a_failure(load, source, explanation):
    with pytest.raises(AssertionError, match=explanation):
        check_variant("bad", load(plugin=source), seeds=range(3))


def test_groups_may_go_by_any_key_and_serve_several_variants(load):
    groups = "groups=([suit] * 4 for suit in Suit), key=lambda card: card.suit"
    source = hook("pairings", f"Pairing('flush', 'four of a suit', {groups})")
    source += hook(
        "variants", "Variant('flush', 'Flush', Grid(2, 3), STANDARD_DECK[:12], 'anywhere', 'flush')"
    )
    registry = load(plugin=source)
    for rules in (registry.rules("flush"), registry.rules("flush")):
        assert len(rules.moves(rules.deal(1))) == 15
    assert dict(rules.explain())["Rules"].count("four of a suit") == 1


def test_a_grid_replaces_a_layout_and_a_layout_a_grid(registry):
    on_a_grid = registry.rules("tens", grid=Grid(5, 5))
    assert (on_a_grid.name, on_a_grid.variant.layout) == ("tens+grid=5x5", None)
    assert len(registry.rules("elevens+layout=thirteen-places").deal(1).cells) == 13


def test_a_policys_print_stays_out_of_the_results(load, cli, tmp_path):
    load(noisy=hook("adjacencies", "Adjacency('noisy', 'near', lambda *_: print('hi') or True)"))
    result = cli("deal --format json --adjacency noisy --plugin", str(tmp_path / "noisy.py"))
    assert (result.json["left"], "hi" in result.err) == (52, True)


@pytest.mark.parametrize(
    ("choose", "fault"),
    [
        ("lambda rules, view, rng: view.moves[-1]", None),
        ("lambda rules, view, rng: view.moves[9]", "IndexError"),
        ("lambda rules, view, rng, own=random.Random(1): own.choice(view.moves)", "in two ways"),
    ],
)
def test_the_check_tries_strategies(load, choose, fault):
    registry = load(mine="import random\n" + hook("strategies", f"Strategy('s', '', {choose})"))
    checks = check_plugin(registry, registry.plugins[-1])
    assert checks.failed == bool(fault)
    assert (fault or "None") in str(checks.strategies["s"])


def test_the_check_warns_of_a_variant_that_wins_no_deal(load):
    source = with_policy("adjacencies", "adjacency", "lambda grid, a, b: a.row == b.row == 0")
    registry = load(mine=source)
    checks = check_plugin(registry, registry.plugins[-1])
    assert (checks.failed, len(checks.warnings)) == (False, 1)
    assert "'bad' won no deal of seeds 1 to 300" in checks.warnings[0]


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*/*.py")), ids=lambda p: p.stem)
def test_each_example_is_short_sound_and_the_same_in_the_guide(path):
    source = path.read_text(encoding="utf-8")
    assert len(source.splitlines()) <= 30
    guide = (ROOT / "docs/plugins.md").read_text(encoding="utf-8")
    assert (source in guide) == (path.stem not in ("funnel", "lattice"))
    check_variant(path.stem, Registry.load([path], installed=False), seeds=range(3))
