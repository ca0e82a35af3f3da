"""How often the deals of some rules can be won, for a player who is choosing a game."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from math import sqrt
from time import process_time
from typing import NamedTuple

from montecarlo_core.coaching.kept import keep, read_kept
from montecarlo_core.coaching.measured_odds import MEASURED_ODDS
from montecarlo_core.coaching.words import range_in_words
from montecarlo_core.common.phrases import Phrase, percent, sentences
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel, Verdict
from montecarlo_core.search.plain_space import PlainSpace
from montecarlo_core.search.python_engine import PythonEngine

_SECONDS_TO_FIRST_ESTIMATE = 0.7
_SECONDS_BETWEEN_ESTIMATES = 1.0
_SECONDS_IN_ALL = 5.0
_FEWEST_DEALS, _MOST_DEALS = 10, 400
_FIRST_BUDGET = 200  # nodes
_BUDGET_GROWTH = 4

_ENOUGH_DEALS_FOR_A_PERCENT = 10_000
_ENOUGH_DEALS_FOR_ONE_FIGURE = 30
_TOO_MANY_UNDECIDED = 0.05
_NEARLY_ALL = (
    Phrase("nearly all winnable"),
    Phrase("Nearly every deal can be won with perfect play."),
)


class Odds(NamedTuple):
    """`share` is the winnable part of the decided deals. `deals` includes the undecided ones."""

    share: float
    deals: int
    undecided: int


_known = {fingerprint: Odds(*odds) for fingerprint, odds in MEASURED_ODDS.items()}


def known_odds(rules: Rules) -> Odds | None:
    """The odds of a built-in game, or those that were measured earlier and kept."""
    if rules.fingerprint not in _known:
        with suppress(ValueError):
            _known[rules.fingerprint] = _checked(read_kept(f"odds/{rules.fingerprint}"))
    return _known.get(rules.fingerprint)


def measure_odds(rules: Rules, cancel: Cancel | None = None) -> Odds | None:
    """The known odds, or else the last of `estimate_odds`. None only if it is cancelled."""
    for _ in estimate_odds(rules, cancel):
        pass
    return known_odds(rules)


def remember_odds(rules: Rules, odds: Odds) -> None:
    """Keep what was measured, in this process or in another."""
    remember_odds_of(rules.fingerprint, odds)


def remember_odds_of(fingerprint: str, odds: object) -> None:
    _known[fingerprint] = _checked(odds)
    keep(f"odds/{fingerprint}", odds)


def _checked(odds: object) -> Odds:
    match odds:
        case [float(share) | int(share), int(deals), int(undecided)]:
            if 0 <= share <= 1 and 0 <= undecided <= deals and deals:
                return Odds(share, deals, undecided)
    raise ValueError("odds must be a share, a number of deals and how many were undecided")


def estimate_odds(rules: Rules, cancel: Cancel | None = None) -> Iterator[Odds]:
    """Ever better estimates, about one a second for five seconds. None follows `cancel()`.

    The last estimate is kept. So the seconds are the processor's, lest a busy moment leave a rough
    figure for good.
    """
    if known := known_odds(rules):
        yield known
        return
    start = process_time()
    due = start + _SECONDS_TO_FIRST_ESTIMATE
    is_cancelled = cancel or (lambda: False)

    def must_stop() -> bool:
        return is_cancelled() or process_time() - start > _SECONDS_IN_ALL

    shown = None
    for odds in _solve_deals(rules, must_stop):
        if process_time() >= due and odds != shown and not is_cancelled():
            yield (shown := odds)
            due = process_time() + _SECONDS_BETWEEN_ESTIMATES
    if not is_cancelled():
        remember_odds(rules, odds)
        if odds != shown:
            yield odds


def _solve_deals(rules: Rules, must_stop: Cancel) -> Iterator[Odds]:
    """The odds so far, after each search of the deals from seed 1 upward.

    Two things make an estimate rough: too few deals, and deals that are still undecided. Each
    step works on the larger of the two. It tries a new deal with a small budget, or else the
    undecided deal that has waited longest with a larger budget than before.
    """
    engine = PythonEngine(rules, must_stop)
    undecided: deque[tuple[int, int]] = deque()  # a seed, and the budget to try next
    deals = won = 0
    first_budget = _FIRST_BUDGET * (1 if engine.tables.fits_kernel else PlainSpace.node_cost // 2)
    while deals < _MOST_DEALS or undecided:
        # The 95% interval of a share of n deals is up to 2 / sqrt(n) wide. That is 2 * sqrt(n)
        # deals, and undecided ones are kept to a quarter of it.
        few_are_undecided = len(undecided) < sqrt(deals) / 2
        if deals < _FEWEST_DEALS or (few_are_undecided and deals < _MOST_DEALS):
            deals += 1
            seed, budget = deals, first_budget
        else:
            seed, budget = undecided.popleft()
        verdict = engine.solve(rules.deal(seed), budget).verdict
        won += verdict is Verdict.WINNABLE
        if verdict is Verdict.UNKNOWN:
            undecided.append((seed, budget * _BUDGET_GROWTH))
        yield Odds(won / max(deals - len(undecided), 1), deals, len(undecided))
        if must_stop():
            return


def odds_in_words(odds: Odds, short: bool = False) -> str:
    """A sentence, or with `short` a few words for a list of games.

    >>> odds_in_words(Odds(0.107, 1_000_000, 0))
    'Only 11% of deals can be won, even with perfect play.'
    >>> odds_in_words(Odds(0.5, 40, 16), short=True)
    'roughly 30% to 70% winnable'
    """
    in_short, in_full = _both_wordings(odds)
    return in_short if short else in_full


def _both_wordings(odds: Odds) -> tuple[str, str]:
    if odds.deals >= _ENOUGH_DEALS_FOR_A_PERCENT:
        return _measured_in_words(odds.share)
    decided = odds.deals - odds.undecided
    won = round(odds.share * decided)
    sample = Phrase(
        "Deals tried: {tried}. Winnable: {won}. Undecided: {undecided}.",
        tried=odds.deals,
        won=won,
        undecided=odds.undecided,
    )
    if odds.undecided > decided:
        too_hard = Phrase("These deals are too hard to judge quickly.")
        return Phrase("odds unknown"), sentences(too_hard, sample)
    low = high = odds.share
    # A very small sample widens the range by about one standard error on each side.
    margin = 0.5 / sqrt(odds.deals) if odds.deals < _ENOUGH_DEALS_FOR_ONE_FIGURE else 0
    if margin or odds.undecided > _TOO_MANY_UNDECIDED * odds.deals:
        low, high = won / odds.deals - margin, (won + odds.undecided) / odds.deals + margin
    elif won == decided:
        return _NEARLY_ALL[0], sentences(_NEARLY_ALL[1], sample)
    elif not won:
        hardly = Phrase("Hardly any deal can be won, even with perfect play.")
        return Phrase("hardly any winnable"), sentences(hardly, sample)
    share = range_in_words(_roughly(low), _roughly(high))
    roughly = Phrase("Roughly {share} of deals can be won with perfect play.", share=share)
    return Phrase("roughly {share} winnable", share=share), sentences(roughly, sample)


def _measured_in_words(share: float) -> tuple[str, str]:
    if round(100 * share) == 100:
        return _NEARLY_ALL
    figure = percent(share)
    sentence = Phrase("{share} of deals can be won with perfect play.", share=figure)
    if share < 0.5:
        sentence = Phrase("Only {share} of deals can be won, even with perfect play.", share=figure)
    return Phrase("{share} winnable", share=figure), sentence


def _roughly(share: float) -> float:
    """To the nearest 5%. Near the ends it is the nearest 1%, and never rounds to all or none."""
    if 0.05 < share < 0.95:
        return round(share * 20) / 20
    return min(max(share, 0.01), 0.99) if 0 < share < 1 else min(max(share, 0), 1)
