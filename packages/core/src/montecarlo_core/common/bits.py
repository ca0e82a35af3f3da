"""Sets of small numbers as bit masks."""

from collections.abc import Iterable, Iterator, Sequence


def members(mask: int) -> Iterator[int]:
    """The numbers in a bit mask, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def transitive_closure(links: Sequence[int]) -> list[int]:
    """For each item, all that a chain of links leads to. It reaches itself only by a circle.

    >>> [list(members(mask)) for mask in transitive_closure([0b010, 0b100, 0])]
    [[1, 2], [2], []]
    """
    reach = list(links)
    for via in range(len(reach)):
        reach = [mask | reach[via] if mask >> via & 1 else mask for mask in reach]
    return reach
