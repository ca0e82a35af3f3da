"""Where each card is while a move plays out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from textual.geometry import Offset

from montecarlo_core.display import Flight, Motion
from montecarlo_textual_ui.drawing.arrangement import Arrangement

MOVE_SECONDS = 0.26

# The parts of a move overlap. Each has a start and an end, as fractions of the move's time.
_LIFT, _SLIDE, _ARRIVE, _FLIP = (0.0, 0.35), (0.2, 0.9), (0.45, 1.0), (0.2, 1.0)


class MovingCard(NamedTuple):
    """A card, or with None a card's back, drawn at `corner` as it would look at `place`.

    One that is `clipped` is going round the grid's edge, and shows only within it. One that is
    turning over shows only a share of its `width`.
    """

    card: str | None
    place: str
    corner: Offset
    lifted: bool = False
    clipped: bool = False
    width: float = 1.0


def moving_cards(
    motion: Motion, arrangement: Arrangement, progress: float, face_down: Iterable[str]
) -> Iterator[MovingCard]:
    """The cards when `progress` of the move is done, from the lowest card to the highest."""
    time = 1 - progress if motion.backwards else progress
    for flight in motion.beneath:
        if (pile := flight.path[0]) in arrangement.piles:
            yield MovingCard(flight.card, pile, arrangement.corner(pile))
    depth = arrangement.spread.folding.stacking.depth
    turning = {flight.path[0]: flight for flight in motion.turning}
    staying = (each for each in motion.moving if each.path[-1] not in turning)
    backs = (Flight(None, (place,)) for place in face_down)
    lying = *backs, *staying, *turning.values()
    for flight in sorted(lying, key=lambda each: -depth(each.path[-1])):
        if (place := flight.path[-1]) in turning:
            side = 2 * _eased(time, _FLIP) - 1
            card = flight.card if side > 0 else None
            yield MovingCard(card, place, arrangement.corner(place), width=abs(side))
        elif not flight.from_stock:
            yield from _sliding(arrangement, flight, _eased(time, _SLIDE))
    if (arrival := _eased(time, _ARRIVE)) > 0:
        for flight in motion.moving:
            if flight.from_stock:
                place, stock = flight.path[-1], arrangement.deal or arrangement.readout
                corner = _between(stock.offset, arrangement.corner(place), arrival)
                yield MovingCard(flight.card, place, corner)
    if (lift := _eased(time, _LIFT)) < 1:
        rise = Offset(0, round(lift * arrangement.card.height * 0.6))
        for flight in motion.leaving:
            place = flight.path[0]
            yield MovingCard(flight.card, place, arrangement.corner(place) - rise, lifted=True)


def _eased(time: float, span: tuple[float, float]) -> float:
    share = min(max((time - span[0]) / (span[1] - span[0]), 0.0), 1.0)
    return share * share * (3 - 2 * share)


def _between(start: Offset, end: Offset, share: float) -> Offset:
    return start + Offset(round((end.x - start.x) * share), round((end.y - start.y) * share))


def _sliding(arrangement: Arrangement, flight: Flight, progress: float) -> Iterator[MovingCard]:
    card, path, (width, height) = flight.card, flight.path, arrangement.card
    step, share = divmod(progress * (len(path) - 1), 1)
    here, there = path[int(step)], path[min(int(step) + 1, len(path) - 1)]
    start, end = arrangement.corner(here), arrangement.corner(there)
    across, down = end - start
    spans_grid = arrangement.shape.is_grid and abs(across) == arrangement.board.width - width
    if spans_grid and abs(down) == height and abs(across) > width + 1:
        # From the end of one row to the next, it leaves by one edge as it enters by the other.
        beyond = Offset((width + 1) * (-1 if across > 0 else 1), 0)
        yield MovingCard(card, there, _between(start, start + beyond, share), clipped=True)
        yield MovingCard(card, there, _between(end - beyond, end, share), clipped=True)
    else:
        yield MovingCard(card, there, _between(start, end, share))
