"""The levels of rules that are not built in are measured once, and kept in the data folder."""

import json
from itertools import count

import pytest

from montecarlo_core.coaching import known_thresholds, levels
from montecarlo_core.coaching.levels import has_levels, seed_of_level, thresholds_of
from montecarlo_core.common.folders import data_folder


@pytest.fixture
def mix(registry):
    return registry.rules("monte-carlo+grid=5x4")


@pytest.fixture
def restart(monkeypatch):
    """Forget what this process has measured. The sample is small, to keep the tests quick."""
    monkeypatch.setattr(levels, "_THOROUGH", levels._Care(playouts=10, deals=9))

    def forget():
        monkeypatch.setattr(known_thresholds, "_known", {})

    forget()
    return forget


def is_measured_again(rules):
    shares = []
    thresholds_of(rules, shares.append)
    return bool(shares)


def test_the_next_start_does_not_measure_again(mix, restart):
    assert has_levels(mix) is None
    measured, seed = thresholds_of(mix), seed_of_level(mix, "easy", count())
    restart()
    assert has_levels(mix) is True
    assert not is_measured_again(mix)
    assert (thresholds_of(mix), seed_of_level(mix, "easy", count())) == (measured, seed)


def test_that_deals_do_not_differ_is_kept_too(registry, restart):
    rules = registry.rules("simple-pairs+grid=3x4")
    assert thresholds_of(rules) is None
    restart()
    assert has_levels(rules) is False


def test_a_new_method_measures_again(mix, restart, monkeypatch):
    thresholds_of(mix)
    restart()
    monkeypatch.setattr(known_thresholds, "METHOD", known_thresholds.METHOD + 1)
    assert is_measured_again(mix)


@pytest.mark.parametrize(
    "damage",
    [b"", b"[[1, -2], [3", b"\xff\xfe\xfd", b"{}", b'[["1", 2], [3, 4]]', b"[[5, 0], [1, 0]]"],
)
def test_a_damaged_file_is_measured_again_and_mended(mix, restart, damage):
    measured = thresholds_of(mix)
    (path,) = (data_folder() / "levels").iterdir()
    path.write_bytes(damage)
    restart()
    assert thresholds_of(mix) == measured
    restart()
    assert not is_measured_again(mix)


def test_a_folder_that_cannot_be_written_does_no_harm(mix, restart, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MONTECARLO_HOME", str(tmp_path / "file"))
    assert is_measured_again(mix)
    assert not is_measured_again(mix)


def test_thresholds_measured_elsewhere_can_be_handed_over(mix, restart):
    known_thresholds.remember_thresholds(mix.fingerprint, json.loads("[[1, -9], [4, -5]]"))
    assert thresholds_of(mix) == ((1, -9), (4, -5))
