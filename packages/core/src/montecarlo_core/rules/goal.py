"""Find rules under which no deal at all could be won, where that is quick to prove."""

from collections import Counter
from math import gcd

from montecarlo_core.common.bits import members
from montecarlo_core.rules.tables import RuleTables

_MOST_TRIES = 20_000


def why_never_won(tables: RuleTables) -> str | None:
    """The reason that no deal can be won. None does not prove that some deal can."""
    if tables.leftover or tables.finds:
        return _undealt_stock(tables) or _too_many_stay(tables)
    return _undealt_stock(tables) or _lonely_place(tables) or _leftovers(tables)


def _staying(tables: RuleTables) -> int:
    return sum(not tables.can_leave(tables.kinds[card]) for card in tables.deck)


def _too_many_stay(tables: RuleTables) -> str | None:
    if _staying(tables) - tables.layout_goal * tables.stock_size <= tables.leftover:
        return None
    return f"{_staying(tables)} cards can never leave, but its leftover is {tables.leftover}"


def _undealt_stock(tables: RuleTables) -> str | None:
    staying = tables.leftover or _staying(tables)
    is_dealt = tables.passes or any(step.fills and step.cells for step in tables.steps)
    if is_dealt or tables.layout_goal or tables.stock_size <= staying:
        return None
    return (
        f"the stock's {tables.stock_size} cards are never dealt; give it passes, a refill "
        "that fills, more places, or goal='layout'"
    )


def _lonely_place(tables: RuleTables) -> str | None:
    """Find a place whose card is never free together with one that it touches.

    That proves nothing if cards slide, may leave alone or may stay, or with a waste or overlap.
    """
    slides = not all(step.fills for step in tables.steps)
    if tables.passes or tables.alone or tables.overlap or slides:
        return None
    if not all(map(tables.can_leave, tables.kinds.values())):
        return None
    covers = tables.covers
    for place, near in enumerate(tables.neighbours):
        if all(covers[other] >> place & 1 for other in members(near & ~covers[place])):
            cell = tables.cells[place]
            return f"the card at {cell} is never free together with one that it could pair with"
    return None


def _leftovers(tables: RuleTables) -> str | None:
    """Say why the deck cannot be split into moves, even with nothing in the way."""
    if tables.layout_goal and tables.stock_size:
        return None
    moves = [
        *((kind,) for kind in members(tables.alone)),
        *((a, b) for a, mask in enumerate(tables.partners) for b in members(mask) if a <= b),
        *tables.groups,
    ]
    kinds = sorted(filter(tables.can_leave, map(tables.kinds.__getitem__, tables.deck)))
    if len(kinds) % (size := gcd(*map(len, moves))):
        return f"{len(kinds)} cards must leave, but they go {size} at a time"
    if _cannot_split(tuple(kinds), moves):
        return "however the deck is split into moves, some cards are left over"
    return None


def _cannot_split(kinds: tuple[int, ...], moves: list[tuple[int, ...]]) -> bool:
    """Whether it is proven that the cards cannot all be shared out among moves.

    Some move must take the lowest kind that is left, so only those moves are tried at each step.
    A search that takes too long gives False.
    """
    by_lowest: dict[int, list[Counter[int]]] = {}
    for move in moves:
        by_lowest.setdefault(move[0], []).append(Counter(move))
    waiting, seen, tries = [kinds], {kinds}, 0
    while waiting:
        left = waiting.pop()
        if not left or tries > _MOST_TRIES:
            return False
        counts = Counter(left)
        for taken in by_lowest.get(left[0], ()):
            tries += 1
            if all(counts[kind] >= n for kind, n in taken.items()):
                rest = tuple((counts - taken).elements())
                if rest not in seen:
                    seen.add(rest)
                    waiting.append(rest)
    return True
