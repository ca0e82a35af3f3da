"""Where each card is while a move plays out."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Offset

from montecarlo_core import STOCK, WASTE, Card, Cell, Journey, Move, Position, Rules
from montecarlo_textual_ui.drawing.arrangement import Arrangement

MOVE_SECONDS = 0.26

# The parts of a move overlap, as fractions of its time.
_LIFT, _SLIDE, _ARRIVE = (0.0, 0.35), (0.2, 0.9), (0.45, 1.0)


class MovingCard(NamedTuple):
    """A card on its way, drawn as it looks in `cell`.

    One that is `clipped` is going round the grid's edge, and shows only within it.
    """

    card: Card
    cell: Cell
    corner: Offset
    lifted: bool = False
    clipped: bool = False


class Motion(NamedTuple):
    """A move, or with `backwards` its undoing. `beneath` is what shows on the stock and the waste
    while cards come and go above it.
    """

    leaving: tuple[tuple[Cell, Card], ...]
    journeys: tuple[Journey, ...]
    beneath: tuple[tuple[Cell, Card], ...] = ()
    backwards: bool = False

    @classmethod
    def of(cls, rules: Rules, before: Position, move: Move, backwards: bool = False) -> "Motion":
        leaving = tuple(zip(move.cells, rules.cards(before, move), strict=True))
        journeys, after = rules.journeys(before, move), rules.play(before, move)
        landings = {journey.path[-1] for journey in journeys}
        beneath = tuple(
            (pile, card)
            for pile in (STOCK, WASTE)
            if (card := rules.card_at(before if pile in landings else after, pile))
        )
        return cls(leaving, journeys, beneath, backwards)

    def cards(self, arrangement: Arrangement, progress: float) -> Iterator[MovingCard]:
        """From the lowest card to the highest."""
        time = 1 - progress if self.backwards else progress
        for pile, card in self.beneath:
            yield MovingCard(card, pile, arrangement.corner(pile))
        depth = arrangement.spread.folding.stacking.depth
        for journey in sorted(self.journeys, key=lambda each: -depth.get(each.path[-1], 0)):
            if not journey.from_stock:
                yield from _sliding(arrangement, journey, _eased(time, _SLIDE))
        if (arrival := _eased(time, _ARRIVE)) > 0:
            for journey in self.journeys:
                if journey.from_stock:
                    cell, stock = journey.path[-1], arrangement.stock or arrangement.readout
                    corner = _between(stock.offset, arrangement.corner(cell), arrival)
                    yield MovingCard(journey.card, cell, corner)
        if (lift := _eased(time, _LIFT)) < 1:
            for cell, card in self.leaving:
                rise = round(lift * arrangement.card.height * 0.6)
                yield MovingCard(card, cell, arrangement.corner(cell) - (0, rise), lifted=True)


def _eased(time: float, span: tuple[float, float]) -> float:
    share = min(max((time - span[0]) / (span[1] - span[0]), 0.0), 1.0)
    return share * share * (3 - 2 * share)


def _between(start: Offset, end: Offset, share: float) -> Offset:
    return start + Offset(round((end.x - start.x) * share), round((end.y - start.y) * share))


def _sliding(arrangement: Arrangement, journey: Journey, progress: float) -> Iterator[MovingCard]:
    card, path, shape = journey.card, journey.path, arrangement.shape
    step, share = divmod(progress * (len(path) - 1), 1)
    here, there = path[int(step)], path[min(int(step) + 1, len(path) - 1)]
    start, end = arrangement.corner(here), arrangement.corner(there)
    changes_row = shape.is_grid and abs(here.row - there.row) == 1
    if changes_row and abs(here.col - there.col) == shape.layout.cols - 1 > 1:
        # Between rows, the card leaves by one edge as it enters by the other.
        beyond = Offset((arrangement.card.width + 1) * (-1 if here.col == 0 else 1), 0)
        yield MovingCard(card, there, _between(start, start + beyond, share), clipped=True)
        yield MovingCard(card, there, _between(end - beyond, end, share), clipped=True)
    else:
        yield MovingCard(card, there, _between(start, end, share))
