"""Advice on a position of a real game, in sentences."""

from collections.abc import Sequence

from montecarlo_core.coaching.advice import fair_advice, why_better
from montecarlo_core.coaching.analysis import MoveAnalysis, chance_in_words
from montecarlo_core.common.errors import IllegalMove, ParseError
from montecarlo_core.notation.naming import move_name
from montecarlo_core.real_cards.real_game import RealGame
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Status
from montecarlo_core.search.engine import Verdict
from montecarlo_core.search.fair import HINT_EFFORT
from montecarlo_core.search.sampling import in_sorted_order

_RUNNERS_UP = 3
_WIDE_RANGE = 0.5
_OUTLOOKS = {
    Verdict.WINNABLE: "No unseen card matters now, and this wins.",
    Verdict.UNWINNABLE: "The game can no longer be won.",
}


class RealAdvice:
    """Searches once, when it is made. `move` is that of a fair hint, or None at the game's end."""

    def __init__(self, game: RealGame, effort: int | None) -> None:
        self._game, self._rules, self._view = game, game.rules, game.view
        self._verdict, self._ranked = Verdict.UNKNOWN, tuple[MoveAnalysis, ...]()
        if game.view.moves:
            advice = fair_advice(game.rules, game.view, effort or HINT_EFFORT)
            self._verdict, self._ranked = advice.verdict, advice.moves
        self.move = self._ranked[0].move if self._ranked else None

    def lines(self) -> list[str]:
        """The best move with its chance, and then the runners-up; or how the game ended."""
        if not self._ranked:
            is_won = self._rules.status(in_sorted_order(self._view)) is Status.WON
            return [
                f"The game is {'won' if is_won else f'lost, with {self._view.left} cards left'}."
            ]
        best, *others = self._ranked
        outlook = _OUTLOOKS.get(self._verdict, f"Chance {chance_in_words(best)}.")
        lines = [f"Best move: {self._name(best.move)}. {outlook}"]
        if others and self._verdict is not Verdict.UNWINNABLE:
            shown = (f"{self._name(e.move)} {chance_in_words(e)}" for e in others[:_RUNNERS_UP])
            lines.append(f"Next best: {', '.join(shown)}.")
        if best.undecided > _WIDE_RANGE:
            lines.append("The search left much undecided; a larger --effort narrows the range.")
        elif any(round(each.chance, 2) > round(best.chance, 2) for each in others):
            lines.append("These chances are sampled, and the best are too close to tell apart.")
        return lines

    def why(self, typed: str) -> list[str]:
        """How the best move compares with the runners-up, or with a move that was typed."""
        if not self._ranked:
            raise IllegalMove("no move is left")
        best, *others = self._ranked
        if typed := typed.lower().removeprefix("not "):
            asked = self._game.play(typed).moves[len(self._game.moves) :]
            if len(asked) != 1:
                raise ParseError("ask about one move at a time")
            others = [each for each in others if each.move in asked] or others
        if self._verdict is Verdict.UNWINNABLE:
            lead = "No move wins from here, however the cards that you cannot see lie."
        elif self._verdict is Verdict.WINNABLE:
            lead = f"{self._name(best.move)} wins with perfect play."
        else:
            lead = (
                f"After {self._name(best.move)}, perfect play wins {chance_in_words(best)} of the "
                "shuffles of the cards that you cannot see."
            )
        if not others:
            return [lead, "It is the only legal move."]
        return [lead, *(self._against(each, best) for each in others[:_RUNNERS_UP])]

    def legal_moves(self) -> str:
        return f"Legal moves: {', '.join(map(self._name, self._view.moves)) or 'none'}."

    def played(self, moves: Sequence[Move]) -> str:
        return f"Played {self._name(moves[0]) if len(moves) == 1 else ' '.join(map(str, moves))}."

    def _against(self, other: MoveAnalysis, best: MoveAnalysis) -> str:
        suits, chance = self._game.has_suits, chance_in_words(other)
        if other.verdict is Verdict.WINNABLE:
            reason = "It wins too."
        elif other.chance and (other.chance > best.chance or chance == chance_in_words(best)):
            reason = "It is as good, as far as the search can tell."
        else:
            found = why_better(self._rules, self._view, best.move, other.move, suits=suits)
            reason = found or "There is no short reason; the difference shows only later."
        return f"{self._name(other.move)}, {chance}: {reason}"

    def _name(self, move: Move) -> str:
        return move_name(self._rules, self._view, move, typed=True, suits=self._game.has_suits)
