"""A move of a game, with all that a review says about it."""

from dataclasses import dataclass
from enum import StrEnum

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.search.engine import Verdict

# What the colours of a review mean: those of a ReviewedMove's `move`, `instead` and `blamed`.
PLAYED_LABEL = Phrase("the move played")
INSTEAD_LABEL = Phrase("a better move")
BLAMED_LABEL = Phrase("cards that get stuck")


class Mark(StrEnum):
    ONLY_MOVE = "only-move"
    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"

    @property
    def symbol(self) -> str:
        return {Mark.ONLY_MOVE: "!", Mark.MISTAKE: "?", Mark.BAD_LUCK: "~"}[self]

    @property
    def label(self) -> str:
        return {
            # Translators: the one move that kept the win.
            Mark.ONLY_MOVE: Phrase("only move"),
            Mark.MISTAKE: Phrase("mistake"),
            Mark.BAD_LUCK: Phrase("bad luck"),
        }[self]


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """A move, counted from 1, and the position before it. `sentence` says all the rest in words.

    `chance` is as in `analyse`, and `chance_before` is that of the best move. They are None until
    the move is judged, or if they cannot be told. `better` comes with a mistake. All these go by
    what the player could see; `verdict_before` and `verdict` go by the cards as they really lay.

    `reason` says why the move lost the deal or, for another mistake, what could be seen against
    it. `blamed` has the cells in `position` where some of its `blamed_cards` show, and `foresight`
    counts the moves that one had to look ahead.

    After the move that lost the deal, `ends_within` is the most moves that could still be made,
    and `stranded` the cards that leave in no line; both are None if there were too many lines.

    `dead_end` and `winning_line` are the two futures, as moves from `position` to the end. The
    first begins with the move that lost the deal, and the second with `instead`, if that wins.
    """

    number: int
    position: Position
    move: Move
    chance: float | None = None
    mark: Mark | None = None
    better: Move | None = None
    sentence: str = ""
    chance_before: float | None = None
    reason: str | None = None
    blamed: tuple[Cell, ...] = ()
    foresight: int | None = None
    ends_within: int | None = None
    stranded: tuple[Card, ...] | None = None
    dead_end: tuple[Move, ...] = ()
    winning_line: tuple[Move, ...] = ()
    blamed_cards: tuple[Card, ...] = ()
    verdict_before: Verdict = Verdict.UNKNOWN
    verdict: Verdict = Verdict.UNKNOWN

    @property
    def was_lost(self) -> bool:
        """Whether it is proven that no move at all could have won from `position`."""
        return self.verdict_before is Verdict.UNWINNABLE

    @property
    def instead(self) -> Move | None:
        """The move to try: one that would have won, also after bad luck, or else `better`."""
        return self.winning_line[0] if self.winning_line else self.better
