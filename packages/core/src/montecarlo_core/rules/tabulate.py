"""Run each policy once, check its answers, and keep them as tables."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import combinations, islice
from math import comb
from typing import TypeVar

from montecarlo_core.common.arguments import as_int, described
from montecarlo_core.common.errors import InvalidRules
from montecarlo_core.common.faults import describe_fault
from montecarlo_core.common.text import describe_error, quoted
from montecarlo_core.rules.answers import read_finds, read_joins, read_order
from montecarlo_core.rules.asking import PolicyFunction
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.covers import checked_layout, covers_of, earlier_in_pile
from montecarlo_core.rules.faces import checked_faces
from montecarlo_core.rules.goal import why_never_won
from montecarlo_core.rules.grid import Cell, Grid
from montecarlo_core.rules.kinds import most_group_moves, sort_into_kinds
from montecarlo_core.rules.layout import MAX_PLACES, Layout, layout_of
from montecarlo_core.rules.plugin_code import place_of, pointer_to_guide
from montecarlo_core.rules.policies import (
    Adjacency,
    Cards,
    Fill,
    Pairing,
    Rearrange,
    Refill,
    Slide,
    Variant,
    main_function,
)
from montecarlo_core.rules.tables import MAX_CARDS, RefillStep, RuleTables

MAX_STEPS = 256
MAX_PASSES = 20
MAX_TURN = 8

T = TypeVar("T")


def tabulate(
    variant: Variant, adjacency: Adjacency, pairing: Pairing, refill: Refill, layout: Layout | None
) -> RuleTables:
    """The tables of a variant, which is played on `layout`, or without one on its grid."""
    with _blaming("variant", variant.name):
        if not isinstance(variant.grid, Grid):
            raise InvalidRules(
                f"its grid must be a Grid, not {quoted(variant.grid)}; a layout goes by its "
                "name, as in layout='pyramid'"
            )
        if variant.layout is not None and layout is None:
            raise InvalidRules(f"it needs its layout, {quoted(variant.layout)}")
    grid = layout or variant.grid  # what the policies are asked about
    with _blaming("layout", str(grid)):
        places = checked_layout(layout) if layout else layout_of(variant.grid)
        covers = covers_of(places)
    with _blaming("variant", variant.name):
        deck = _checked_deck(variant, grid)
        passes = _checked_passes(variant, len(covers), len(deck))
        layout_goal = _is_second("goal", variant.goal, "all", "layout")
        face_down, turn = _checked_stock(variant, passes)
        overlap = _checked_overlap(variant, covers)
        hides_covered = _checked_covered(variant, covers, overlap)
        leftover = _number(
            "leftover", variant.leftover, 0, len(covers if layout_goal else deck) - 1
        )
        faces = checked_faces(variant.faces, deck)
    with _blaming("adjacency", adjacency.name, adjacency.touches):
        neighbours = _neighbours(adjacency, grid)
        joins = _optional(f"adjacency '{adjacency.name}'", "joins", adjacency.joins, read_joins)
    with _blaming("pairing", pairing.name, main_function(pairing)):
        finds = _optional(f"pairing '{pairing.name}'", "finds", pairing.finds, read_finds)
        found = sort_into_kinds(pairing, deck)
        free = _most_free(covers) + 2 * bool(passes)
        most_moves = most_group_moves(found, deck, free) + comb(free, 2) + free + 1
        most_moves += overlap * sum(map(bool, covers))  # a covered card has one cover to pair with
    with _blaming("refill", refill.name, refill.steps):
        steps, orders = _steps(refill, grid)
        if passes and len(steps) > len(orders):
            raise InvalidRules(
                "a game with a waste deals onto that, so its refill can only Rearrange; give it "
                "refill='none'"
            )
        if any(covers) and sum(not step.fills for step in steps) > len(orders):
            raise InvalidRules(
                "cards that cover one another cannot slide; use refill='none' or 'in-place'"
            )
        coverable = [places.cells[i] for at in orders for i in steps[at].cells if covers[i]]
        if hides_covered and coverable:
            raise InvalidRules(
                f"the card at {coverable[0]} may lie face down, so no Rearrange may look at it"
            )
    tables = RuleTables(
        grid=places if layout else variant.grid,
        layout=places,
        deck=deck,
        neighbours=neighbours,
        covers=covers,
        avoid_rank_of=earlier_in_pile(covers) if places.distinct_ranks else (),
        **found._asdict(),
        most_moves=most_moves,
        steps=steps,
        auto_refill=bool(variant.auto_refill),
        passes=passes,
        layout_goal=layout_goal,
        face_down=face_down,
        turn=turn,
        overlap=overlap,
        leftover=leftover,
        hides_covered=hides_covered,
        faces=faces,
        joins=joins,
        finds=finds,
        orders=orders,
    )
    # A grid of pairs is accepted even if it cannot be won, because 1.0 accepted such plugins.
    is_grid_of_pairs = not (layout or passes or tables.groups or tables.layout_goal or leftover)
    with _blaming("variant", variant.name):
        if not is_grid_of_pairs and (why := why_never_won(tables)):
            raise InvalidRules(f"its goal cannot be met: {why}")
    return tables


@contextmanager
def _blaming(what: str, name: str, function: object = None) -> Iterator[None]:
    """Turn any error into InvalidRules that names the part whose code or data caused it."""
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = describe_fault(error)
        if cause == describe_error(error):  # a wrong answer leaves no line in the traceback
            cause += place_of(function)
        raise InvalidRules(
            f"{what} {quoted(name, 120)}: {cause}{pointer_to_guide(error)}"
        ) from error


def _named(grid: Grid | Layout) -> str:
    return f"{grid} {'grid' if isinstance(grid, Grid) else 'layout'}"


def _number(field: str, given: object, least: int, most: int) -> int:
    if (number := as_int(given)) is None or not least <= number <= most:
        wanted = f"a whole number from {least} to {most}"
        raise InvalidRules(f"its {field} must be {wanted}, not {described(given)}")
    return number


def _is_second(field: str, given: object, first: str, second: str) -> bool:
    """Which of its two words a field holds."""
    if given not in (first, second):
        raise InvalidRules(f"its {field} must be '{first}' or '{second}', not {quoted(given)}")
    return given == second


def _checked_deck(variant: Variant, grid: Grid | Layout) -> tuple[Card, ...]:
    if not isinstance(variant.deck, Iterable):
        raise InvalidRules(
            "its deck must be a list of cards, such as STANDARD_DECK * 2, "
            f"not {described(variant.deck)}"
        )
    deck = tuple(islice(variant.deck, MAX_CARDS + 1))
    if len(deck) > MAX_CARDS:
        raise InvalidRules(f"its deck has more than the limit of {MAX_CARDS} cards")
    for card in deck:
        if not isinstance(card, Card):
            raise InvalidRules(f"its deck holds {quoted(card)}, which is not a Card")
    if len(deck) < (cells := len(grid.cells)):
        raise InvalidRules(
            f"it has fewer cards ({len(deck)}) than its {_named(grid)} has cells ({cells})"
        )
    return deck


def _checked_passes(variant: Variant, places: int, cards: int) -> int:
    passes = _number("passes", variant.passes, 0, MAX_PASSES)
    if passes and cards == places:
        raise InvalidRules("it has passes through the stock, but its layout takes every card")
    if passes and places > MAX_PLACES - 2:
        raise InvalidRules(f"with a waste, the limit is {MAX_PLACES - 2} places")
    if passes and not variant.auto_refill:
        raise InvalidRules("with a waste, `deal` turns the stock, so auto_refill must stay True")
    return passes


def _checked_stock(variant: Variant, passes: int) -> tuple[bool, int]:
    """Whether the stock is face down, and how many of its cards are turned at a time."""
    face_down = _is_second("stock", variant.stock, "face-up", "face-down")
    turn = _number("turn", variant.turn, 1, MAX_TURN)
    if not passes and (face_down or turn > 1):
        rule = "a face-down stock" if face_down else f"turning {turn} cards"
        raise InvalidRules(f"{rule} is for a game with a waste, and this one has no passes")
    return face_down, turn


def _checked_overlap(variant: Variant, covers: tuple[int, ...]) -> bool:
    given: object = variant.overlap
    if given not in (True, False, "yes", "no"):  # an author may spell it as a mix does
        raise InvalidRules(f"its overlap must be True or False, not {described(given)}")
    overlap = given in (True, "yes")
    if overlap and not any(covers):
        raise InvalidRules("overlap is for cards that cover one another, and here none does")
    return overlap


def _checked_covered(variant: Variant, covers: tuple[int, ...], overlap: bool) -> bool:
    """Whether covered cards are face down."""
    hides = _is_second("covered cards", variant.covered, "face-up", "face-down")
    if hides and not any(covers):
        raise InvalidRules("only covered cards can be face down, and here no card covers another")
    if hides and overlap:
        raise InvalidRules("with overlap a covered card can pair, so it cannot be face down")
    return hides


def _function(policy: str, field: str, given: object, read: Callable[..., T]) -> PolicyFunction[T]:
    if not callable(given):
        raise InvalidRules(f"`{field}` must be a function, not {described(given)}")
    return PolicyFunction(policy, given, read)


def _optional(
    policy: str, field: str, given: object, read: Callable[..., T]
) -> PolicyFunction[T] | None:
    return None if given is None else _function(policy, field, given, read)


def _most_free(covers: tuple[int, ...]) -> int:
    """An upper bound on how many cards can be free at once.

    The places are split into piles in which each lies under the next. A pile has one free card.
    """
    piles: list[int] = []  # for each pile so far, its deepest place
    for place in sorted(range(len(covers)), key=lambda place: covers[place].bit_count()):
        if over := [lowest for lowest in piles if covers[place] >> lowest & 1]:
            piles.remove(over[0])
        piles.append(place)
    return len(piles)


def _neighbours(adjacency: Adjacency, grid: Grid | Layout) -> tuple[int, ...]:
    masks = [0] * len(grid.cells)
    for (i, a), (j, b) in combinations(enumerate(grid.cells), 2):
        forward = bool(adjacency.touches(grid, a, b))
        if forward != bool(adjacency.touches(grid, b, a)):
            a, b = (a, b) if forward else (b, a)
            raise InvalidRules(f"it is one-sided: {a} touches {b}, but {b} does not touch {a}")
        masks[i] |= forward << j
        masks[j] |= forward << i
    return tuple(masks)


def _steps(
    refill: Refill, grid: Grid | Layout
) -> tuple[tuple[RefillStep, ...], dict[int, PolicyFunction[Cards]]]:
    steps: list[RefillStep] = []
    orders = {}
    for step in islice(refill.steps(grid), MAX_STEPS + 1):
        if not isinstance(step, Slide | Rearrange | Fill):
            raise InvalidRules(f"a step must be a Slide, a Rearrange or a Fill, not {quoted(step)}")
        if isinstance(step, Rearrange):
            if any(earlier.fills for earlier in steps):
                raise InvalidRules(
                    "a Rearrange must come before any Fill, which deals unseen cards"
                )
            policy = f"refill '{refill.name}'"
            orders[len(steps)] = _function(policy, "order", step.order, read_order)
        indexes = [_index(grid, cell) for cell in islice(step.cells, len(grid.cells) + 1)]
        if len(set(indexes)) < len(indexes):
            twice = grid.cells[Counter(indexes).most_common(1)[0][0]]
            raise InvalidRules(f"a step names cell {twice} twice")
        steps.append(RefillStep(isinstance(step, Fill), tuple(indexes)))
    if len(steps) > MAX_STEPS:
        raise InvalidRules(f"it has more than the limit of {MAX_STEPS} steps")
    return tuple(steps), orders


def _index(grid: Grid | Layout, cell: object) -> int:
    if not isinstance(cell, Cell) or not all(isinstance(part, int) for part in cell):
        raise InvalidRules(f"a step holds {quoted(repr(cell))}, which is not a Cell")
    if cell not in grid:
        raise InvalidRules(f"the cell at row {cell.row}, col {cell.col} is off the {_named(grid)}")
    return grid.index(cell)
