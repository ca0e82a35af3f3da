"""The game as typed lines, for screen readers and pipes."""

from collections.abc import Callable
from difflib import get_close_matches

from montecarlo_cli.describe import ending, heading, move_with_cards
from montecarlo_cli.plain.board import board_lines, counts, review_lines
from montecarlo_cli.streams import TO_ASCII, tell
from montecarlo_cli.typed_lines import noticing_ctrl_z, read_line
from montecarlo_core import (
    Deal,
    InputError,
    Mode,
    ParseError,
    Session,
    SessionState,
    Settings,
    Status,
    format_time,
    parse_seed,
    printable,
)

_SHORT = {
    "u": "undo",
    "r": "redo",
    "h": "hint",
    "n": "new",
    "q": "quit",
    "?": "help",
    "exit": "quit",
}
_AFTERWARDS = {
    Status.WON: "Type review to judge your moves, or new to play another.",
    Status.LOST: "Type back for the last winnable position, review, or new to play another.",
}
_HELP = """\
Type a move by its cells (a1-b2), or by its cards (KS-KD). Where dealing is a move: deal. Or type:
board: show the cards.  moves: list the legal moves.  preview MOVE: see where cards land.
hint, or fair for a hint that does not look at the stock.  watch: the computer finishes.
undo.  redo.  back: return to the last winnable position.  pause: stop the clock.
new, new SEED or new today.  new easy, medium, hard or any: choose a level.  restart.
games: list your other unfinished games.  resume NUMBER.
review: judge each move.  review NUMBER: show that move.  retry NUMBER: play it again.
stats.  help.  quit: the game is kept.
Left counts the cards that remain, and best is your fastest win with these rules."""


