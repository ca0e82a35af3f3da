"""The line of counts that is printed under a board. `facts.py` reads it back."""

from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules


def counts_line(rules: Rules, position: Position | View) -> str:
    """How many cards are left, and where, leaving out the piles that the game does not have.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules("pyramid")
    >>> counts_line(rules, rules.deal(1))
    'Left 52, stock 24, waste 0, pass 1 of 3'
    """
    stock = len(position.stock) + (len(position.unseen) if isinstance(position, View) else 0)
    counts = f"Left {position.left}"
    if len(rules.variant.deck) > len(position.cells):
        counts += f", stock {stock}"
    if passes := rules.variant.passes:
        counts += f", waste {len(position.waste)}, pass {position.redeals + 1} of {passes}"
    return counts
