"""The rules in hand, the controls and some advice."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from montecarlo_core import Rules
from montecarlo_textual_ui.dialogs.base import Dialog, Option, Tile, paragraph

_CONTROLS = """\
Tap a card and then its partner, or drag one onto the other. Where dealing is a move, tap \
the stock."""
_KEYS = """\
Arrows  move the cursor
Enter   pick a card (or Space)
Esc     put it down
d deal     u undo     r redo
h hint     v preview  w watch
b go back  p pause    n new
s stats    o settings m menu
? help     q quit"""
_TIPS = """\
The order of your pairs decides the game, so look before taking the first one you see.
A move can part a pair as easily as make one. Preview shows where the cards will land.
Keep a pair in hand for when the others run out.
After a loss, Go back finds the last position that could be won.
Hints, undo and the winnable indicator keep a win off the unaided record."""


class HelpDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "line(1)"),
        Binding("up", "line(-1)"),
        Binding("question_mark", "close"),
    ]

    def __init__(self, rules: Rules, has_keyboard: bool) -> None:
        rule, *questions = rules.explain()
        keys = [("Keys", _KEYS)] if has_keyboard else []
        sections = [rule, ("Controls", _CONTROLS), *questions, *keys, ("Tips", _TIPS)]
        body = [
            part
            for heading, text in sections
            for part in (paragraph(heading, "heading"), paragraph(text))
        ]
        super().__init__(rules.title, body, [Tile(Option("more", "More"))])

    def choose(self, tile: Tile) -> None:
        if not tile.value:
            super().choose(tile)
        elif self.body.is_vertical_scroll_end:
            self.body.scroll_home(animate=False)
        else:
            self.action_page(1)

    def action_line(self, direction: int) -> None:
        self.body.scroll_relative(y=direction, animate=False)
