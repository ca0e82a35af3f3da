"""A newcomer's first deal: an easy one that can be guided, and is still easy afterwards."""

from collections.abc import Iterator, Sequence
from itertools import chain

from montecarlo_core.coaching.levels import Difficulty, difficulty
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel
from montecarlo_core.search.solver import solve
from montecarlo_core.session.guide import guide

CANDIDATES = range(1_000_000, 1_001_000)
# The default game's first cards should not wait for a search, so here are its `first_seeds`, by
# the fingerprint of the rules. A test finds them again.
FIRST_DEALS: dict[str, tuple[int, ...]] = {
    "ce734756cec042af": (1000004, 1000005, 1000022, 1000028, 1000048, 1000050, 1000054, 1000063),
}
_NODES = 10_000


def first_seed(rules: Rules) -> int | None:
    """The same one every time, for `Session(first_seed=...)`. It may have to measure the levels."""
    return next(chain(FIRST_DEALS.get(rules.fingerprint, ()), first_seeds(rules, CANDIDATES)), None)


def first_seeds(rules: Rules, seeds: Sequence[int], cancel: Cancel | None = None) -> Iterator[int]:
    """Those that will do for a newcomer. The ones with nothing to guide come last."""
    for wants_guide in (True, False):
        for seed in seeds:
            start = rules.deal(seed)
            if bool(lessons := guide(rules, start)) != wants_guide:
                continue
            after = rules.play(lessons[-1].position, lessons[-1].move) if lessons else start
            if solve(rules, after, _NODES, cancel=cancel).moves and all(
                difficulty(rules, position, cancel=cancel) is Difficulty.EASY
                for position in {start, after}
            ):
                yield seed
