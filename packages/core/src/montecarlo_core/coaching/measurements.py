"""Hand over all that is measured about some rules, as a site's builder does to the browser."""

from typing import Any

from montecarlo_core.coaching.known_thresholds import remember_thresholds
from montecarlo_core.coaching.levels import thresholds_of
from montecarlo_core.coaching.odds import measure_odds, remember_odds_of
from montecarlo_core.rules.rules import Rules


def measurements_of(rules: Rules) -> dict[str, Any]:
    """The levels and the odds, fit for JSON. They are measured first, if need be."""
    return {"levels": thresholds_of(rules), "odds": measure_odds(rules)}


def remember_measurements(fingerprint: str, measurements: dict[str, Any]) -> None:
    remember_thresholds(fingerprint, measurements["levels"])
    remember_odds_of(fingerprint, measurements["odds"])
