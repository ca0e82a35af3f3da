"""A position as its player sees it, and the motion of a move."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from montecarlo_core.common.bits import members
from montecarlo_core.display.values import Cards, Flight, Highlight, Motion, OwnFace, Spot
from montecarlo_core.games.wording import counted
from montecarlo_core.notation.naming import move_name, spoken_name
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import STOCK, WASTE, Cell, Grid
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.session.state import Step

Marks = Mapping[Highlight, Collection[Cell]]

_SPOKEN_MARKS = {
    Highlight.PICKED: "picked",
    Highlight.HINTED: "suggested",
    Highlight.BLAMED: "stuck",
}


def cards_of(
    rules: Rules, position: Position | View, marks: Marks | None = None, *, hidden: bool = False
) -> Cards:
    """With `hidden`, as in a pause, every card lies face down."""
    unknown = position.unknown if isinstance(position, View) else ()
    in_a_move = {cell for move in rules.moves(position) for cell in move.cells}
    can_be_picked = set() if hidden else in_a_move.union(rules.free(position))

    def spot(cell: Cell, size: int, where: str, x: float = 0, y: float = 0) -> Spot:
        card = None if hidden else rules.card_at(position, cell)
        own_marks = tuple(mark for mark, cells in (marks or {}).items() if cell in cells)
        is_pile = cell in (STOCK, WASTE)
        if card:
            words = [spoken_name(card), where, *["covered"] * (cell not in can_be_picked)]
        else:
            words = [where] if is_pile else ["face-down card" if size else "empty", where]
        return Spot(
            str(cell),
            x,
            y,
            *_stacking(rules).get(cell, ((), 0)),
            card=card and str(card),
            face_down=bool(size) and not card,
            size=size,
            free=cell in can_be_picked,
            marks=own_marks,
            name=", ".join([*words, *map(_SPOKEN_MARKS.__getitem__, own_marks)]),
            caption=f"{str(cell).capitalize()} {size}" if is_pile else "",
        )

    is_grid = isinstance(rules.grid, Grid)
    places = tuple(
        spot(
            place.cell,
            int(bool(card) or place.cell in unknown),
            f"row {place.cell.row + 1}, column {place.cell.col + 1}",
            place.x,
            place.y,
        )
        for place, card in zip(rules.layout.places, position.cells, strict=True)
    )
    tables, passes = tables_of(rules), rules.variant.passes
    in_waste = len(position.waste) + unknown.count(WASTE)
    in_stock = position.left - in_waste - sum(place.size for place in places)
    has_stock = len(tables.deck) > len(places)
    return Cards(
        places,
        spot(STOCK, in_stock, f"stock of {counted(in_stock, 'card')}") if has_stock else None,
        spot(WASTE, in_waste, f"waste of {counted(in_waste, 'card')}") if passes else None,
        is_grid=is_grid,
        can_fold=not is_grid and tables.all_touch,
        stock_shows=bool(passes) and not tables.face_down,
        passes=f"Pass {position.redeals + 1} of {passes}" if passes else "",
        faces=tuple(
            OwnFace(str(card), face.label, face.colour)
            for card, face in rules.variant.faces.items()
        ),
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


def spoken_step(rules: Rules, step: Step) -> str:
    """What a screen reader says of a move: the cards that left, and those that came into sight."""
    before, move = step.before, step.move
    leaving = " and ".join(map(spoken_name, rules.cards(before, move)))
    if step.backwards:
        return f"Took back {leaving or move_name(rules, before, move)}."
    after, journeys = rules.play(before, move), rules.journeys(before, move)
    sentences = [f"Removed {leaving}."] if leaving else []
    if dealt := [spoken_name(each.card) for each in journeys if each.from_stock]:
        sentences.append(f"Dealt {', '.join(dealt)}.")
    if turned := [spoken_name(each.card) for each in journeys if each.path == (STOCK, WASTE)]:
        sentences.append(f"Turned {', '.join(turned)}.")
    if after.redeals > before.redeals:
        sentences.append("Turned the waste back over.")
    for pile in (STOCK, WASTE):
        has_changed = pile in move.cells or (move.is_deal and pile == STOCK)
        if has_changed and (card := rules.card_at(after, pile)):
            sentences.append(f"The {pile} shows {spoken_name(card)}.")
    return " ".join([*sentences, f"{counted(after.left, 'card')} left."])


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