class PlainTable:
    def __init__(self, session: Session, ascii_only: bool) -> None:
        self._session, self._ascii_only = session, ascii_only
        self._shown: SessionState | None = None
        self._commands: dict[str, Callable[[str], None]] = {
            "back": lambda _: session.go_back(),
            "board": lambda _: self._show_board(session.state),
            "fair": lambda _: session.hint(fair=True),
            "games": self._list_games,
            "help": self._help,
            "hint": lambda _: session.hint(),
            "moves": self._list_moves,
            "new": self._new,
            "pause": lambda _: session.pause(),
            "preview": session.preview,
            "quit": lambda _: session.quit(),
            "redo": lambda _: session.redo(),
            "restart": lambda _: session.restart(),
            "resume": self._resume,
            "retry": lambda text: session.retry(_number(text, "retry")),
            "review": self._review,
            "stats": self._statistics,
            "undo": lambda _: session.undo(),
            "watch": lambda _: session.watch(),
        }

    def run(self) -> None:
        """Play until `quit` or the end of input."""
        session = self._session
        self._say("Type a move, such as a1-b2, or help.")
        while self._catch_up().mode is not Mode.CLOSED:
            with noticing_ctrl_z(session.step_away, session.come_back):
                line = read_line("> ")
            if line is None:
                return
            try:
                self._obey(line)
            except InputError as error:
                self._say(f"No: {error}")

    def _obey(self, line: str) -> None:
        session, state = self._session, self._session.state
        word, _, rest = line.lower().partition(" ")
        word = _SHORT.get(word, word)
        if state.question:
            session.answer(word in ("y", "yes"))
            if word not in ("y", "yes"):
                self._say("The game goes on.")
        elif state.mode is Mode.PAUSED and word != "quit":
            session.cancel()
        elif word in self._commands or line:
            session.cancel()  # so that a repeated hint or preview is said again
            self._shown = session.state
            self._commands.get(word, lambda _: self._play(line))(rest)

    def _catch_up(self) -> SessionState:
        """Do the session's jobs, and tell what happens, until it waits for the player."""
        session = self._session
        while True:
            jobs = session.take_jobs()
            self._tell_news(state := session.state)
            if not jobs and state.mode is not Mode.WATCHING:
                return state
            for job in jobs:
                job.run(self._take_news)
            session.update()

    def _take_news(self) -> None:
        self._session.update()
        self._tell_news(self._session.state)

    def _tell_news(self, state: SessionState) -> None:
        before, self._shown = self._shown, state

        def is_new(name: str) -> bool:
            return before is None or getattr(before, name) != getattr(state, name)

        if is_new("game_id"):
            self._say(", ".join(filter(None, (heading(state.rules, state.seed), state.level))))
        has_moved = is_new("game_id") or is_new("position")
        if has_moved:
            self._tell_steps(state)
        if state.question and is_new("question"):
            self._say(f"{state.question.title} {state.question.text} Type yes or no.")
        elif state.mode is Mode.PAUSED and is_new("mode"):
            self._say("Paused. Press Enter to go on.")
        elif state.preview and is_new("preview"):
            self._say("Preview; nothing has moved:", *board_lines(state.rules, state.preview.after))
        elif state.mode in (Mode.PLAYING, Mode.OVER):
            if has_moved or (before and before.mode is Mode.PAUSED):
                self._show_board(state)
            if state.outlook and (has_moved or is_new("outlook")):
                self._say(f"Outlook: {state.outlook}.")
            if state.note.text and (has_moved or is_new("note")):
                self._say(state.note.text)
        problem = state.problem if is_new("problem") else None
        for warning in filter(None, (*self._session.store.take_notices(), problem)):
            tell(f"warning: {warning}")

    def _tell_steps(self, state: SessionState) -> None:
        for step in state.steps:
            verb = "The computer plays" if step.by_computer else "Played"
            move = move_with_cards(state.rules, step.before, step.move)
            self._say(f"{'Took back' if step.backwards else verb} {move}.")

    def _show_board(self, state: SessionState) -> None:
        rules, view = state.rules, state.rules.view(state.position)
        clock = f", time {format_time(state.elapsed)}" if state.settings.show_clock else ""
        self._say(*board_lines(rules, view), counts(rules, view) + clock)
        if state.status is not Status.PLAYING:
            self._say(ending(rules, state.position, len(state.moves)), _AFTERWARDS[state.status])

    def _say(self, *lines: str) -> None:
        for line in lines:
            print(line.translate(TO_ASCII) if self._ascii_only else line)

    def _play(self, line: str) -> None:
        try:
            self._session.play(line)
        except ParseError:
            if close := get_close_matches(line.lower(), [*self._commands, "deal"], n=1):
                guess = f"'{printable(line)}' is unknown; did you mean {close[0]}?"
                raise InputError(guess) from None
            raise

    def _list_moves(self, _: str) -> None:
        rules, position = self._session.state.rules, self._session.state.position
        moves = [move_with_cards(rules, position, move) for move in rules.moves(position)]
        self._say(f"Legal moves: {', '.join(moves) or 'none'}.")

    def _review(self, text: str) -> None:
        number = _number(text, "review") if text else None
        session = self._session
        session.review()
        told = None

        def tell_first_news() -> None:
            nonlocal told
            session.update()
            if not (told or number) and (reviewing := session.state.reviewing):
                told = reviewing.so_far
                self._say(*([told.summary] if told and not told.done else []))

        for job in session.take_jobs():
            job.run(tell_first_news)
        if (reviewing := session.state.reviewing) and reviewing.so_far:
            self._say(*review_lines(reviewing.record.rules, reviewing.so_far, number))

    def _new(self, text: str) -> None:
        if text in (*Settings.LEVELS, "any"):
            self._session.change_setting("level", "" if text == "any" else text)
            text = ""
        is_daily = text in ("today", "daily")
        seed = parse_seed(text) if text and not is_daily else None
        self._session.new_game(Deal(seed=seed, daily=is_daily))

    def _list_games(self, _: str) -> None:
        games = self._session.unfinished_games()
        for number, game in enumerate(games, 1):
            name = heading(game.rules, game.seed)
            self._say(f"{number}. {name}: {game.left} cards left, {format_time(game.seconds)}")
        self._say("Type resume and a number." if games else "You have no other unfinished game.")

    def _resume(self, text: str) -> None:
        games = {str(n): game for n, game in enumerate(self._session.unfinished_games(), 1)}
        if text not in games:
            raise InputError("type resume and the number of a game; games lists them")
        self._session.switch_to(games[text])

    def _statistics(self, _: str) -> None:
        totals = self._session.store.statistics(self._session.state.rules)
        self._say(
            f"Played {totals.played}, won {totals.won}, streak {totals.streak}, best streak "
            f"{totals.best_streak}, best time {format_time(totals.best)}, best without hints or "
            f"undo {format_time(totals.best_unaided)}.",
            *(f"{level.capitalize()}: played {n}, won {won}." for level, n, won in totals.levels),
        )

    def _help(self, _: str) -> None:
        for title, paragraph in self._session.state.rules.explain():
            self._say(title, paragraph)
        self._say(_HELP)


def _number(text: str, command: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise InputError(f"type {command} and the number of a move")
    return int(text)
