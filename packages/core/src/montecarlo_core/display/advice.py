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
from montecarlo_core.search.sampling import possible_position
from montecarlo_core.search.solver import solve

_RUNNERS_UP = 3
_WIDE_RANGE = 0.5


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
        """The best move with its outlook, and then the runners-up; or how the game ended."""
        if not self._ranked:
            is_won = self._rules.status(possible_position(self._rules, self._view)) is Status.WON
            return [
                f"The game is {'won' if is_won else f'lost, with {self._view.left} cards left'}."
            ]
        best, *others = self._ranked
        lines = [f"Best move: {self._name(best.move)}. {self._outlook(best)}"]
        if self._verdict is Verdict.WINNABLE:
            lines += self._winning_line(best.move)
        if others and self._verdict is not Verdict.UNWINNABLE:
            shown = map(self._with_outcome, others[:_RUNNERS_UP])
            lines.append(f"Next best: {', '.join(shown)}.")
        if best.undecided > _WIDE_RANGE:
            lines.append("The search left much undecided; a larger --effort narrows the range.")
        elif any(round(each.chance, 2) > round(best.chance, 2) for each in others):
            lines.append("These shares are sampled, and the best are too close to tell apart.")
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
        lead = f"{self._name(best.move)} is the best move. {self._outlook(best)}"
        if not others:
            return [lead, "It is the only legal move."]
        return [lead, *(self._against(each, best) for each in others[:_RUNNERS_UP])]

    def legal_moves(self) -> str:
        return f"Legal moves: {', '.join(map(self._name, self._view.moves)) or 'none'}."

    def played(self, moves: Sequence[Move]) -> str:
        return f"Played {self._name(moves[0]) if len(moves) == 1 else ' '.join(map(str, moves))}."

    def _outlook(self, best: MoveAnalysis) -> str:
        if self._verdict is Verdict.WINNABLE:
            return "No unseen card matters now, and this wins."
        if self._verdict is Verdict.UNWINNABLE:
            return "The game can no longer be won."
        return (
            f"With perfect play, it can win in {chance_in_words(best)} of shuffles of the unseen "
            "cards. That takes knowing those cards, so your own chance is usually lower."
        )

    def _winning_line(self, first: Move) -> list[str]:
        after = self._rules.play(possible_position(self._rules, self._view), first)
        rest = solve(self._rules, after).moves
        return [f"The whole line: {' '.join(map(str, (first, *rest)))}"] if rest else []

    def _with_outcome(self, each: MoveAnalysis) -> str:
        outcomes = {Verdict.WINNABLE: "wins too", Verdict.UNWINNABLE: "loses"}
        known = outcomes.get(each.verdict) if self._verdict is Verdict.WINNABLE else None
        return f"{self._name(each.move)} {known or chance_in_words(each)}"

    def _against(self, other: MoveAnalysis, best: MoveAnalysis) -> str:
        suits, chance = self._game.has_suits, chance_in_words(other)
        if other.verdict is Verdict.WINNABLE:
            reason = ""
        elif other.chance and (other.chance > best.chance or chance == chance_in_words(best)):
            reason = "It is as good, as far as the search can tell."
        else:
            found = why_better(self._rules, self._view, best.move, other.move, suits=suits)
            reason = found or "There is no short reason; the difference shows only later."
        return f"{self._with_outcome(other)}. {reason}".strip()

    def _name(self, move: Move) -> str:
        return move_name(self._rules, self._view, move, typed=True, suits=self._game.has_suits)
