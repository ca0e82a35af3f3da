"""The kernel's cache, and what happens when there is no kernel to be had."""

import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import montecarlo_core
from montecarlo_core import InputError, run_games, solve
from montecarlo_core.search.engines import open_engine
from montecarlo_core.search.kernel import engine as kernel_engine
from montecarlo_core.search.kernel import loading

# The whole kernel takes too long to build in a test. This stands in for it: it is compiled and
# cached in the same way, and it too holds a constant from another file.
PROBE = """
from montecarlo_core.rules.shuffle import FIRST_TWISTER_SEED
from montecarlo_core.search.kernel.bits import entry_point

@entry_point
def probe():
    return FIRST_TWISTER_SEED

print(probe(), "cached" if probe.stats.cache_hits else "built")
"""


def test_the_cache_follows_every_source_and_survives_damage(tmp_path, monkeypatch):
    core, cache = tmp_path / "montecarlo_core", tmp_path / "cache"
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(montecarlo_core.__file__).parent, core, ignore=ignore)
    (tmp_path / "probe.py").write_text(PROBE)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(cache))

    def probe():
        command = [sys.executable, tmp_path / "probe.py"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    assert probe() == ["32000", "built"]
    shuffle = core / "rules" / "shuffle.py"
    shuffle.write_text(shuffle.read_text("utf-8").replace("SEED = 32000", "SEED = 7"), "utf-8")
    assert probe() == ["7", "built"]
    (index,), (code,) = cache.rglob("*.nbi"), cache.rglob("*.nbc")  # the old files are gone

    index.write_bytes(b"")
    assert probe() == ["7", "built"]
    whole = code.read_bytes()
    code.write_bytes(whole[:500] + bytes(500) + whole[1000:])
    assert probe() == ["7", "built"]
    assert probe() == ["7", "cached"]


@pytest.fixture
def build_with(monkeypatch):
    """Make this process load the kernel anew, through another function."""

    def replace(compile_kernel):
        monkeypatch.setattr(loading, "_loader", None)
        monkeypatch.setattr(kernel_engine, "compile_kernel", compile_kernel)

    return replace


def test_a_kernel_that_cannot_be_built_gives_way_to_python(rules, build_with, caplog):
    def fail(on_compile):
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
    build_with(lambda on_compile: on_compile() or finish.wait())
    engine = open_engine(rules, "compiled", cancel=lambda: bool(news), notify=news.append)
    finish.set()
    assert news == ["Compiling the kernel; this happens once."]
    assert engine.solve(rules.deal(42), 1000).verdict == "unknown"
