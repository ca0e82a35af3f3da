"""The presenter: it turns a session into screens, and a front end's input into calls on it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import tzinfo
from functools import partial

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.display.cards import deals, legal_moves
from montecarlo_core.display.game_table import game_table
from montecarlo_core.display.languages import Language, best_language
from montecarlo_core.display.letters import fitted
from montecarlo_core.display.links import read_link
from montecarlo_core.display.navigator import FrontEnd, Navigator, OtherTable
from montecarlo_core.display.offers import Offers
from montecarlo_core.display.pages import PAGES
from montecarlo_core.display.values import Action, Look, Page, Row, Screen, Table
from montecarlo_core.rules.asking import PolicyError
from montecarlo_core.rules.grid import STOCK, WASTE, Cell, as_cell
from montecarlo_core.rules.rules import Rules
from montecarlo_core.session.dealer import Deal
from montecarlo_core.session.jobs import Job
from montecarlo_core.session.session import Session
from montecarlo_core.session.state import Mode, Note, Question, SessionState, Step


class Presenter:
    """A front end passes its input to these methods, and then draws the `screen`.

    - `is_local` is false where the player sits at another machine or in a browser, and so can
      neither quit nor export a file.
    - Settings offers sound and vibration only where a front end has them.
    - `zone` is the player's time zone, if it is not this machine's.
    - `languages` are those that the player's system asks for, and apply unless Settings has one.
      `encoding` is that of a terminal, which may lack a language's letters.
    """

    def __init__(
        self,
        session: Session,
        *,
        has_keyboard: bool = True,
        is_local: bool = True,
        has_sound: bool = False,
        has_vibration: bool = False,
        zone: tzinfo | None = None,
        languages: Sequence[str] = (),
        encoding: str = "utf-8",
    ) -> None:
        self.session = session
        front_end = FrontEnd(has_keyboard, is_local, has_sound, has_vibration, zone, encoding)
        self._navigator = Navigator(session, front_end, PAGES)
        self._wishes = languages
        self._steps_seen: dict[str, Step] = {}
        self._numbers: dict[str, int] = {}

    @property
    def screen(self) -> Screen:
        with self._telling_of_faults():
            return self._screen()
        return self._screen()  # of the message that has taken the faulty page's place

    @property
    def language(self) -> Language:
        """That of the `screen`, in which a front end says its own phrases."""
        chosen = best_language([self.session.state.settings.language, *self._wishes])
        faces = tuple(self.rules.variant.faces.values())
        return fitted(chosen, self._navigator.front_end.encoding, faces)

    @property
    def rules(self) -> Rules:
        """Those of the table that is shown, for a front end's geometry."""
        return self._replay.record.rules if self._replay else self.session.state.rules

    def set_extras(self, extras: Sequence[Action]) -> None:
        """The front end's own actions. The Menu lists them, and it handles them itself."""
        self._navigator.extras = tuple(extras)

    # Input. What does not fit the screen, as when a tap arrives late, does nothing.

    def press(self, action_id: str, text: str = "") -> None:
        """Do an action of the page, or with no page, of the table. `text` is a page's entry."""
        state, offer = self.session.state, Offers()
        if state.mode is Mode.CLOSED:
            return
        self._navigator.typed_text = text
        with self._telling_of_faults():
            if not self._page(state, offer):
                self._table(state, offer)
            if handler := offer.handlers.get(action_id):
                handler()

    def pick(self, spot_id: str | None) -> None:
        """A tap on a place or a pile. None is a tap beside them, which puts the cards down.

        Any tap stops what is playing by itself.
        """
        if self._replay:
            self._replay.stop()
        if not self._takes_taps:
            return
        state, cell = self.session.state, _cell(spot_id)
        if cell == STOCK and deals(state.rules) and not state.rules.card_at(state.position, STOCK):
            self.session.deal()
        else:
            self.session.pick(cell)

    def drag(self, start_id: str, end_id: str | None) -> None:
        """Drop one card on another, or on nothing. The stock's card turns onto the waste."""
        start, end = _cell(start_id), _cell(end_id)
        if not self._takes_taps or start is None:
            return
        state = self.session.state
        moves = legal_moves(state.rules, state.position)
        pair_with_waste = any({STOCK, WASTE} <= set(move.cells) for move in moves)
        if (start, end) == (STOCK, WASTE) and state.position.stock and not pair_with_waste:
            self.session.deal()
        else:
            self.session.drag(start, end)

    def go_to(self, index: int) -> None:
        """A tap on a point of the chart."""
        if self._replay:
            self._replay.go_to(index)

    def back(self) -> None:
        """Close whatever is on top. With nothing over it, that may be a puzzle."""
        if self.session.state.question:
            self.session.answer(False)
        elif self._navigator.layers:
            self._navigator.close()
        elif self._can_leave(self.session.state):
            self.session.leave_puzzle()

    def open_page(self, name: str) -> None:
        """Open a page by its id, such as "statistics", or the "review"."""
        with self._telling_of_faults():
            self._navigator.open_named(name)

    def open_link(self, text: str, default_game: str | None = None) -> None:
        """Go to the deal of a link. The game in hand is kept, and a deal that was begun resumes."""
        try:
            link = read_link(text, self.session.registry, default_game)
        except InputError as error:
            self.tell(Phrase("This link cannot be opened"), Note.of(error).text)
            return
        self.session.answer(False)
        self._navigator.close_all()
        if link.puzzle_level is None:
            self.session.visit(Deal(link.rules, link.number))
        else:
            self.session.puzzle(link.number, level=link.puzzle_level, rules=link.rules)

    def tell(self, title: str, text: str) -> None:
        """Show the front end's own message."""
        self._navigator.tell(title, text)

    def ask(self, title: str, text: str, yes: str, then: Callable[[], object]) -> None:
        """Ask the front end's own question."""
        self._navigator.ask(title, text, yes, self._navigator.at_the_table(then))

    # Time and slow work, as in `Session`.

    def step_away(self, unseen_seconds: float = 0.0) -> None:
        self.session.step_away(unseen_seconds)

    def come_back(self) -> None:
        if not self._navigator.layers:
            self.session.come_back()

    def take_jobs(self) -> list[Job]:
        return self.session.take_jobs()

    def update(self) -> None:
        game_id = self.session.state.game_id if self._replay else None
        self.session.update()
        if game_id and self.session.state.game_id != game_id:
            self._navigator.close_all()  # a slow deal has come, and its review is of the last game
        for layer in self._navigator.layers:
            if not callable(layer):
                layer.update()

    @property
    def _replay(self) -> OtherTable | None:
        return next((each for each in self._navigator.layers[::-1] if not callable(each)), None)

    @property
    def _takes_taps(self) -> bool:
        state = self.session.state
        return not (self._navigator.layers or state.question or state.mode is Mode.CLOSED)

    def _screen(self) -> Screen:
        state, replay, language = self.session.state, self._replay, self.language
        settings = state.settings
        screen = Screen(
            self._table(state, Offers()),
            self._page(state, Offers()),
            Look(
                settings.theme,
                settings.four_colour,
                settings.motion,
                language.tag,
                settings.sound,
                settings.vibration,
            ),
            depth=len(self._navigator.layers) + bool(state.question) + self._can_leave(state),
            update_in=replay.update_in if replay else state.update_in,
            closed=state.mode is Mode.CLOSED,
        )
        return language.translated(screen)

    def _can_leave(self, state: SessionState) -> bool:
        """Typed play closes whatever is open before each move, so there a puzzle does not count."""
        return bool(state.puzzle) and not self.session.typed and state.mode is not Mode.CLOSED

    @contextmanager
    def _telling_of_faults(self) -> Iterator[None]:
        """A plugin's policy can fail in any position that a page or a replay shows."""
        try:
            yield
        except PolicyError as error:
            self._navigator.close_all()
            self.tell(Phrase("This game has a fault"), Note.of(error).text)

    def _table(self, state: SessionState, offer: Offers) -> Table:
        if self._replay:
            return self._replay.table(offer, partial(self._number_of, "replay"))
        return game_table(self._navigator, state, offer, partial(self._number_of, "game"))

    def _page(self, state: SessionState, offer: Offers) -> Page | None:
        if state.question:
            return self._question(state.question, offer)
        top = self._navigator.layers[-1] if self._navigator.layers else None
        return top(self._navigator, offer) if callable(top) else None

    def _question(self, question: Question, offer: Offers) -> Page:
        session = self.session
        buttons = (
            offer("close", question.no, lambda: session.answer(False), keys=("escape", "q")),
            offer("yes", question.yes, lambda: session.answer(True), primary=True),
        )
        rows = [Row(text=question.text)]
        if question.can_keep:
            label, about = Phrase("Keep it for later"), Phrase("It waits in Saved games.")
            keep = offer("keep", label, session.keep_for_later, about=about)
            rows.append(Row(choices=(keep,)))
        return Page("question", question.title, tuple(rows), buttons, is_question=True)

    def _number_of(self, table: str, step: Step) -> int:
        """A number that changes with each step of a table, even if the step equals the last."""
        if self._steps_seen.get(table) is not step:
            self._steps_seen[table] = step
            self._numbers[table] = max(self._numbers.values(), default=0) + 1
        return self._numbers[table]


def _cell(spot_id: str | None) -> Cell | None:
    with suppress(InputError):
        return None if spot_id is None else as_cell(spot_id)
    return None
