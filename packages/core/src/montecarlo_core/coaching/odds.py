"""How often the deals of some rules can be won, for a player who is choosing a game."""

from collections import deque
from collections.abc import Iterator
from math import sqrt
from time import monotonic
from typing import NamedTuple

from montecarlo_core.coaching.measured_odds import MEASURED_ODDS
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel, Verdict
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


class Odds(NamedTuple):
    """`share` is the winnable part of the decided deals. `deals` includes the undecided ones."""

    share: float
    deals: int
    undecided: int


def known_odds(rules: Rules) -> Odds | None:
    """The odds that were measured for a built-in game, or None for any other rules."""
    measured = MEASURED_ODDS.get(rules.fingerprint)
    return Odds(*measured) if measured else None


def estimate_odds(rules: Rules, cancel: Cancel | None = None) -> Iterator[Odds]:
    """Ever better estimates, about one a second for five seconds. None follows `cancel()`.

    The work is limited by the clock, so a slower machine gives a rougher answer, not a later one.
    """
    if known := known_odds(rules):
        yield known
        return
    start = monotonic()
    due = start + _SECONDS_TO_FIRST_ESTIMATE
    is_cancelled = cancel or (lambda: False)

    def must_stop() -> bool:
        return is_cancelled() or monotonic() - start > _SECONDS_IN_ALL

    shown = None
    for odds in _solve_deals(rules, must_stop):
        if monotonic() >= due and odds != shown and not is_cancelled():
            yield (shown := odds)
            due = monotonic() + _SECONDS_BETWEEN_ESTIMATES
    if odds != shown and not is_cancelled():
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
    while deals < _MOST_DEALS or undecided:
        # The 95% interval of a share of n deals is up to 2 / sqrt(n) wide. That is 2 * sqrt(n)
        # deals, and undecided ones are kept to a quarter of it.
        few_are_undecided = len(undecided) < sqrt(deals) / 2
        if deals < _FEWEST_DEALS or (few_are_undecided and deals < _MOST_DEALS):
            deals += 1
            seed, budget = deals, _FIRST_BUDGET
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
    if odds.deals >= _ENOUGH_DEALS_FOR_A_PERCENT:
        return _measured_in_words(odds.share, short)
    decided = odds.deals - odds.undecided
    won = round(odds.share * decided)
    if odds.undecided > decided:
        if short:
            return "odds unknown"
        return (
            f"These deals are too hard to judge quickly. Of {odds.deals} tried, {won} can be won, "
            f"{decided - won} cannot and {odds.undecided} are undecided."
        )
    amount, sample = _roughly(odds.share), f"judging by {odds.deals} deals"
    # A very small sample widens the range by about one standard error on each side.
    margin = 0.5 / sqrt(odds.deals) if odds.deals < _ENOUGH_DEALS_FOR_ONE_FIGURE else 0
    if margin or odds.undecided > _TOO_MANY_UNDECIDED * odds.deals:
        least = _roughly(max(won / odds.deals - margin, 0))
        most = _roughly(min((won + odds.undecided) / odds.deals + margin, 1))
        amount = least if least == most else f"{least} to {most}"
    elif won == odds.deals:
        return "nearly all winnable" if short else f"All {won} deals that were tried can be won."
    elif not won and not odds.undecided:
        return "hardly any winnable" if short else f"None of the {decided} deals tried can be won."
    if short:
        return f"roughly {amount} winnable"
    if odds.undecided:
        sample += f" ({odds.undecided} of them undecided)"
    return f"Roughly {amount} of deals can be won with perfect play, {sample}."


def _measured_in_words(share: float, short: bool) -> str:
    percent = f"{share:.0%}"
    if percent == "100%":
        return "nearly all winnable" if short else "Nearly every deal can be won with perfect play."
    if short:
        return f"{percent} winnable"
    if share < 0.5:
        return f"Only {percent} of deals can be won, even with perfect play."
    return f"{percent} of deals can be won with perfect play."


def _roughly(share: float) -> str:
    """To the nearest 5%. Near the ends it is the nearest 1%, and never rounds to all or none."""
    if 0.05 < share < 0.95:
        share = round(share * 20) / 20
    elif 0 < share < 1:
        share = min(max(share, 0.01), 0.99)
    return f"{share:.0%}"
