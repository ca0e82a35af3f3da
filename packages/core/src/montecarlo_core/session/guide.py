"""The moves by which a newcomer's first game teaches its rules. They follow from the deal alone."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules, tables_of


class Lesson(NamedTuple):
    """A move from `position`, and what it shows."""

    position: Position
    move: Move
    text: str


class _Pair(NamedTuple):
    """A legal move of two cards on the layout, and the lesson before it."""

    rules: Rules
    cells: tuple[Cell, ...]
    cards: tuple[Card, ...]
    last: Lesson | None

    @property
    def faces(self) -> dict[str, object]:
        return dict(zip(("first", "second"), map(self.rules.face, self.cards), strict=True))

    @property
    def distances(self) -> set[int]:
        first, second = self.cells
        return {abs(first.row - second.row), abs(first.col - second.col)}


_Topic = Callable[[_Pair], str | None]  # the words for a pair that can teach it


def guide(rules: Rules, start: Position) -> tuple[Lesson, ...]:
    """A pair and, where the rules have them, a corner and a slide; none if the deal lacks one."""
    tables = tables_of(rules)
    if tables.hides_covered:
        return ()  # a deal's guide is checked by the solver, which would give those cards away
    if tables.all_touch:
        return next(_lines(rules, start, [_any_pair], None), ())
    topics: list[_Topic] = [_side]
    corner = [tables.slots.get(cell) for cell in (Cell(0, 0), Cell(1, 1))]
    if corner[0] is not None and corner[1] is not None and tables.touch(corner[0], corner[1]):
        topics.append(_corner)
    if tables.auto_refill and tables.steps and not tables.steps[0].fills:
        topics.append(_slide)
    return next(_lines(rules, start, topics, None), ())


def _lines(
    rules: Rules, position: Position, topics: Sequence[_Topic], last: Lesson | None
) -> Iterator[tuple[Lesson, ...]]:
    if not topics:
        yield ()
        return
    for move in rules.moves(position):
        is_pair = len(move.cells) == 2 and all(cell in rules.layout for cell in move.cells)
        pair = _Pair(rules, move.cells, rules.cards(position, move), last)
        if is_pair and (text := topics[0](pair)):
            lesson = Lesson(position, move, text)
            for rest in _lines(rules, rules.play(position, move), topics[1:], lesson):
                yield lesson, *rest


def _any_pair(pair: _Pair) -> str:
    return Phrase("{first} and {second} make a pair, so they can leave.", **pair.faces)


def _side(pair: _Pair) -> str | None:
    text = Phrase("{first} and {second} match and touch, so they can leave.", **pair.faces)
    return text if pair.distances == {0, 1} else None


def _corner(pair: _Pair) -> str | None:
    text = Phrase("{first} and {second} touch at a corner. That counts too.", **pair.faces)
    return text if pair.distances == {1} else None


def _slide(pair: _Pair) -> str | None:
    """Both cards were on the table before the last move, but could not leave then."""
    assert pair.last
    rules, (before, move, _) = pair.rules, pair.last
    origins = {
        way.path[-1]: way.path[0] for way in rules.journeys(before, move) if not way.from_stock
    }
    were_at = [origins[cell] for cell in pair.cells if cell in origins]
    if len(were_at) < 2 or Move(tuple(were_at)) in rules.moves(before):
        return None
    return Phrase("The cards slid into the gaps, and now {first} and {second} touch.", **pair.faces)
