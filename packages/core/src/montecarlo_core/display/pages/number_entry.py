"""A page that asks for a number, such as a seed."""

from collections.abc import Callable

from montecarlo_core.common.errors import InputError
from montecarlo_core.display.navigator import Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import NumberField, Page
from montecarlo_core.notation.seeds import parse_seed
from montecarlo_core.session.state import Note


class NumberEntry:
    def __init__(self, title: str, label: str, button: str, then: Callable[[int], None]) -> None:
        self._title, self._label, self._button, self._then = title, label, button, then
        self._error = ""

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        def accept() -> None:
            try:
                number = parse_seed(navigator.typed_text)
            except InputError as error:
                # A puzzle's number is written like a seed, but should not be called one.
                self._error = Note.of(error).text.replace("A seed", f"A {self._label.lower()}")
            else:
                navigator.close_all()
                self._then(number)

        buttons = (
            offer("close", "Cancel", navigator.close, keys=("escape",)),  # Q is text here
            offer("accept", self._button, accept, primary=True),
        )
        return Page("number", self._title, (), buttons, NumberField(self._label, self._error))
