"""Step through a game beside its chart, as the session's review fills in."""

from typing import ClassVar

from textual.binding import BindingType
from textual.geometry import Offset

from montecarlo_core import Mark, Move, Note, ReviewedMove, Session, SessionState, Tone
from montecarlo_textual_ui.drawing.scene import (
    Action,
    Button,
    Chart,
    ChartPoint,
    Scene,
    Toolbar,
)
from montecarlo_textual_ui.screens.base import bind
from montecarlo_textual_ui.screens.replay import ReplayScreen
from montecarlo_textual_ui.surroundings import Surroundings

_TONES: dict[Mark | None, Tone] = {Mark.MISTAKE: Tone.BAD, Mark.ONLY_MOVE: Tone.GOOD}
_THINKING = Note("Looking at the moves…")


class ReviewScreen(ReplayScreen):
    """It goes to the turning point once that is known, unless the player has stepped already."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("tab,j", Action.JUMP),
        bind("r", Action.RETRY),
    ]

    def __init__(self, session: Session, surroundings: Surroundings) -> None:
        reviewing = session.state.reviewing
        assert reviewing
        self._review = reviewing.so_far
        self._has_stepped = False
        super().__init__(session, surroundings, reviewing.record)

    def show(self, state: SessionState) -> None:
        if state.reviewing:
            self._review = state.reviewing.so_far
        turning_point = self._review and self._review.turning_point
        if turning_point and not self._has_stepped:
            self.played = turning_point - 1
        self.go_to(self.played)

    def go_to(self, played: int) -> None:
        self._has_stepped |= played != self.played
        super().go_to(played)

    def touch(self, down: Offset, up: Offset) -> None:
        if (index := self.board.chart_move_at(up)) is not None:
            self.go_to(index)

    def action_jump(self) -> None:
        """Go to the next marked move, then to the summary at the end, and round again."""
        marked = [move.number - 1 for move in self._moves() if move.mark]
        stops = [*marked, len(self.record.moves)]
        self.go_to(next((stop for stop in stops if stop > self.played), stops[0]))

    def action_retry(self) -> None:
        if self.played < len(self.record.moves):
            self.close_all()
            self.session.retry(self.played + 1)

    def scene(self) -> Scene:
        moves, count = self._moves(), len(self.record.moves)
        move = moves[self.played] if self.played < count else None
        better = move.better if move else None
        points = (ChartPoint(each.chance, each.mark) for each in moves)
        back, forward = (
            Button("Back", Action.BACK, self.played > 0),
            Button("Next", Action.NEXT, bool(move)),
        )
        jump = Button("Jump", Action.JUMP)
        retry, close = (
            Button("Retry", Action.RETRY, bool(move), True),
            Button("Close", Action.CLOSE),
        )
        return (
            super()
            .scene()
            ._replace(
                title=f"Review: move {move.number} of {count}" if move else "Review: the end",
                toolbar=Toolbar(
                    ((back, forward, jump), (retry, close)), ((back, forward, jump, retry, close),)
                ),
                note=self._note(move),
                chart=Chart(tuple(points), self.played),
                picked=frozenset(move.move.cells if move else ()),
                hinted=frozenset(better.cells if better else ()),
                stock_picked=move is not None and move.move == Move(),
                stock_hinted=better == Move(),
            )
        )

    def _moves(self) -> tuple[ReviewedMove, ...]:
        if self._review:
            return self._review.moves
        steps = zip(self.positions, self.record.moves, strict=False)
        return tuple(ReviewedMove(number, *step) for number, step in enumerate(steps, 1))

    def _note(self, move: ReviewedMove | None) -> Note:
        review = self._review
        if review is None:
            return _THINKING
        if move is None or not (self._has_stepped or (review.turning_point and move.sentence)):
            return Note(review.summary)
        return (
            Note(move.sentence, _TONES.get(move.mark, Tone.PLAIN)) if move.sentence else _THINKING
        )
