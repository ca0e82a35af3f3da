"""Choose a seed for a new game."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.position import Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.solver import Verdict, solve

_RANDOM_SEEDS = 10**9  # short enough to read aloud
_DAILY_STRIDE = 10**8  # one step beyond every date
_TRIES = 1000
_NODES_PER_TRY = 5000


def pick_seed(
    rules: Rules,
    *,
    day: date | None = None,
    winnable: bool = False,
    cancel: Callable[[], bool] | None = None,
) -> int:
    """A seed whose deal has an opening move and, if asked, is proven winnable.

    It is random, or with `day` that day's deal: the date as a number, such as 20270131, or
    else the first that fits of that number plus a multiple of 10^8.
    """
    for seed in candidate_seeds(day):
        if cancel and cancel():
            break
        position = rules.deal(seed)
        if rules.status(position) is Status.PLAYING and (
            not winnable
            or solve(rules, position, _NODES_PER_TRY, cancel=cancel).verdict is Verdict.WINNABLE
        ):
            return seed
    values = {"title": rules.title, "tries": _TRIES}
    if winnable:
        raise InputError(Phrase("found no winnable deal of {title} in {tries:,} tries", **values))
    raise InputError(
        Phrase("found no deal with an opening move of {title} in {tries:,} tries", **values)
    )


@lru_cache(maxsize=16)
def is_deal_of_day(rules: Rules, seed: int | None, day: date) -> bool:
    """Only a seed that ends in the date takes a search."""
    if seed is not None and seed % _DAILY_STRIDE == number_of_day(day):
        with suppress(InputError):
            return seed == pick_seed(rules, day=day, winnable=True)
    return False


def candidate_seeds(day: date | None = None) -> Iterator[int]:
    rng = random.Random()
    for attempt in range(_TRIES):
        if day is None:
            yield rng.randrange(_RANDOM_SEEDS)
        else:
            yield number_of_day(day) + attempt * _DAILY_STRIDE


def number_of_day(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day
