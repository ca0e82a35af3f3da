"""What each habit of docs/how-to-win.md gains. Prints Markdown tables.

A habit gives each legal move a score. Its player makes the first move with the highest score, so
it differs from the strategy `first` in that habit alone. Both play the same deals.
Name some variants to measure only those.
"""

import sys
from collections.abc import Callable
from random import Random
from typing import Any

from measure import heading, row

from montecarlo_core import (
    STOCK,
    WASTE,
    Card,
    Cell,
    Move,
    Registry,
    Rules,
    Strategy,
    View,
    run_games,
)
from montecarlo_core.rules.rules import tables_of
from montecarlo_core.strategies.builtin import FIRST, LOOKAHEAD
from montecarlo_core.strategies.lookahead import moves_in_sight, plan_ending

SEEDS = range(1, 1001)

Habit = Callable[[Rules, View, Move], Any]


def laid_out(move: Move) -> list[Cell]:
    return [cell for cell in move.cells if cell not in (STOCK, WASTE)]


def cards_under(rules: Rules, view: View, cell: Cell) -> list[Card]:
    bit, covers = 1 << rules.layout.index(cell), tables_of(rules).covers
    return [card for card, over in zip(view.cells, covers, strict=True) if card and over & bit]


def side_by_side_last(rules: Rules, view: View, move: Move) -> bool:
    return len(move.cells) == 1 or len({cell.row for cell in move.cells}) > 1


def lone_cards_last(rules: Rules, view: View, move: Move) -> bool:
    return len(move.cells) > 1


def from_the_bottom(rules: Rules, view: View, move: Move) -> tuple[Cell, ...]:
    return move.cells[::-1]


def the_card_between(rules: Rules, view: View, move: Move) -> bool:
    def parts_a_match(cell: Cell) -> bool:
        if not 0 < cell.col < rules.layout.cols - 1:
            return False
        left, right = (rules.card_at(view, Cell(cell.row, cell.col + step)) for step in (-1, 1))
        return bool(left and right and tables_of(rules).match(left, right))

    return any(map(parts_a_match, move.cells))


def plan_the_ending(rules: Rules, view: View, move: Move) -> bool:
    return plan_ending(rules, view, [move]) is not None


def deal_early(rules: Rules, view: View, move: Move) -> bool:
    return move.is_deal


def fewest_cards(rules: Rules, view: View, move: Move) -> int:
    return -len(move.cells)


def deepest_first(rules: Rules, view: View, move: Move) -> int:
    return sum(len(cards_under(rules, view, cell)) for cell in laid_out(move))


def over_its_own_match(rules: Rules, view: View, move: Move) -> int:
    tables = tables_of(rules)
    return sum(
        tables.match(card, under)
        for cell in laid_out(move)
        if (card := rules.card_at(view, cell))
        for under in cards_under(rules, view, cell)
    )


def keep_pile_pairs(rules: Rules, view: View, move: Move) -> bool:
    """Turn a card rather than pair the stock with the waste, until the last pass."""
    is_needed = rules.variant.goal == "all" and view.redeals + 1 == rules.variant.passes
    return is_needed or set(move.cells) != {STOCK, WASTE}


SLIDING: list[Habit] = [moves_in_sight, plan_the_ending, side_by_side_last, from_the_bottom]
COVERED: list[Habit] = [moves_in_sight, plan_the_ending, deepest_first, over_its_own_match]
HABITS: dict[str, list[Habit]] = {
    "monte-carlo": [*SLIDING, the_card_between],
    "monte-carlo+adjacency=sides": [],  # the games of a player who overlooks corners
    "classic": [*SLIDING, the_card_between, deal_early],
    "neighbour": [*SLIDING, lone_cards_last, the_card_between],
    "quatorze": SLIDING,
    "aces-square": [moves_in_sight, plan_the_ending],
    "fourteen-out": COVERED,
    "nestor": COVERED,
    "giza": COVERED,
    "pyramid": [*COVERED, keep_pile_pairs],
    "relaxed-pyramid": [*COVERED, keep_pile_pairs],
    "fifteens": [fewest_cards],
}


def player(habit: Habit) -> Strategy:
    def choose(rules: Rules, view: View, rng: Random) -> Move:
        if len(view.moves) == 1:
            return view.moves[0]
        return max(view.moves, key=lambda move: habit(rules, view, move))

    return Strategy(habit.__name__, "", choose)


def measure(rules: Rules, habits: list[Habit]) -> None:
    players = [FIRST, *map(player, habits), *[LOOKAHEAD] * (moves_in_sight in habits)]
    summary = run_games(rules, SEEDS, players, engine="python")
    heading(f"`{rules.name}`", "Won", "Gain, in points")
    row("first", f"{summary.scores[0].win_rate:.1%}", "")
    for score, pair in zip(summary.scores[1:], summary.comparisons, strict=False):
        low, high = (-100 * end for end in reversed(pair.interval))
        gain = f"{-100 * pair.difference:+z.1f} ({low:+z.1f} to {high:+z.1f})"
        row(score.strategy, f"{score.win_rate:.1%}", gain)


def main() -> None:
    registry = Registry.load(installed=False)
    for variant in sys.argv[1:] or HABITS:
        measure(registry.rules(variant), HABITS[variant])


if __name__ == "__main__":
    main()
