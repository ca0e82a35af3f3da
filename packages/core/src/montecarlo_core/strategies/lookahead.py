"""A way to play that a person could follow: look one move ahead, and plan the ending.

It uses only the public API, and never the solver, so its games stay the same when the solver
gets better.
"""

from collections.abc import Sequence
from random import Random

from montecarlo_core.rules.grid import STOCK, WASTE
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, Status, View
from montecarlo_core.rules.rules import Rules

CARDS_TO_PLAN = 12


def look_ahead(rules: Rules, view: View, rng: Random) -> Move:
    if len(view.moves) == 1:
        return view.moves[0]
    liked = sorted(view.moves, key=lambda move: _appeal(rules, view, move), reverse=True)
    return plan_ending(rules, view, liked) or liked[0]


def moves_in_sight(rules: Rules, view: View, move: Move) -> int:
    """The moves that take cards: this one, and those that will show after it whatever is dealt."""
    return sum(not each.is_deal for each in (move, *rules.after(view, move).moves))


def plan_ending(rules: Rules, view: View, moves: Sequence[Move]) -> Move | None:
    """The first of these moves that wins, once no card is unseen and few enough are left."""
    if view.unseen or view.left > CARDS_TO_PLAN:
        return None
    start = Position(view.cells, view.stock, view.removed_since_deal, view.waste, view.redeals)
    tried: set[Position] = set()  # these all lose, since the first win ends the search
    for move in moves:
        waiting = [rules.play(start, move)]
        while waiting:
            if (position := waiting.pop()) not in tried:
                tried.add(position)
                if rules.status(position) is Status.WON:
                    return move
                waiting += [rules.play(position, each) for each in rules.moves(position)]
    return None


def _appeal(rules: Rules, view: View, move: Move) -> tuple[object, ...]:
    """The most moves in sight come first, and the rest breaks ties.

    Cards of the layout go before those of the piles, which come round again. A pair in two rows
    goes before one that lies side by side, which stays together when the cards slide. Low cards
    go before high ones, since fewer cards slide after them.
    """
    laid_out = [(cell.row, cell.col) for cell in move.cells if cell not in (STOCK, WASTE)]
    spans_rows = len({row for row, _ in laid_out}) > 1
    return moves_in_sight(rules, view, move), len(laid_out), spans_rows, max(laid_out, default=())
