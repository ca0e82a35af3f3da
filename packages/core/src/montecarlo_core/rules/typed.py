"""Replaced by rules.rules.move_reader."""

from collections.abc import Callable
from typing import Any

from montecarlo_core.rules.rules import Rules, move_reader
from montecarlo_core.rules.words import typed


def MoveReader(  # noqa: N802
    rules: Rules,
    largest: int,
    is_known: Callable[[Any], bool] | None = None,
    has_suits: bool = True,
) -> typed.MoveReader:
    return move_reader(rules, is_known, has_suits)
