"""Counts and confidence intervals, in memory that does not grow with the run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import sqrt

from montecarlo_core.batch.plan import GameColumns
from montecarlo_core.common.listing import Listed, Listing
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.nodes import DEAD, STOPPED, WON
from montecarlo_core.strategies.player import Playthrough
from montecarlo_core.strategies.strategy import Strategy

_Z = 1.959963984540054  # 95%, two-sided


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a proportion."""
    centre = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = (centre - spread) / (trials + _Z**2), (centre + spread) / (trials + _Z**2)
    return 0.0 if successes == 0 else low, 1.0 if successes == trials else high


@dataclass(frozen=True)
class Score(Listed):
    """How one strategy did. `left` counts the decided games by the cards that they left."""

    strategy: str
    won: int
    lost: int
    unknown: int
    left: Mapping[int, int]

    @property
    def games(self) -> int:
        return self.won + self.lost + self.unknown

    @property
    def win_rate(self) -> float:
        """Wins among the decided games, so that an unknown is never taken for a loss."""
        return self.won / max(self.won + self.lost, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval, from all unknown games lost to all of them won."""
        return wilson(self.won, self.games)[0], wilson(self.won + self.unknown, self.games)[1]

    def _listings(self) -> list[Listing]:
        return [_list_scores([self])]


@dataclass(frozen=True)
class Comparison(Listed):
    """Two strategies on the `games` deals that were decided for both."""

    first: str
    second: str
    games: int
    only_first: int
    only_second: int

    @property
    def difference(self) -> float:
        """The first's win rate less the second's."""
        return (self.only_first - self.only_second) / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the difference: Wald's for pairs, with half a game in each cell."""
        games, gap = self.games + 2, self.only_first - self.only_second
        spread = _Z * sqrt(self.only_first + self.only_second + 1 - gap**2 / games)
        return max((gap - spread) / games, -1.0), min((gap + spread) / games, 1.0)

    def _listings(self) -> list[Listing]:
        return [_list_comparisons([self])]


@dataclass(frozen=True)
class Summary(Listed):
    """A score for each strategy, and a comparison for each two.

    A run of one deal also has each strategy's game, with its moves, in `playthroughs`. `rules`
    are those that were played: a resumed file may keep a run to older rules of the same name.
    """

    scores: tuple[Score, ...]
    comparisons: tuple[Comparison, ...]
    playthroughs: tuple[Playthrough, ...] = field(default=(), compare=False, repr=False)
    rules: Rules | None = field(default=None, compare=False, repr=False)

    def _listings(self) -> list[Listing]:
        pairs = [_list_comparisons(self.comparisons)] if self.comparisons else []
        return [_list_scores(self.scores), *pairs]


def _list_scores(scores: Sequence[Score]) -> Listing:
    rows = [
        [
            score.strategy,
            *(f"{count:,}" for count in (score.won, score.lost, score.unknown)),
            f"{score.win_rate:.2%}" if score.won + score.lost else "-",
            "{:.2%} to {:.2%}".format(*score.interval) if score.games else "-",
        ]
        for score in scores
    ]
    return Listing(["Strategy", ">Won", ">Lost", ">Unknown", ">Win rate", ">95% interval"], rows)


def _list_comparisons(pairs: Sequence[Comparison]) -> Listing:
    rows = [
        [
            pair.first,
            pair.second,
            *(f"{count:,}" for count in (pair.only_first, pair.only_second)),
            f"{pair.difference:+.2%}",
            "{:+.2%} to {:+.2%}".format(*pair.interval),
        ]
        for pair in pairs
    ]
    headings = ["A", "B", ">Only A won", ">Only B won", ">A - B", ">95% interval"]
    return Listing(headings, rows, "Paired, on the same deals")


class Tally:
    def __init__(self, strategies: Sequence[Strategy]) -> None:
        self._names = [strategy.name for strategy in strategies]
        self._playthroughs: list[Playthrough] = []
        self._endings: list[Counter[tuple[int, int]]] = [Counter() for _ in strategies]
        self._pairs: dict[tuple[int, int], Counter[tuple[int, int]]] = {
            pair: Counter() for pair in combinations(range(len(strategies)), 2)
        }

    def add_playthroughs(self, columns: Sequence[GameColumns]) -> None:
        self._playthroughs += [game for each in columns for game in each.playthroughs]

    def add(self, columns: Sequence[GameColumns]) -> None:
        self.add_playthroughs(columns)
        for endings, results in zip(self._endings, columns, strict=True):
            endings.update(zip(results.outcomes, results.left, strict=True))
        for (first, second), outcomes in self._pairs.items():
            outcomes.update(zip(columns[first].outcomes, columns[second].outcomes, strict=True))

    def summary(self, rules: Rules) -> Summary:
        comparisons = [
            Comparison(
                self._names[first],
                self._names[second],
                games=sum(count for pair, count in outcomes.items() if STOPPED not in pair),
                only_first=outcomes[WON, DEAD],
                only_second=outcomes[DEAD, WON],
            )
            for (first, second), outcomes in self._pairs.items()
        ]
        scores = tuple(map(_score, self._names, self._endings))
        return Summary(scores, tuple(comparisons), tuple(self._playthroughs), rules)


def _score(name: str, endings: Counter[tuple[int, int]]) -> Score:
    outcomes: Counter[int] = Counter()
    left: Counter[int] = Counter()
    for (outcome, cards), count in endings.items():
        outcomes[outcome] += count
        if outcome != STOPPED:
            left[cards] += count
    return Score(name, outcomes[WON], outcomes[DEAD], outcomes[STOPPED], dict(sorted(left.items())))
