from itertools import count

import pytest

from montecarlo_core import solve
from montecarlo_core.coaching import known_thresholds, odds
from montecarlo_core.coaching.measurements import measurements_of, remember_measurements
from montecarlo_core.coaching.odds import (
    Odds,
    estimate_odds,
    known_odds,
    measure_odds,
    odds_in_words,
)
from montecarlo_core.common.folders import data_folder


@pytest.fixture
def fast_clock(monkeypatch):
    """Each look at the clock takes a fiftieth of a second, so no test depends on the machine."""
    ticks = count()
    monkeypatch.setattr(odds, "_known", {})
    monkeypatch.setattr(odds, "process_time", lambda: next(ticks) / 50)


def test_every_built_in_game_has_its_odds_and_no_mix_borrows_them(registry):
    assert all(known_odds(registry.rules(variant.name)) for variant in registry.variants)
    assert known_odds(registry.rules("elevens+grid=4x4")) is None
    elevens = registry.rules("elevens")
    assert list(estimate_odds(elevens)) == [known_odds(elevens)]


def test_estimates_grow_better_and_count_what_the_solver_finds(registry, fast_clock):
    rules = registry.rules(grid="3x4")
    first, *_, last = estimate_odds(rules)
    verdicts = [solve(rules, rules.deal(seed)).verdict for seed in range(1, last.deals + 1)]
    assert first.deals < last.deals
    won = round(last.share * (last.deals - last.undecided))
    assert 0 < won <= verdicts.count("winnable") <= won + last.undecided < won + last.deals / 10


def test_deals_that_are_too_hard_are_reported_as_undecided(registry, fast_clock):
    *_, last = estimate_odds(registry.rules("weddings+grid=6x6"))
    assert last.undecided > 0
    assert f"Undecided: {last.undecided}." in odds_in_words(last)


def test_no_estimate_follows_a_cancel(registry, fast_clock):
    seen = []
    for estimate in estimate_odds(registry.rules(grid="3x4"), cancel=lambda: bool(seen)):
        seen.append(estimate)
    assert len(seen) == 1
    assert known_odds(registry.rules(grid="3x4")) is None


@pytest.mark.parametrize("damage", ["", "[2.5, 10, 0]", "[0.5, 0, 0]", '["0.5", 10, 0]'])
def test_measured_odds_are_kept_unless_their_file_is_damaged(registry, fast_clock, damage):
    rules = registry.rules(grid="3x4")
    measured = measure_odds(rules)
    odds._known.clear()
    assert known_odds(rules) == measured
    (path,) = (data_folder() / "odds").iterdir()
    path.write_text(damage)
    odds._known.clear()
    assert known_odds(rules) is None


def test_measurements_can_be_handed_over_as_json(registry, fast_clock, monkeypatch):
    rules = registry.rules("simple-pairs+grid=3x4")
    monkeypatch.setattr(known_thresholds, "_known", {})
    remember_measurements(rules.fingerprint, {"levels": [[1, -9], [4, -5]], "odds": [0.5, 40, 1]})
    assert measurements_of(rules) == {"levels": ((1, -9), (4, -5)), "odds": Odds(0.5, 40, 1)}


@pytest.mark.parametrize(
    ("figures", "short", "sentence"),
    [
        ((0.8797, 10**6, 0), "88% winnable", "88% of deals can be won with perfect play."),
        ((0.9994, 10**5, 0), "nearly all winnable", "Nearly every deal can be won"),
        ((0.4175, 400, 0), "roughly 40% winnable", "Roughly 40% of deals"),
        ((0.5, 40, 16), "roughly 30% to 70% winnable", "Undecided: 16."),
        ((0.5, 10, 0), "roughly 35% to 65% winnable", "Deals tried: 10."),
        ((1.0, 400, 0), "nearly all winnable", "Deals tried: 400. Winnable: 400."),
        ((1.0, 89, 2), "nearly all winnable", "Undecided: 2."),
        ((0.0, 400, 0), "hardly any winnable", "Hardly any deal"),
        ((1 / 400, 400, 0), "roughly 1% winnable", "Roughly 1% of deals"),
        ((399 / 400, 400, 0), "roughly 99% winnable", "Roughly 99% of deals"),
        ((1.0, 10, 8), "odds unknown", "Deals tried: 10. Winnable: 2. Undecided: 8."),
    ],
)
def test_the_words_claim_no_more_than_is_known(figures, short, sentence):
    assert odds_in_words(Odds(*figures), short=True) == short
    assert sentence in odds_in_words(Odds(*figures))
