"""What lies over the table: pages, a replay or a review."""

from collections.abc import Callable
from datetime import tzinfo
from typing import TYPE_CHECKING

from montecarlo_core.display.offers import Handler, Offers
from montecarlo_core.display.streaks import Streak
from montecarlo_core.display.values import Action, Page, Row
from montecarlo_core.session.jobs import Topic
from montecarlo_core.session.session import Session, hand_of

if TYPE_CHECKING:
    from montecarlo_core.display.replay import Replay

# A page is built afresh for every screen, so that it always shows the session as it is now.
PageBuilder = Callable[["Navigator", Offers], Page]


class Navigator:
    """The game's clock stops while anything is open. `typed_text` is in a page's field."""

    def __init__(
        self,
        session: Session,
        has_keyboard: bool,
        is_local: bool,
        zone: tzinfo | None,
        has_sound: bool,
        has_vibration: bool,
    ) -> None:
        self.session, self.hand = session, hand_of(session)
        self.has_keyboard, self.is_local = has_keyboard, is_local
        self.zone, self.has_sound, self.has_vibration = zone, has_sound, has_vibration
        self.extras: tuple[Action, ...] = ()
        self.layers: list[PageBuilder | Replay] = []
        self.typed_text = ""

    def open(self, layer: "PageBuilder | Replay") -> None:
        self.session.step_away()
        self.layers.append(layer)

    def open_named(self, name: str) -> None:
        from montecarlo_core.display.pages import PAGES  # the first cards must not wait for these

        self.open(PAGES[name](self))

    def close(self) -> None:
        del self.layers[-1:]
        if not self.layers:
            self.close_all()

    def close_all(self) -> None:
        self.layers.clear()
        self.hand.jobs.cancel(Topic.PAGE)
        self.session.come_back()

    def at_the_table(self, then: Handler) -> Handler:
        """A handler that first closes everything."""

        def close_and_go_on() -> None:
            self.close_all()
            then()

        return close_and_go_on

    def streak(self, kind: str) -> Streak:
        return Streak(self.session.store, kind, self.hand.today())

    def closer(self, offer: Offers, label: str = "Close", *more_keys: str) -> Action:
        """A page's first button."""
        return offer("close", label, self.close, keys=("escape", "q", *more_keys))

    def tell(self, title: str, text: str) -> None:
        def message(navigator: Navigator, offer: Offers) -> Page:
            return Page("message", title, (Row(text=text),), (self.closer(offer),))

        self.open(message)

    def ask(self, title: str, text: str, yes: str, then: Handler) -> None:
        def question(navigator: Navigator, offer: Offers) -> Page:
            agree = offer("yes", yes, self.at_the_table(then), primary=True)
            buttons = self.closer(offer, "Cancel"), agree
            return Page("question", title, (Row(text=text),), buttons, is_question=True)

        self.open(question)
