"""What lies over the table: pages, a replay or a review."""

from collections.abc import Callable, Mapping
from datetime import tzinfo
from typing import NamedTuple, Protocol

from montecarlo_core.common.phrases import Phrase
from montecarlo_core.display.offers import Handler, Offers
from montecarlo_core.display.values import Action, Page, Row, Table
from montecarlo_core.games.record import Record
from montecarlo_core.session.session import Session
from montecarlo_core.session.state import Step

CLOSE, CANCEL = Phrase.in_context("button", "Close"), Phrase("Cancel")
BACK = Phrase.in_context("button that returns to the page before", "Back")


class FrontEnd(NamedTuple):
    """What a front end can do, as `Presenter` describes it."""

    has_keyboard: bool
    is_local: bool
    has_sound: bool
    has_vibration: bool
    zone: tzinfo | None
    encoding: str


class OtherTable(Protocol):
    """A table that takes the place of the game's, such as a replay."""

    record: Record

    @property
    def update_in(self) -> float | None: ...

    def update(self) -> None: ...

    def go_to(self, played: int) -> None: ...

    def stop(self) -> None: ...

    def table(self, offer: Offers, number_of: Callable[[Step], int]) -> Table: ...


# A page is built afresh for every screen, so that it always shows the session as it is now.
PageBuilder = Callable[["Navigator", Offers], Page]
Layer = PageBuilder | OtherTable
Openers = Mapping[str, Callable[["Navigator"], Layer]]


class Navigator:
    """The game's clock stops while anything is open. `typed_text` is in a page's field."""

    def __init__(self, session: Session, front_end: FrontEnd, openers: Openers) -> None:
        self.session, self.front_end, self._openers = session, front_end, openers
        self.extras: tuple[Action, ...] = ()
        self.layers: list[Layer] = []
        self.typed_text = ""

    def open(self, layer: Layer) -> None:
        self.session.step_away()
        self.layers.append(layer)

    def open_named(self, name: str) -> None:
        self.open(self._openers[name](self))

    def close(self) -> None:
        del self.layers[-1:]
        if not self.layers:
            self.close_all()

    def close_all(self) -> None:
        self.layers.clear()
        self.session.cancel_job()
        self.session.come_back()

    def at_the_table(self, then: Handler) -> Handler:
        """A handler that first closes everything."""

        def close_and_go_on() -> None:
            self.close_all()
            then()

        return close_and_go_on

    def closer(self, offer: Offers, label: str = CLOSE, *more_keys: str) -> Action:
        """A page's first button."""
        return offer("close", label, self.close, keys=("escape", "q", *more_keys))

    def tell(self, title: str, text: str) -> None:
        def message(navigator: Navigator, offer: Offers) -> Page:
            return Page("message", title, (Row(text=text),), (self.closer(offer),))

        self.open(message)

    def ask(self, title: str, text: str, yes: str, then: Handler) -> None:
        """For what cannot be undone, so neither answer is the primary one."""

        def agree() -> None:
            self.close()
            then()

        def question(navigator: Navigator, offer: Offers) -> Page:
            buttons = self.closer(offer, CANCEL), offer("yes", yes, agree)
            return Page("question", title, (Row(text=text),), buttons, is_question=True)

        self.open(question)
