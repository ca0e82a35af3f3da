"""The public API: what `__all__` promises can be imported, and nothing else looks public."""

import inspect
import subprocess
import sys

import pytest

import montecarlo_core


def test_the_public_names_are_exactly_those_that_a_star_import_gives():
    imported = {}
    exec("from montecarlo_core import *", imported)
    shown = {name for name in dir(montecarlo_core) if not name.startswith("_")}
    modules = {name for name, _ in inspect.getmembers(montecarlo_core, inspect.ismodule)}
    assert imported.keys() - {"__builtins__"} == shown - modules - {"TYPE_CHECKING"}


def test_a_misspelt_name_cannot_be_imported():
    with pytest.raises(ImportError, match="run_game"):
        exec("from montecarlo_core import run_game")


def test_the_types_that_a_session_hands_out_are_exported():
    handed_out = {"Job", "Preview", "Question", "Reviewing", "Step", "UnfinishedGame"}
    assert handed_out <= set(montecarlo_core.__all__)


def test_importing_the_core_needs_nothing_that_a_browser_lacks():
    code = "import sys, montecarlo_core.display; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "montecarlo_core.rules" in loaded.split()
    assert {"numba", "cloudpickle", "multiprocessing", "chardet"}.isdisjoint(loaded.split())
