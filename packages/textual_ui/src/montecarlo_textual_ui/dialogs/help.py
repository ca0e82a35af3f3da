"""The rules in hand, the controls and some advice."""

from typing import ClassVar

from textual.binding import BindingType

from montecarlo_core import Rules, Session
from montecarlo_textual_ui.dialogs.base import Dialog, paragraph
from montecarlo_textual_ui.screens.base import bind
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile

_TABLE = """\
Undo takes a move back, and Redo makes it again.
Hint marks a move that keeps the deal winnable.
Left counts the cards that remain.
Best is your fastest win with these rules."""
_MENU = """\
Preview on/off shows where the cards will land before you commit a move.
Watch solution has the computer play on, which is not your win.
Last winnable undoes to the last position that could be won. After a loss it is the button Go back.
Saved games lists your other unfinished games."""
_REVIEW = """\
After a game, Review marks the only move that kept the win (!), a mistake (?), and a sound move \
that met bad luck (~). Its chart is the share of the unseen cards' orders that could still be won, \
not your odds of winning. Retry plays on from the move that is shown."""
_KEYS = """\
Arrows  move the cursor
Enter   pick a card (or Space)
Esc     put it down
u Undo       r Redo     h Hint
v Preview    w Watch    p Pause
b Last winnable         d Deal
e Review, after a game
n New game   m Menu     ? Help
s Statistics o Settings"""
_TIPS = """\
Look before you take the first move that you see: their order often decides the game.
Keep a move in hand for when the others run out.
Hints, undo and the winnable indicator keep a win off the unaided record."""


class HelpDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("down", "scroll_by(1)"),
        bind("up", "scroll_by(-1)"),
        bind("question_mark", "close"),
    ]

    def __init__(self, session: Session, surroundings: Surroundings) -> None:
        rules = session.state.rules
        rule, *questions = rules.explain()
        keys = _KEYS if surroundings.visitor else f"{_KEYS} q Quit"
        sections = [
            rule,
            ("Controls", _controls(rules)),
            ("On the table", _TABLE),
            ("In the Menu", _MENU),
            ("Review", _REVIEW),
            *questions,
            *([("Keys", keys)] if surroundings.has_keyboard else []),
            ("Tips", _TIPS),
        ]
        body = [
            part
            for heading, text in sections
            for part in (paragraph(heading, "heading"), paragraph(text))
        ]
        super().__init__(session, surroundings, rules.title, body, [Tile("More", self._show_more)])

    def action_scroll_by(self, lines: int) -> None:
        self.body.scroll_relative(y=lines, animate=False)

    def _show_more(self) -> None:
        if self.body.is_vertical_scroll_end:
            self.body.scroll_home(animate=False)
        else:
            self.action_page(1)


def _controls(rules: Rules) -> str:
    picking = "Tap the cards of a move one after another, or drag a card onto its partner."
    if rules.variant.passes:
        return f"{picking} Tap Turn to bring the stock's next card."
    return picking if rules.variant.auto_refill else f"{picking} Tap the stock to deal."
