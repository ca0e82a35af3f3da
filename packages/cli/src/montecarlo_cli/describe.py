"""Games and moves in words."""

from montecarlo_core import Hint, Position, Rules, Status, Strategy, Verdict, View
from montecarlo_core.notation.naming import move_name
from montecarlo_core.strategies.builtin import SOLVER

_SOLVER_REASONS = {
    Verdict.WINNABLE: "It keeps the deal winnable",
    Verdict.UNWINNABLE: "It is legal, but the deal cannot be won from here",
    Verdict.UNKNOWN: "It is legal; whether the deal can be won is undecided",
}


def heading(rules: Rules, seed: int | None) -> str:
    return f"{rules.title}, " + ("your own deck" if seed is None else f"seed {seed}")


def ending(rules: Rules, position: Position, moves: int) -> str:
    """How a game stands after some moves."""
    played = f"{moves} move{'s' * (moves != 1)}"
    return {
        Status.WON: f"The game is won in {played}.",
        Status.LOST: f"The game is lost after {played}, with {position.left} cards left.",
        Status.PLAYING: f"The game is still playing after {played}.",
    }[rules.status(position)]


def hint_in_words(rules: Rules, position: Position | View, hint: Hint, strategy: Strategy) -> str:
    if hint.move is None:
        result = Status.WON if hint.verdict is Verdict.WINNABLE else Status.LOST
        return f"No move is left: the game is {result}."
    view = position if isinstance(position, View) else rules.view(position)
    if strategy is SOLVER or hint.verdict is Verdict.UNWINNABLE:
        is_a_peek = view.unseen and hint.verdict is Verdict.WINNABLE
        why = _SOLVER_REASONS[hint.verdict] + "; this hint knows the stock" * bool(is_a_peek)
    else:
        why = f"The strategy '{strategy.name}' chose it"
        if view.unseen:
            why += (
                ", knowing the stock" if strategy.sees_stock else ", without looking at the stock"
            )
    return f"Hint: {move_name(rules, position, hint.move, typed=True)}. {why}."
