"""Games and moves in words."""

from montecarlo_cli.request import is_the_solver
from montecarlo_core import Hint, Position, Rules, Status, Strategy, Verdict, View
from montecarlo_core.display import Phrase, move_name, sentences

_SOLVER_REASONS = {
    Verdict.WINNABLE: "It keeps the deal winnable",
    Verdict.UNWINNABLE: "It is legal, but the deal cannot be won from here",
    Verdict.UNKNOWN: "It is legal; whether the deal can be won is undecided",
}


def heading(rules: Rules, seed: int | None) -> str:
    return f"{rules.title}, " + ("your own deck" if seed is None else f"seed {seed}")


def ending(rules: Rules, position: Position, moves: int) -> str:
    """How a game stands after some moves."""
    status = rules.status(position)
    if status is Status.PLAYING:
        return f"The game is still playing after {moves} move{'s' * (moves != 1)}."
    if status is Status.WON:
        return Phrase.counted(
            "The game is won in {count} move.", "The game is won in {count} moves.", count=moves
        )
    lost = Phrase.counted(
        "The game is lost after {count} move.", "The game is lost after {count} moves.", count=moves
    )
    left = Phrase.counted("{count} card is left.", "{count} cards are left.", count=position.left)
    return sentences(lost, left)


def hint_in_words(rules: Rules, position: Position | View, hint: Hint, strategy: Strategy) -> str:
    if hint.move is None:
        result = Status.WON if hint.verdict is Verdict.WINNABLE else Status.LOST
        return f"No move is left: the game is {result}."
    view = position if isinstance(position, View) else rules.view(position)
    unseen = "the unseen cards" if view.unknown else "the stock"
    if is_the_solver(strategy) or hint.verdict is Verdict.UNWINNABLE:
        why = _SOLVER_REASONS[hint.verdict]
        if view.unseen and hint.verdict is Verdict.WINNABLE:
            why += f"; this hint knows {unseen}"
    else:
        why = f"The strategy '{strategy.name}' chose it"
        if view.unseen:
            why += (
                f", knowing {unseen}" if strategy.sees_stock else f", without looking at {unseen}"
            )
    return f"Hint: {move_name(rules, position, hint.move, typed=True)}. {why}."
