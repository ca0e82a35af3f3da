"""The seeds of a run, from a range, a list, an array or an endless iterator."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from itertools import islice
from typing import Any, TypeGuard

from montecarlo_core.common.arguments import wrong_type
from montecarlo_core.common.errors import InputError
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.shuffle import MAX_SEED, check_seed

Start = int | Position  # where a game begins: a seed's deal, or a position


class Seeds:
    """A queue of deals. A collection is checked at once, and an iterator as it is read."""

    def __init__(self, given: Iterable[Start], *, allow_positions: bool) -> None:
        if isinstance(given, str | bytes) or not isinstance(given, Iterable):
            raise wrong_type("seeds", "an iterable such as range(1, 101) or [42]", given)
        check: Callable[[Any], Start] = checked_start if allow_positions else check_seed
        self.taken = 0
        self._start = 0  # the index in `_ready` of the next deal
        self._later: Iterator[Start] = iter(())
        self._ready: Sequence[Start] = []
        if isinstance(given, range):
            self._ready = _checked_range(given)
        elif isinstance(given, Sized):
            self._ready = list(map(check, given))
        else:
            self._later = map(check, given)
        if not self.peek(1):
            raise InputError("a run needs at least one seed")

    def peek(self, count: int) -> Sequence[Start]:
        """The next deals, or fewer than `count` where they end."""
        ahead = self._ready[self._start : self._start + count]
        if len(ahead) < count and (more := list(islice(self._later, count - len(ahead)))):
            self._ready, self._start = [*ahead, *more], 0
            return self._ready
        return ahead

    def take(self, count: int) -> Sequence[Start]:
        deals = self.peek(count)
        self._start += len(deals)
        self.taken += len(deals)
        return deals


def checked_start(deal: Start) -> Start:
    return deal if isinstance(deal, Position) else check_seed(deal)


def are_seeds(deals: Sequence[Start]) -> TypeGuard[Sequence[int]]:
    return isinstance(deals, range) or not any(isinstance(deal, Position) for deal in deals)


def _checked_range(seeds: range) -> range:
    for end in (*seeds[:1], *seeds[-1:]):
        if end > MAX_SEED:
            raise InputError(f"the run would pass the last seed, {MAX_SEED}")
        check_seed(end)
    return seeds
