"""The thresholds between levels that are known: shipped, or measured earlier and kept."""

from contextlib import suppress

from montecarlo_core.coaching.kept import keep, read_kept
from montecarlo_core.coaching.thresholds import SHIPPED

# How easy a deal is: the random games won, then minus the cards that all of them left. The second
# number tells deals apart in games that random play hardly ever wins.
Ease = tuple[int, int]
Thresholds = tuple[Ease, Ease]  # the least ease of a medium deal, and of an easy one

# Raise this when the rating of deals, the sample or the solver's node counts change.
METHOD = 1

_known: dict[str, Thresholds | None] = dict(SHIPPED)


def known_thresholds(fingerprint: str) -> Thresholds | None:
    """None for rules whose deals do not differ. Raises KeyError if they were never measured."""
    if fingerprint not in _known:
        with suppress(ValueError):
            _known[fingerprint] = _checked(read_kept(f"levels/{fingerprint}-{METHOD}"))
    return _known[fingerprint]


def remember_thresholds(fingerprint: str, thresholds: object) -> None:
    """Keep what was measured, here or elsewhere. It may have been through JSON."""
    _known[fingerprint] = _checked(thresholds)
    keep(f"levels/{fingerprint}-{METHOD}", thresholds)


def _checked(thresholds: object) -> Thresholds | None:
    match thresholds:
        case None:
            return None
        case [[int(a), int(b)], [int(c), int(d)]] if (a, b) < (c, d):
            return (a, b), (c, d)
    raise ValueError("thresholds must be two pairs of whole numbers, the lower first")
