"""Whether a player is improving: their wins among the deals that could be won.

A plain win rate would mostly measure the luck of the deal.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from montecarlo_core.common.phrases import Phrase, sentences
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel, Verdict
from montecarlo_core.search.solver import solve
from montecarlo_core.store.results import LATEST_FIRST
from montecarlo_core.store.seat import PLAYER
from montecarlo_core.store.statistics import WON
from montecarlo_core.store.store import Store

_GAMES_LOOKED_AT = 100
_MOST_COMPARED, _FEWEST_COMPARED = 20, 5
_NODES = 20_000  # a deal that this cannot decide is left out


class _Outcome(NamedTuple):
    """A counted game. `verdict` is that of its deal, or None if the solver has yet to look."""

    number: int
    seed: int
    is_won: bool
    verdict: str | None


class Improvement:
    """Of one rule set. The store keeps each deal's verdict, so each is solved only once."""

    def __init__(self, store: Store, rules: Rules) -> None:
        self._seat, self._rules = store.seat, rules
        query = f"""SELECT number, seed, result, level, verdict FROM results
            WHERE player = {PLAYER} AND variant = :variant AND rules = :rules
            {LATEST_FIRST} LIMIT {_GAMES_LOOKED_AT}"""
        rows = self._seat.read(query, variant=rules.name, rules=rules.fingerprint)
        self._games = [
            # A deal is given a level only once it is proven winnable.
            _Outcome(number, int(seed), result == WON, Verdict.WINNABLE if level else verdict)
            for number, seed, result, level, verdict in rows
            if str(seed).isdecimal()
        ]

    @property
    def unsolved_seeds(self) -> list[int]:
        return [game.seed for game in self._games if not (game.is_won or game.verdict)]

    def learn(self, verdicts: dict[int, Verdict]) -> None:
        """Take in and store what `solve_seeds` has found."""
        query = "UPDATE results SET verdict = :verdict WHERE number = :number"
        self._games = [
            game._replace(verdict=verdicts.get(game.seed, game.verdict)) for game in self._games
        ]
        if changed := [game for game in self._games if game.seed in verdicts]:
            self._seat.write(
                *((query, {"verdict": game.verdict, "number": game.number}) for game in changed)
            )

    @property
    def sentence(self) -> str:
        """It is empty until two deals are known to have been winnable."""
        wins = [g.is_won for g in self._games if g.is_won or g.verdict == Verdict.WINNABLE]
        count = min(len(wins) // 2, _MOST_COMPARED)
        if count < _FEWEST_COMPARED:
            return _of_the_last(wins) if len(wins) > 1 else ""
        now, before = wins[:count], sum(wins[count : 2 * count])
        earlier = Phrase("Of the {count} before those, you won {won}.", count=count, won=before)
        return sentences(_of_the_last(now), earlier)


def _of_the_last(wins: Sequence[bool]) -> str:
    return Phrase.counted(
        "You won {won} of your last {count} winnable deal.",
        "You won {won} of your last {count} winnable deals.",
        count=len(wins),
        won=sum(wins),
    )


def solve_seeds(
    rules: Rules,
    seeds: Sequence[int],
    report: Callable[[object], None] | None = None,
    cancel: Cancel | None = None,
) -> dict[int, Verdict]:
    """With its first two arguments bound, this is the work of a job."""
    return {seed: solve(rules, rules.deal(seed), _NODES, cancel=cancel).verdict for seed in seeds}
