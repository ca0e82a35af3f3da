"""Advice for someone who plays with real cards, and so has only a view of the game."""

from typing import NamedTuple

from montecarlo_core.coaching.analysis import MoveAnalysis, analyse_moves
from montecarlo_core.coaching.differences import visible_difference
from montecarlo_core.coaching.reasons import why_loses
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.budgets import nodes_of_effort
from montecarlo_core.search.engine import Cancel, Verdict
from montecarlo_core.search.fair import HINT_EFFORT, choose_fairly
from montecarlo_core.search.python_engine import PythonEngine


class Advice(NamedTuple):
    """The move and the verdict of a fair hint. `moves` has every legal move, that one first."""

    move: Move
    verdict: Verdict
    moves: tuple[MoveAnalysis, ...]


def fair_advice(
    rules: Rules, view: View, effort: int = HINT_EFFORT, *, cancel: Cancel | None = None
) -> Advice:
    """A fair hint for a view that has a legal move, with the chance of each move.

    The hint stops sampling as soon as it has a winner, often too soon for a figure, so the
    chances come from shuffles of their own. Those may put another move a little ahead.
    """
    engine, budget = PythonEngine(rules, cancel), nodes_of_effort(effort)
    move, verdict = choose_fairly(engine, view, effort)
    moves = analyse_moves(engine, view, budget, budget).moves
    best = next(each for each in moves if each.move == move)
    return Advice(move, verdict, (best, *(each for each in moves if each is not best)))


def why_better(
    rules: Rules,
    view: View,
    better: Move,
    other: Move,
    *,
    typed: bool = False,
    suits: bool = True,
    cancel: Cancel | None = None,
) -> str | None:
    """A proven sentence that speaks against the `other` move, if there is a short one."""
    reason = why_loses(rules, view, other, typed=typed, suits=suits, cancel=cancel)
    if reason and not why_loses(rules, view, better, cancel=cancel):
        return reason.text
    difference = visible_difference(rules, view, other, better, typed=typed, suits=suits)
    return difference.text if difference else None
