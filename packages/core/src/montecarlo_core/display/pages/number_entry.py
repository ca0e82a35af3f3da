"""A page that asks for a number, such as a seed."""

from collections.abc import Callable
from dataclasses import dataclass

from montecarlo_core.common.errors import InputError
from montecarlo_core.display.navigator import CANCEL, Navigator
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.values import NumberField, Page
from montecarlo_core.notation.seeds import parse_seed
from montecarlo_core.session.state import Note


@dataclass
class NumberEntry:
    """The number is read as a seed is. One that is no seed has a `refusal` of its own."""

    title: str
    label: str
    button: str
    then: Callable[[int], None]
    refusal: str = ""
    _error: str = ""

    def __call__(self, navigator: Navigator, offer: Offers) -> Page:
        def accept() -> None:
            try:
                number = parse_seed(navigator.typed_text)
            except InputError as error:
                self._error = self.refusal or Note.of(error).text
            else:
                navigator.close_all()
                self.then(number)

        buttons = (
            offer("close", CANCEL, navigator.close, keys=("escape",)),  # Q is text here
            offer("accept", self.button, accept, primary=True),
        )
        return Page("number", self.title, (), buttons, NumberField(self.label, self._error))
