"""What moves and cards are called, in every sentence of every front end."""

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.cards import rank_label
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, View
from montecarlo_core.rules.rules import Rules


def move_name(
    rules: Rules, position: Position | View, move: Move, *, typed: bool = False, suits: bool = True
) -> str:
    """A move by its cards or its button. For those who type moves, what to type comes first.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules()
    >>> position = rules.deal(42)
    >>> move = rules.moves(position)[0]
    >>> move_name(rules, position, move), move_name(rules, position, move, typed=True)
    ('K♠ K♦', 'c1-d1 (K♠ K♦)')
    """
    if move.is_deal:
        return str(move) if typed else deal_label(rules, position)
    cards = rules.cards(position, move)
    labels = " ".join(rules.face(card).label if suits else rank_label(card.rank) for card in cards)
    return f"{move} ({labels})" if typed else labels


def deal_label(rules: Rules, position: Position | View) -> str:
    """The label of the button that makes the move `deal` in this position."""
    if not rules.variant.passes:
        return Phrase.in_context("button that refills the gaps", "Deal")
    has_stock = position.stock or (isinstance(position, View) and position.unseen)
    if has_stock:
        return Phrase.in_context("button that turns the stock onto the waste", "Turn")
    return Phrase.in_context("button that makes the waste the stock", "Again")
