from itertools import count

import pytest

from montecarlo_core import solve
from montecarlo_core.coaching import odds
from montecarlo_core.coaching.odds import Odds, estimate_odds, known_odds, odds_in_words


@pytest.fixture
def fast_clock(monkeypatch):
    """Each look at the clock takes a fiftieth of a second, so no test depends on the machine."""
    ticks = count()
    monkeypatch.setattr(odds, "monotonic", lambda: next(ticks) / 50)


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
    assert "undecided" in odds_in_words(last)


def test_no_estimate_follows_a_cancel(registry, fast_clock):
    seen = []
    for estimate in estimate_odds(registry.rules(grid="3x4"), cancel=lambda: bool(seen)):
        seen.append(estimate)
    assert len(seen) == 1


@pytest.mark.parametrize(
    ("figures", "short", "sentence"),
    [
        ((0.8797, 10**6, 0), "88% winnable", "88% of deals can be won with perfect play."),
        ((0.9994, 10**5, 0), "nearly all winnable", "Nearly every deal can be won"),
        ((0.4175, 400, 0), "roughly 40% winnable", "Roughly 40% of deals"),
        ((0.5, 40, 16), "roughly 30% to 70% winnable", "(16 of them undecided)"),
        ((0.5, 10, 0), "roughly 35% to 65% winnable", "judging by 10 deals."),
        ((1.0, 400, 0), "nearly all winnable", "All 400 deals that were tried"),
        ((0.0, 400, 0), "hardly any winnable", "None of the 400"),
        ((1 / 400, 400, 0), "roughly 1% winnable", "Roughly 1% of deals"),
        ((399 / 400, 400, 0), "roughly 99% winnable", "Roughly 99% of deals"),
        ((1.0, 10, 8), "odds unknown", "Of 10 tried, 2 can be won, 0 cannot and 8 are undecided."),
    ],
)
def test_the_words_claim_no_more_than_is_known(figures, short, sentence):
    assert odds_in_words(Odds(*figures), short=True) == short
    assert sentence in odds_in_words(Odds(*figures))
