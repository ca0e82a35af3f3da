"""Turn the stock onto the waste, and the waste back over. Cards may be of any type."""

from collections.abc import Sized
from typing import TypeVar

from montecarlo_core.rules.tables import RuleTables

T = TypeVar("T")


def can_turn(tables: RuleTables, stock: Sized, waste: Sized, redeals: int) -> bool:
    """Whether there is a card to turn, or a waste and another pass."""
    return bool(stock) or (bool(waste) and redeals + 1 < tables.passes)


def turn_stock(
    tables: RuleTables, stock: tuple[T, ...], waste: tuple[T, ...], redeals: int
) -> tuple[tuple[T, ...], tuple[T, ...], int]:
    """The stock, the waste and the number of redeals after `deal`."""
    if stock:
        return stock[tables.turn :], waste + stock[: tables.turn], redeals
    return waste, (), redeals + 1
