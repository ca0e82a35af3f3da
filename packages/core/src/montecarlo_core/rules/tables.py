"""Policies, run once and checked, as plain data that any engine can use."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Grid

MAX_CARDS = 208
MAX_STEPS = 256


class Step(NamedTuple):
    fills: bool
    cells: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Tables:
    """Cells are indexes in reading order, and sets of cells or kinds are bit masks.

    Cards that pair alike share a *kind*, numbered from 1; kind 0 is a gap.
    """

    grid: Grid
    deck: tuple[Card, ...]
    neighbours: tuple[int, ...]
    kinds: dict[Card, int]
    partners: tuple[int, ...]
    alone: int
    steps: tuple[Step, ...]
    auto_refill: bool

    def can_leave(self, kind: int) -> bool:
        return bool(self.partners[kind] or self.alone >> kind & 1)

    def match(self, first: Card, second: Card) -> bool:
        return bool(self.partners[self.kinds[first]] >> self.kinds[second] & 1)

    def leaves_alone(self, card: Card) -> bool:
        return bool(self.alone >> self.kinds[card] & 1)


def members(mask: int) -> Iterator[int]:
    """The numbers in a bit mask, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))
