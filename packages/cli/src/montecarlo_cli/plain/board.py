"""The cards and a review as bare text, which a screen reader can speak."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from montecarlo_core import Cell, Grid, InputError, Rules, View

if TYPE_CHECKING:
    from montecarlo_core import GameReview


def board_lines(rules: Rules, view: View) -> Iterator[str]:
    if isinstance(rules.grid, Grid):
        yield from _grid_lines(rules, view)
        return
    # The piles are left out of the picture: only their top cards show on a table.
    yield from str(replace(view, unseen=(), stock=(), waste=())).splitlines()
    free = (f"{cell} {_label(rules, view, cell)}" for cell in rules.free(view))
    yield f"Free: {', '.join(free) or 'none'}"


def counts(rules: Rules, view: View) -> str:
    parts = [f"Left {view.left}"]
    if isinstance(rules.grid, Grid) or len(rules.variant.deck) > len(view.cells):
        parts.append(f"stock {len(view.stock) + len(view.unseen)}")
    if passes := rules.variant.passes:
        parts += [f"waste {len(view.waste)}", f"pass {view.redeals + 1} of {passes}"]
    return ", ".join(parts)


def review_lines(rules: Rules, review: "GameReview", number: int | None) -> list[str]:
    """The whole review, or one move with the cards as they lay before it."""
    if number is None:
        more = "Type review NUMBER to see a move, or retry NUMBER to play it again."
        return [str(review), *([more] if review.moves else [])]
    if not 1 <= number <= len(review.moves):
        raise InputError(f"the game has no move {number}")
    move = review.moves[number - 1]
    return [*board_lines(rules, rules.view(move.position)), move.sentence]


def _grid_lines(rules: Rules, view: View) -> Iterator[str]:
    rows, cols = range(rules.grid.rows), range(rules.grid.cols)
    letters = [str(Cell(0, col))[0] for col in cols]
    labels = [[_label(rules, view, Cell(row, col)) for col in cols] for row in rows]
    for number, row in enumerate([letters, *labels]):
        yield f"{number or ' '} " + " ".join(f"{label:>3}" for label in row)
    if rules.variant.passes:
        piles = (cell for cell in rules.free(view) if cell not in rules.layout)
        yield from (f"{cell} {_label(rules, view, cell)}" for cell in piles)


def _label(rules: Rules, view: View, cell: Cell) -> str:
    card = rules.card_at(view, cell)
    return card.label if card else "new" if cell in view.unknown else "--"
