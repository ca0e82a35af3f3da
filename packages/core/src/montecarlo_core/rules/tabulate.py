"""Run each policy once, check its answers, and keep them as tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, islice

from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.errors import InvalidRules
from montecarlo_core.rules.grid import Cell, Grid
from montecarlo_core.rules.policies import Adjacency, Fill, Pairing, Refill, Slide, Variant
from montecarlo_core.rules.tables import MAX_CARDS, MAX_STEPS, Step, Tables, mask_of, members
from montecarlo_core.rules.text import describe_error, quoted


def tabulate(variant: Variant, adjacency: Adjacency, pairing: Pairing, refill: Refill) -> Tables:
    with _blaming("variant", variant.name):
        deck = _checked_deck(variant)
    with _blaming("adjacency", adjacency.name):
        neighbours = _neighbours(adjacency, variant.grid)
    with _blaming("pairing", pairing.name):
        kinds, partners, alone = _kinds(pairing, deck)
    with _blaming("refill", refill.name):
        steps = _steps(refill, variant.grid)
    auto_refill = bool(variant.auto_refill)
    return Tables(variant.grid, deck, neighbours, kinds, partners, alone, steps, auto_refill)


@contextmanager
def _blaming(what: str, name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise InvalidRules(f"{what} {quoted(name, 120)}: {describe_error(error)}") from error


def _checked_deck(variant: Variant) -> tuple[Card, ...]:
    if not isinstance(variant.grid, Grid):
        raise InvalidRules(f"its grid must be a Grid, not {quoted(variant.grid)}")
    deck = tuple(islice(variant.deck, MAX_CARDS + 1))
    if len(deck) > MAX_CARDS:
        raise InvalidRules(f"its deck has more than the limit of {MAX_CARDS} cards")
    for card in deck:
        if not isinstance(card, Card):
            raise InvalidRules(f"its deck holds {quoted(card)}, which is not a Card")
    if len(deck) < (cells := len(variant.grid.cells)):
        raise InvalidRules(
            f"it has fewer cards ({len(deck)}) than its {variant.grid} grid has cells ({cells})"
        )
    return deck


def _neighbours(adjacency: Adjacency, grid: Grid) -> tuple[int, ...]:
    masks = [0] * len(grid.cells)
    for (i, a), (j, b) in combinations(enumerate(grid.cells), 2):
        forward = bool(adjacency.touches(grid, a, b))
        if forward != bool(adjacency.touches(grid, b, a)):
            a, b = (a, b) if forward else (b, a)
            raise InvalidRules(f"it is one-sided: {a} touches {b}, but {b} does not touch {a}")
        masks[i] |= forward << j
        masks[j] |= forward << i
    return tuple(masks)


def _kinds(pairing: Pairing, deck: Sequence[Card]) -> tuple[dict[Card, int], tuple[int, ...], int]:
    copies = Counter(deck)
    cards = sorted(copies)
    matches = [mask_of(j for j, b in enumerate(cards) if pairing.matches(a, b)) for a in cards]
    behaviours: dict[tuple[int, bool], int] = {}
    kinds = {}
    for i, card in enumerate(cards):
        for j in members(matches[i]):
            if not matches[j] >> i & 1:
                raise InvalidRules(
                    f"it is one-sided: {card} matches {cards[j]}, "
                    f"but {cards[j]} does not match {card}"
                )
        if matches[i] == 1 << i and copies[card] == 1:
            matches[i] = 0  # it matches only itself, and has no twin
        behaviour = matches[i], bool(pairing.alone(card))
        kinds[card] = behaviours.setdefault(behaviour, len(behaviours) + 1)

    partners = (0, *(mask_of(kinds[cards[j]] for j in members(row)) for row, _ in behaviours))
    alone = mask_of(kind for (_, is_alone), kind in behaviours.items() if is_alone)
    if not alone and not any(partners):
        raise InvalidRules("no card of this deck could ever leave")
    return kinds, partners, alone


def _steps(refill: Refill, grid: Grid) -> tuple[Step, ...]:
    steps = []
    for step in islice(refill.steps(grid), MAX_STEPS + 1):
        if not isinstance(step, Slide | Fill):
            raise InvalidRules(f"a step must be a Slide or a Fill, not {quoted(step)}")
        indexes = [_index(grid, cell) for cell in islice(step.cells, len(grid.cells) + 1)]
        if len(set(indexes)) < len(indexes):
            twice = grid.cells[Counter(indexes).most_common(1)[0][0]]
            raise InvalidRules(f"a step names cell {twice} twice")
        steps.append(Step(isinstance(step, Fill), tuple(indexes)))
    if len(steps) > MAX_STEPS:
        raise InvalidRules(f"it has more than the limit of {MAX_STEPS} steps")
    return tuple(steps)


def _index(grid: Grid, cell: object) -> int:
    if not isinstance(cell, Cell) or not all(isinstance(part, int) for part in cell):
        raise InvalidRules(f"a step holds {quoted(repr(cell))}, which is not a Cell")
    if cell not in grid:
        raise InvalidRules(f"the cell at row {cell.row}, col {cell.col} is off the {grid} grid")
    return grid.index(cell)
