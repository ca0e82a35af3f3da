"""Where each card is while a move plays out."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Offset

from montecarlo_core import Card, Cell, Journey, Move, Position, Rules
from montecarlo_textual_ui.drawing.arrangement import Arrangement

MOVE_SECONDS = 0.26

# The parts of a move overlap, as fractions of its time.
_LIFT, _SLIDE, _ARRIVE = (0.0, 0.35), (0.2, 0.9), (0.45, 1.0)


class Placed(NamedTuple):
    """A card that is `clipped` is going round the grid's edge, and shows only within it."""

    card: Card
    corner: Offset
    lifted: bool = False
    clipped: bool = False


class Motion(NamedTuple):
    """A move, or with `backwards` its undoing."""

    leaving: tuple[tuple[Cell, Card], ...]
    journeys: tuple[Journey, ...]
    backwards: bool = False

    @classmethod
    def of(cls, rules: Rules, before: Position, move: Move, backwards: bool = False) -> "Motion":
        cards = ((cell, before.cells[rules.grid.index(cell)]) for cell in move.cells)
        leaving = tuple((cell, card) for cell, card in cards if card)
        return cls(leaving, rules.journeys(before, move), backwards)

    def cards(self, layout: Arrangement, progress: float) -> Iterator[Placed]:
        """From the lowest card to the highest."""
        time = 1 - progress if self.backwards else progress
        for journey in self.journeys:
            if not journey.from_stock:
                yield from _sliding(layout, journey, _eased(time, _SLIDE))
        if (arrival := _eased(time, _ARRIVE)) > 0:
            for journey in self.journeys:
                if journey.from_stock:
                    landing = layout.corner(journey.path[-1])
                    yield Placed(journey.card, _between(layout.stock.offset, landing, arrival))
        if (lift := _eased(time, _LIFT)) < 1:
            for cell, card in self.leaving:
                rise = round(lift * layout.card.height * 0.6)
                yield Placed(card, layout.corner(cell) - (0, rise), lifted=True)


def _eased(time: float, span: tuple[float, float]) -> float:
    share = min(max((time - span[0]) / (span[1] - span[0]), 0.0), 1.0)
    return share * share * (3 - 2 * share)


def _between(start: Offset, end: Offset, share: float) -> Offset:
    return start + Offset(round((end.x - start.x) * share), round((end.y - start.y) * share))


def _sliding(layout: Arrangement, journey: Journey, progress: float) -> Iterator[Placed]:
    card, path = journey.card, journey.path
    step, share = divmod(progress * (len(path) - 1), 1)
    here, there = path[int(step)], path[min(int(step) + 1, len(path) - 1)]
    start, end = layout.corner(here), layout.corner(there)
    if abs(here.row - there.row) == 1 and abs(here.col - there.col) == layout.grid.cols - 1 > 1:
        # Between rows, the card leaves by one edge as it enters by the other.
        beyond = Offset((layout.card.width + 1) * (-1 if here.col == 0 else 1), 0)
        yield Placed(card, _between(start, start + beyond, share), clipped=True)
        yield Placed(card, _between(end - beyond, end, share), clipped=True)
    else:
        yield Placed(card, _between(start, end, share))
