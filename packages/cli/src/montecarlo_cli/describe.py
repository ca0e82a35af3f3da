"""Games and moves in words."""

from montecarlo_core import Hint, Move, Position, Rules, Status, Verdict

VERDICTS = {
    Verdict.WINNABLE: "It keeps the deal winnable; this hint knows the stock.",
    Verdict.UNWINNABLE: "It is legal, but the deal cannot be won from here.",
    Verdict.UNKNOWN: "It is legal; whether the deal can be won is undecided.",
}


def heading(rules: Rules, seed: int | None) -> str:
    return f"{rules.title}, " + ("your own deck" if seed is None else f"seed {seed}")


def move_with_cards(rules: Rules, position: Position, move: Move) -> str:
    cards = [position.cells[rules.grid.index(cell)] for cell in move.cells]
    labels = " ".join(card.label for card in cards if card)
    return f"{move} ({labels})" if labels else str(move)


def ending(rules: Rules, position: Position, moves: int) -> str:
    """How a game stands after some moves."""
    played = f"{moves} move{'s' * (moves != 1)}"
    return {
        Status.WON: f"The game is won in {played}.",
        Status.LOST: f"The game is lost after {played}, with {position.left} cards left.",
        Status.PLAYING: f"The game is still playing after {played}.",
    }[rules.status(position)]


def hint_in_words(rules: Rules, position: Position, hint: Hint, fair: bool) -> str:
    if hint.move is None:
        return f"No move is left: the game is {rules.status(position)}."
    why = VERDICTS[hint.verdict]
    if fair and hint.verdict is not Verdict.UNWINNABLE:
        why = "It looks best without looking at the stock."
    return f"Hint: {move_with_cards(rules, position, hint.move)}. {why}"
