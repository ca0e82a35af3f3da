"""How far a run has come with one set of rules."""

from collections.abc import Sequence

from montecarlo_core.batch.plan import Block, GameColumns, Plan
from montecarlo_core.batch.seeds import Seeds, Start
from montecarlo_core.batch.summary import Tally

_SEEDS_PER_COUNT = 10_000
_MOST_SEEDS_TO_REPLAY = 100

Row = tuple[int, int, int]  # the outcome, the cards left and the number of moves


class RunState:
    """`seeds` are still to be played, and `tally` counts the others.

    `labels` are the strategies' names in a result file, and `first_kept` the first games
    that the file already had.
    """

    def __init__(self, plan: Plan, seeds: Seeds) -> None:
        self.plan, self.seeds, self.tally = plan, seeds, Tally(plan.strategies)
        self.labels = [plan.label(strategy) for strategy in plan.strategies]
        self.first_kept: Block | None = None
        self._kept_seeds: list[Start] = []
        self._kept_rows: list[Row] = []

    def next_row(self) -> tuple[Start, str] | None:
        """The seed and the label of the game that comes next, if one does."""
        ahead = self.seeds.peek(1)
        return (ahead[0], self.labels[len(self._kept_rows) % len(self.labels)]) if ahead else None

    def is_between_seeds(self) -> bool:
        return not len(self._kept_rows) % len(self.labels)

    def keep(self, row: Row) -> None:
        """Take the next game's result from a file."""
        self._kept_rows.append(row)
        if self.is_between_seeds():
            self._kept_seeds += self.seeds.take(1)
            if len(self._kept_seeds) == _SEEDS_PER_COUNT:
                self.count_kept()

    def count_kept(self) -> None:
        """Add the kept seeds to the tally, and forget the rows of one that is not whole."""
        if seeds := self._kept_seeds:
            self.tally.add(self._columns(seeds))
            first = seeds[:_MOST_SEEDS_TO_REPLAY]
            self.first_kept = self.first_kept or (first, self._columns(first))
        self._kept_seeds, self._kept_rows = [], []

    def _columns(self, seeds: Sequence[Start]) -> list[GameColumns]:
        width, rows = len(self.labels), self._kept_rows[: len(seeds) * len(self.labels)]
        return [GameColumns(*zip(*rows[index::width], strict=True)) for index in range(width)]
