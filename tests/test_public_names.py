"""The public names can be found, although most load only when they are used."""

import subprocess
import sys

import montecarlo_core


def test_dir_lists_every_public_name():
    assert set(montecarlo_core.__all__) <= set(dir(montecarlo_core))


def test_the_types_that_a_session_hands_out_are_exported():
    handed_out = {"Job", "Preview", "Question", "Reviewing", "Step", "UnfinishedGame"}
    assert handed_out <= set(montecarlo_core.__all__)


def test_importing_the_core_leaves_the_slow_parts_for_later():
    code = "import sys, montecarlo_core.display; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "montecarlo_core.rules" in loaded.split()
    slow = {"numba", "filelock", "montecarlo_core.batch", "montecarlo_core.coaching"}
    assert slow.isdisjoint(loaded.split())
