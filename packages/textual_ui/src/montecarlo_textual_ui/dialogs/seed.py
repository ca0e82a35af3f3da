"""Enter a seed."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from montecarlo_core import InputError, Note, Session, parse_seed, printable
from montecarlo_textual_ui.dialogs.base import Dialog, paragraph
from montecarlo_textual_ui.screens.base import bind
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile, rows

_LONGEST = 40


class SeedDialog(Dialog):
    """The keypad is for phones, where no keyboard rises.

    Textual's Input would take a burst of keys out of order, so the dialog keeps the text itself.
    """

    BINDINGS: ClassVar[list[BindingType]] = [bind("backspace,delete", "delete")]

    def __init__(
        self, session: Session, surroundings: Surroundings, then: Callable[[int], None]
    ) -> None:
        self._then, self._text = then, ""
        self._field, self._error = paragraph("_", "field"), paragraph("", "error")
        keys = [Tile(digit, partial(self._add, digit)) for digit in "1234567890"]
        delete = Tile("Delete", self.action_delete)
        for tile in (*keys, delete):
            tile.can_focus = False  # so that Enter still deals
        body = [self._field, self._error, *rows(*keys, of=5)]
        footer = [delete, Tile("Deal", self._deal, main=True)]
        super().__init__(session, surroundings, "Enter a seed", body, footer, "Cancel")

    def take_input(self, event: events.Event) -> bool:
        if isinstance(event, events.Paste):
            self._add(printable(event.text[: 2 * _LONGEST].strip()))
        elif isinstance(event, events.Key) and event.is_printable:
            self._add(event.character or "")
        else:
            return super().take_input(event)
        return True

    def action_delete(self) -> None:
        self._text = self._text[:-1]
        self._add("")

    def _add(self, text: str) -> None:
        self._text = (self._text + text)[:_LONGEST]
        self._field.update(f"{self._text}_")

    def _deal(self) -> None:
        try:
            seed = parse_seed(self._text)
        except InputError as error:
            self._error.update(Note.of(error).text)
        else:
            self.action_close()
            self._then(seed)
