"""A position as its player sees it, and the motion of a move."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache

from montecarlo_core.common.bits import members
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.display.speech import spoken_spot
from montecarlo_core.display.values import Cards, Counter, Flight, Highlight, Motion, OwnFace, Spot
from montecarlo_core.rules.asking import PolicyError
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import STOCK, WASTE, Cell, Grid
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.session.state import Step

Marks = Mapping[Highlight, Collection[Cell]]


def deals(rules: Rules) -> bool:
    """Whether dealing is ever a move."""
    return bool(rules.variant.passes) or not rules.variant.auto_refill


def legal_moves(rules: Rules, position: Position | View) -> tuple[Move, ...]:
    """There are none where a plugin's policy fails, so that the cards can still be shown."""
    with suppress(PolicyError):
        return rules.moves(position)
    return ()


def left_counter(position: Position) -> Counter:
    return Counter(Phrase.in_context("counter: cards left", "Left"), str(position.left), "left")


def own_faces(rules: Rules) -> tuple[OwnFace, ...]:
    faces = rules.variant.faces.items()
    return tuple(OwnFace(str(card), face.label, face.colour) for card, face in faces)


def cards_of(
    rules: Rules, position: Position | View, marks: Marks | None = None, *, hidden: bool = False
) -> Cards:
    """With `hidden`, as in a pause, every card lies face down."""
    unknown = position.unknown if isinstance(position, View) else rules.face_down(position)
    in_a_move = {cell for move in legal_moves(rules, position) for cell in move.cells}
    can_be_picked = set() if hidden else in_a_move.union(rules.free(position))

    def spot(cell: Cell, size: int, x: float = 0, y: float = 0, caption: str = "") -> Spot:
        card = None if hidden else rules.card_at(position, cell)
        own_marks = tuple(mark for mark, cells in (marks or {}).items() if cell in cells)
        is_free = cell in can_be_picked
        return Spot(
            str(cell),
            x,
            y,
            *_stacking(rules).get(cell, ((), 0)),
            card=card and str(card),
            face_down=bool(size) and not card,
            size=size,
            free=is_free,
            marks=own_marks,
            name=spoken_spot(cell, card and rules.face(card), size, is_free, own_marks),
            caption=caption,
        )

    is_grid = isinstance(rules.grid, Grid)
    places = tuple(
        spot(place.cell, int(bool(card) or place.cell in unknown), place.x, place.y)
        for place, card in zip(rules.layout.places, position.cells, strict=True)
    )
    tables, passes = tables_of(rules), rules.variant.passes
    in_waste = len(position.waste) + unknown.count(WASTE)
    in_stock = position.left - in_waste - sum(place.size for place in places)
    stock = spot(STOCK, in_stock, caption=Phrase("Stock {count}", count=in_stock))
    waste = spot(WASTE, in_waste, caption=Phrase("Waste {count}", count=in_waste))
    this_pass = Phrase("Pass {number} of {passes}", number=position.redeals + 1, passes=passes)
    return Cards(
        places,
        stock if len(tables.deck) > len(places) else None,
        waste if passes else None,
        is_grid=is_grid,
        can_fold=not is_grid and tables.all_touch and not tables.has_functions,
        stock_shows=bool(passes) and not tables.face_down,
        passes=this_pass if passes else "",
        faces=own_faces(rules),
    )


def motion_of(rules: Rules, step: Step, number: int) -> Motion:
    before, move = step.before, step.move
    journeys, after = rules.journeys(before, move), rules.play(before, move)
    landings = {journey.path[-1] for journey in journeys}

    def flight(card: Card, *path: Cell, from_stock: bool = False) -> Flight:
        return Flight(str(card), tuple(map(str, path)), from_stock)

    return Motion(
        number,
        leaving=tuple(map(flight, rules.cards(before, move), move.cells)),
        moving=tuple(
            flight(each.card, *each.path, from_stock=each.from_stock) for each in journeys
        ),
        beneath=tuple(
            flight(card, pile)
            for pile in (STOCK, WASTE)
            if (card := rules.card_at(before if pile in landings else after, pile))
        ),
        backwards=step.backwards,
        turning=tuple(
            flight(card, cell)
            for cell in rules.face_down(before)
            if not step.backwards and (card := rules.card_at(after, cell))
        ),
    )


@lru_cache(maxsize=32)
def _stacking(rules: Rules) -> dict[Cell, tuple[tuple[str, ...], int]]:
    """For each place, all the places over it, and how many layers of cards they make."""
    covers, cells = tables_of(rules).covers, rules.layout.cells
    found: dict[Cell, tuple[tuple[str, ...], int]] = {}
    # A place has more places over it than any of those has, so they come first in this order.
    for cell, mask in sorted(zip(cells, covers, strict=True), key=lambda each: each[1].bit_count()):
        over = [cells[index] for index in members(mask)]
        found[cell] = tuple(map(str, over)), max((found[c][1] + 1 for c in over), default=0)
    return found
