"""Games and moves in words."""

from montecarlo_core import Card, Hint, Move, Position, Rules, Status, Strategy, Verdict, View

_SOLVER_REASONS = {
    Verdict.WINNABLE: "It keeps the deal winnable; this hint knows the stock.",
    Verdict.UNWINNABLE: "It is legal, but the deal cannot be won from here.",
    Verdict.UNKNOWN: "It is legal; whether the deal can be won is undecided.",
}


def heading(rules: Rules, seed: int | None) -> str:
    return f"{rules.title}, " + ("your own deck" if seed is None else f"seed {seed}")


def card_label(card: Card, suits: bool) -> str:
    return card.label if suits else card.label[:-1]


def move_with_cards(rules: Rules, position: Position | View, move: Move, suits: bool = True) -> str:
    labels = " ".join(card_label(card, suits) for card in rules.cards(position, move))
    return f"{move} ({labels})" if labels else str(move)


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
    if strategy.sees_stock or hint.verdict is Verdict.UNWINNABLE:
        why = _SOLVER_REASONS[hint.verdict]
    else:
        why = f"The strategy '{strategy.name}' chose it, without looking at the stock."
    return f"Hint: {move_with_cards(rules, position, hint.move)}. {why}"
