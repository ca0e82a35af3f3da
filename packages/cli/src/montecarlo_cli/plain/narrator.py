"""Say what has changed since the last line that the player typed."""

from collections.abc import Iterator

from montecarlo_cli.describe import ending
from montecarlo_cli.plain.board import board_lines, marked_lines
from montecarlo_cli.plain.pages import page_lines, table_words, type_one_of, typed_name
from montecarlo_cli.streams import TO_ASCII, tell
from montecarlo_core import Mode, SessionState, Status, Step, format_time
from montecarlo_core.display import (
    ENGLISH,
    Highlight,
    Page,
    Phrase,
    Presenter,
    Table,
    joined,
    labelled,
    move_name,
)

# Translators: the values are words that the player types, which stay English.
_AFTER_A_WIN = Phrase(
    "Type {review} to judge your moves, {share}, or {new} to play another.",
    review="review",
    share="share",
    new="new",
)
_AFTER_A_LOSS = Phrase(
    "Type {back} for the last winnable position, {review}, or {new} to play another.",
    back="back",
    review="review",
    new="new",
)
_CAN_FINISH = Phrase("Any order of moves wins now. Finish plays the rest.")
_STUCK = Phrase.in_context("before a list of cards that cannot leave", "Stuck")


class Narrator:
    def __init__(self, presenter: Presenter, ascii_only: bool) -> None:
        self._presenter, self._session, self._ascii_only = presenter, presenter.session, ascii_only
        self._state: SessionState | None = None
        self._page: Page | None = None
        self._step: Table | None = None
        """The step of a replay or a review that was told last."""
        self._problem: str | None = None

    def say(self, *lines: str) -> None:
        for line in map(self._presenter.language.say, lines):
            print(line.translate(TO_ASCII) if self._ascii_only else line)

    def start_afresh(self) -> None:
        """Forget the last note, preview and page, so that asking again tells them again."""
        self._state, self._page, self._step = self._session.state, None, None

    def tell_news(self, is_final: bool) -> None:
        """A page or a step of a review is told only when it `is_final`, with no job running."""
        before, state, screen = self._state, self._session.state, self._presenter.screen
        if not screen.depth:
            self._state, self._page, self._step = state, None, None
            self._tell_game(before, state, screen.table)
        elif is_final and screen.page:
            self._tell_page(screen.page)
        elif is_final:
            self._tell_step(screen.table)
        if state.problem and state.problem != self._problem:
            self._warn(state.problem)
        self._problem = state.problem
        for notice in self._session.store.take_notices():
            self._warn(notice)

    def show_board(self, table: Table) -> None:
        state = self._session.state
        self.say(*board_lines(table.cards), self._counts(table), *_marked_lines(table))
        if table.kind == "game" and table.is_over:
            self.say(ending(state.rules, state.position, len(state.moves)))
            self.say(_AFTER_A_WIN if state.status is Status.WON else _AFTER_A_LOSS)
        elif table.kind == "puzzle" and table.banner:
            self.say(table.banner.text)

    def _warn(self, problem: str) -> None:
        tell(self._presenter.language.say(Phrase("warning: {problem}", problem=problem)))

    def _counts(self, table: Table) -> str:
        """Such as "Left 50, stock 23, waste 1, pass 1 of 3", which the deck reader reads back."""
        state, cards, language = self._session.state, table.cards, self._presenter.language
        piles = [pile for pile in (cards.stock, cards.waste) if pile]
        left = Phrase("Left {count}", count=sum(spot.size for spot in (*cards.places, *piles)))
        parts = [left, *(pile.caption for pile in piles), cards.passes]
        if state.settings.show_clock and table.kind == "game":
            parts.append(Phrase("Time {time}", time=format_time(state.elapsed)))
        line = language.say(joined(", ", filter(None, parts)))
        return line.capitalize() if language.tag == ENGLISH.tag else line

    def _tell_game(self, before: SessionState | None, state: SessionState, table: Table) -> None:
        def is_new(name: str) -> bool:
            return before is None or getattr(before, name) != getattr(state, name)

        if is_new("game_id"):
            self.say(joined(", ", [table.title, *table.details[::-1]]))
        has_moved = is_new("game_id") or is_new("position")
        if has_moved:
            self.say(*(_step_in_words(state, step) for step in state.steps))
        if state.mode is Mode.PAUSED and is_new("mode"):
            self.say(Phrase("Paused. Press Enter to go on."))
        elif state.preview and is_new("preview"):
            self.say(Phrase("Preview; nothing has moved:"), *board_lines(table.cards))
        elif state.mode in (Mode.PLAYING, Mode.OVER):
            if has_moved or (before and before.mode is Mode.PAUSED):
                self.show_board(table)
            if state.outlook and (has_moved or is_new("outlook")):
                self.say(Phrase("Outlook: {outlook}.", outlook=state.outlook))
            if state.note.text and (has_moved or is_new("note")):
                self.say(state.note.text, *([] if has_moved else _marked_lines(table)))
            if state.can_finish and has_moved:
                self.say(_CAN_FINISH, type_one_of(["finish"]))
            if table.kind == "puzzle" and (is_new("game_id") or is_new("status")):
                words = list(map(typed_name, table_words(table, only_main=True).values()))
                self.say(type_one_of(words if table.is_over else [Phrase("a move"), *words]))

    def _tell_page(self, page: Page) -> None:
        """Of a page that stays open, only the lines that changed are said again."""
        is_same = self._page is not None and self._page.id == page.id and not page.entry
        told = set(page_lines(self._page)) if self._page and is_same else set()
        self.say(*(line for line in page_lines(page) if line not in told))
        self._page, self._step = page, None

    def _tell_step(self, table: Table) -> None:
        before, self._step, self._page = self._step, table, None
        if table == before:
            return
        counters = (
            labelled(each.label, each.value) for each in table.counters if each.id != "left"
        )
        self.say(joined(", ", [table.title, *counters]))
        self.show_board(table)
        self.say(table.note.text, type_one_of(list(map(typed_name, table_words(table).values()))))


def _marked_lines(table: Table) -> Iterator[str]:
    """What the table shows with colours."""
    legend = {Highlight(each.id): each.value for each in table.legend}
    for mark, meaning in ({Highlight.BLAMED: _STUCK} | legend).items():
        yield from marked_lines(table.cards, mark, meaning)


def _step_in_words(state: SessionState, step: Step) -> Phrase:
    move = move_name(state.rules, step.before, step.move, typed=True)
    if step.backwards:
        return Phrase("Took back {move}.", move=move)
    if step.by_computer:
        return Phrase("The computer plays {move}.", move=move)
    return Phrase("Played {move}.", move=move)
