"""The kernel's cache, and what happens when there is no kernel to be had."""

import math
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from subprocess import PIPE

import pytest

import montecarlo_core
from montecarlo_core import InputError, Record, play_game, review_game, run_games, solve
from montecarlo_core.search import budgets, engines
from montecarlo_core.search.engines import EngineAtHand, open_engine
from montecarlo_core.search.kernel import engine as kernel_engine
from montecarlo_core.search.kernel import loading
from montecarlo_core.search.kernel.bits import entry_point
from montecarlo_core.search.python_engine import PythonEngine

# The whole kernel takes too long to build in a test. This stands in for it: it is compiled and
# cached in the same way, and it too holds a constant and a function from other files.
PROBE = """
from montecarlo_core.rules.shuffle import FIRST_TWISTER_SEED
from montecarlo_core.search.kernel.bits import entry_point
from montecarlo_core.search.kernel.states import turn_stock

@entry_point
def probe():
    return FIRST_TWISTER_SEED + turn_stock(0, 0, 0, 1)[1]

print(probe(), "cached" if probe.stats.cache_hits else "built", end="")
"""

# Runs the probe once for each line of input. Each run is a fork, so numba starts up only once.
RUNNER = """
import os, runpy, sys, numba

numba.njit(lambda: 0)()
for _ in sys.stdin:
    if os.fork() == 0:
        try:
            runpy.run_path("probe.py")
        finally:
            print(flush=True)
            os._exit(0)
    os.wait()
"""


def test_the_cache_follows_only_its_ingredients_and_survives_damage(tmp_path, monkeypatch, request):
    core, cache = tmp_path / "montecarlo_core", tmp_path / "cache"
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(montecarlo_core.__file__).parent, core, ignore=ignore)
    (tmp_path / "probe.py").write_text(PROBE)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(cache))
    command = [sys.executable, "-c", RUNNER]
    runner = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True, cwd=tmp_path)
    request.addfinalizer(runner.communicate)

    def probe():
        print(file=runner.stdin, flush=True)
        return runner.stdout.readline().split()

    def edit(name, old, new):
        text = (core / name).read_text("utf-8")
        assert old in text
        (core / name).write_text(text.replace(old, new), "utf-8")

    assert probe() == ["32001", "built"]
    edit("rules/shuffle.py", "SEED = 32000", "SEED = 32000\nUNUSED = 'a new sentence'")
    edit("search/fixed/cards.py", "ONE_PASS = 256", "ONE_PASS = 2**9")
    assert probe() == ["32001", "cached"]
    edit("rules/shuffle.py", "SEED = 32000", "SEED = 9")
    assert probe() == ["10", "built"]
    edit("search/fixed/cards.py", "(0, redeals + 1)", "(0, redeals + -2)")
    assert probe() == ["7", "built"]
    (index,), (code,) = cache.rglob("*.nbi"), cache.rglob("*.nbc")  # the old files are gone

    index.write_bytes(b"")
    assert probe() == ["7", "built"]
    whole = code.read_bytes()
    code.write_bytes(whole[:500] + bytes(500) + whole[1000:])
    assert probe() == ["7", "built"]
    assert probe() == ["7", "cached"]


def test_the_kernel_may_not_read_what_its_cache_cannot_follow():
    with pytest.raises(TypeError, match="would not notice"):
        entry_point(lambda: budgets.MOST_REMEMBERED)


@pytest.fixture
def build_with(monkeypatch):
    """Make this process load the kernel anew, through another function."""

    def replace(compile_kernel):
        monkeypatch.setattr(loading, "_loaders", {})
        monkeypatch.setattr(kernel_engine, "compile_kernel", compile_kernel)

    return replace


def test_a_kernel_that_cannot_be_built_gives_way_to_python(rules, build_with, caplog):
    def fail(search, on_compile):
        raise AttributeError("numba has changed")

    build_with(fail)
    news = []
    summary = run_games(rules, range(1, 21), engine="compiled", jobs=1, notify=news.append)
    assert summary.scores[0].won == 17
    assert news == [
        "This run is in plain Python, since the kernel cannot be built "
        "(AttributeError: numba has changed)."
    ]
    assert solve(rules, rules.deal(42), engine="compiled").verdict == "winnable"
    assert caplog.messages == news


def test_without_numba_only_the_compiled_engine_is_an_error(rules, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    news = []
    assert not open_engine(rules, "auto", notify=news.append).compiled
    assert 'install the extra "fast"' in news[0]
    with pytest.raises(InputError, match="needs numba"):
        solve(rules, rules.deal(42), engine="compiled")


def test_the_wait_for_the_compiler_is_announced_and_can_be_cancelled(rules, build_with):
    finish, news = threading.Event(), []
    build_with(lambda search, on_compile: on_compile() or finish.wait())
    engine = open_engine(rules, "compiled", cancel=lambda: bool(news), notify=news.append)
    finish.set()
    assert news == ["Compiling the kernel; this happens once for each kind of game."]
    assert engine.solve(rules.deal(42), 1000).verdict == "unknown"


def test_only_the_search_that_the_rules_need_is_compiled(registry, build_with):
    built = []
    build_with(lambda search, on_compile: built.append(search))
    for name in ("monte-carlo", "pyramid", "monte-carlo", "classic"):
        open_engine(registry.rules(name), "compiled")
    assert built == ["queue", "fixed", "general"]


def test_a_review_never_compiles_and_loads_nothing_for_quick_work(
    registry, build_with, monkeypatch
):
    steps = []

    def build(search, on_compile):
        steps.append("looked in the cache")
        on_compile()
        steps.append("compiled")

    build_with(build)
    monkeypatch.setattr(engines, "_NODES_BEFORE_LOADING", 30)
    for name, budget in ("monte-carlo", 1000), ("weddings", 30), ("weddings", 1000):
        assert steps == []
        rules = registry.rules(name)
        expected = solve(rules, rules.deal(1), budget)
        assert expected.nodes >= 30
        assert EngineAtHand(rules).solve(rules.deal(1), budget) == expected
    assert steps == ["looked in the cache"]


def test_a_review_is_the_same_when_the_built_kernel_takes_over(registry, monkeypatch):
    rules = registry.rules("classic")
    record = Record(rules, rules.deal(3), play_game(rules, 3, "first").moves[:1])
    monkeypatch.setattr(engines, "_NODES_BEFORE_LOADING", math.inf)
    monkeypatch.setattr(engines, "is_kernel_loaded", lambda search: False)
    in_python = list(review_game(record))
    open_engine(rules, "compiled")
    monkeypatch.setattr(engines, "_NODES_BEFORE_LOADING", 30)
    monkeypatch.setattr(PythonEngine, "search_orders", None)  # the kernel must take every sample
    assert list(review_game(record)) == in_python
