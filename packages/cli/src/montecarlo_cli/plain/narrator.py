"""Say what has changed since the last line that the player typed."""

from montecarlo_cli.describe import ending
from montecarlo_cli.plain.board import blamed_lines, board_lines, counts
from montecarlo_cli.plain.pages import page_lines, table_words, type_one_of
from montecarlo_cli.streams import TO_ASCII, tell
from montecarlo_core import Mode, SessionState, Status, format_time
from montecarlo_core.display import Page, Presenter, Table
from montecarlo_core.notation.naming import move_name

_AFTERWARDS = {
    Status.WON: "Type review to judge your moves, or new to play another.",
    Status.LOST: "Type back for the last winnable position, review, or new to play another.",
}


class Narrator:
    def __init__(self, presenter: Presenter, ascii_only: bool) -> None:
        self._presenter, self._session, self._ascii_only = presenter, presenter.session, ascii_only
        self._state: SessionState | None = None
        self._page: Page | None = None
        self._step: Table | None = None
        """The step of a replay or a review that was told last."""
        self._problem: str | None = None

    def say(self, *lines: str) -> None:
        for line in lines:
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
            tell(f"warning: {state.problem}")
        self._problem = state.problem
        for notice in self._session.store.take_notices():
            tell(f"warning: {notice}")

    def show_board(self, table: Table) -> None:
        state = self._session.state
        has_clock = state.settings.show_clock and table.kind == "game"
        clock = f", time {format_time(state.elapsed)}" * has_clock
        self.say(*board_lines(table.cards), counts(table.cards) + clock, *blamed_lines(table.cards))
        if table.kind == "game" and table.is_over:
            self.say(ending(state.rules, state.position, len(state.moves)))
            self.say(_AFTERWARDS[state.status])
        elif table.kind == "puzzle" and table.banner:
            self.say(table.banner.text)

    def _tell_game(self, before: SessionState | None, state: SessionState, table: Table) -> None:
        def is_new(name: str) -> bool:
            return before is None or getattr(before, name) != getattr(state, name)

        if is_new("game_id"):
            details = [each for each in table.details[::-1] if each != state.outlook]
            seed = f"seed {state.seed}"  # which today's deal goes without at the table
            details += [seed] * (state.seed is not None and seed not in details)
            self.say(", ".join([table.title, *details]))
        has_moved = is_new("game_id") or is_new("position")
        for step in state.steps if has_moved else ():
            verb = "The computer plays" if step.by_computer else "Played"
            move = move_name(state.rules, step.before, step.move, typed=True)
            self.say(f"{'Took back' if step.backwards else verb} {move}.")
        if state.mode is Mode.PAUSED and is_new("mode"):
            self.say("Paused. Press Enter to go on.")
        elif state.preview and is_new("preview"):
            self.say("Preview; nothing has moved:", *board_lines(table.cards))
        elif state.mode in (Mode.PLAYING, Mode.OVER):
            if has_moved or (before and before.mode is Mode.PAUSED):
                self.show_board(table)
            if state.outlook and (has_moved or is_new("outlook")):
                self.say(f"Outlook: {state.outlook}.")
            if state.note.text and (has_moved or is_new("note")):
                self.say(state.note.text, *([] if has_moved else blamed_lines(table.cards)))
            if table.kind == "puzzle" and (is_new("game_id") or is_new("status")):
                words = list(table_words(table, only_main=True))
                self.say(type_one_of(words if table.is_over else ["a move", *words]))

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
        counters = (f"{each.label} {each.value}" for each in table.counters if each.label != "Left")
        self.say(", ".join([table.title, *counters]))
        self.show_board(table)
        self.say(table.note.text, type_one_of(list(table_words(table))))
