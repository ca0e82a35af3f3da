"""Read typed lines, and turn each into calls on the presenter or its session."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from itertools import takewhile

from montecarlo_cli.plain.board import NONE
from montecarlo_cli.plain.help import HELP
from montecarlo_cli.plain.narrator import Narrator
from montecarlo_cli.plain.pages import chosen_on, table_words, typed_name, waits_for_a_choice
from montecarlo_cli.typed_lines import noticing_ctrl_z, read_line
from montecarlo_core import (
    Deal,
    InputError,
    Mode,
    ParseError,
    Settings,
    parse_seed,
    printable,
)
from montecarlo_core.display import (
    Page,
    Phrase,
    Presenter,
    joined,
    message_of,
    move_name,
    seed_note,
)

_SHORT = {"u": "undo", "r": "redo", "h": "hint", "n": "new", "?": "help", "exit": "quit"}
_LEVELS, _TODAY = (*Settings.LEVELS, "any"), ("today", "daily")
# The page that each of these words opens.
_PAGES = {
    "games": "saved",
    "house": "house-rules",
    "menu": "menu",
    "puzzles": "puzzles",
    "settings": "settings",
    "stats": "statistics",
    "variants": "games",
}


class PlainTable:
    def __init__(self, presenter: Presenter, ascii_only: bool) -> None:
        session = self._session = presenter.session
        self._presenter = presenter
        self._narrator = Narrator(presenter, ascii_only)
        self._say = self._narrator.say
        self._commands: dict[str, Callable[[str], None]] = {
            "accept": lambda _: session.accept_hint(),
            "back": lambda _: session.go_back(),
            "board": lambda _: self._narrator.show_board(self._presenter.screen.table),
            "fair": lambda _: session.hint(fair=True),
            "help": self._help,
            "hint": lambda _: session.hint(),
            "moves": self._list_moves,
            "new": self._new,
            "pause": lambda _: session.pause(),
            "preview": session.preview,
            "puzzle": self._puzzle,
            "quit": lambda _: session.quit(),
            "redo": lambda _: session.redo(),
            "restart": lambda _: session.restart(),
            "resume": self._resume,
            "retry": lambda text: session.retry(_number(text, "retry")),
            "review": self._review,
            "undo": lambda _: session.undo(),
            "watch": lambda _: session.watch(),
            **{word: partial(self._open, page) for word, page in _PAGES.items()},
        }

    def run(self) -> None:
        """Play until `quit` or the end of input."""
        presenter = self._presenter
        self._say(Phrase("Type a move, such as {move}, or {help}.", move="a1-b2", help="help"))
        if today := presenter.screen.table.today:
            things = joined(", ", map(typed_name, today))
            self._say(Phrase("Waiting for you: {things}.", things=things))
        self._catch_up()
        while not presenter.screen.closed:
            with noticing_ctrl_z(presenter.step_away, presenter.come_back):
                line = read_line("> ")
            if line is None:
                return
            try:
                self._obey(line)
            except InputError as error:
                self._say(Phrase("No: {reason}", reason=message_of(error)))
            self._catch_up()

    def _catch_up(self) -> None:
        """Do the jobs, and tell what happens, until the game waits for the player."""
        presenter, narrator = self._presenter, self._narrator
        while (jobs := presenter.take_jobs()) or self._session.state.mode is Mode.WATCHING:
            narrator.tell_news(is_final=False)
            for job in jobs:
                job.run(self._take_news)
            presenter.update()
        narrator.tell_news(is_final=True)
        if (page := presenter.screen.page) and not waits_for_a_choice(page):
            presenter.back()
            self._catch_up()

    def _take_news(self) -> None:
        self._presenter.update()
        self._narrator.tell_news(is_final=False)

    def _obey(self, line: str) -> None:
        screen, text = self._presenter.screen, line.lower()
        word, _, rest = text.partition(" ")
        word = "quit" if text == "q" else _SHORT.get(word, word)  # "q q" is a pair of queens
        is_command = word in self._commands
        words = {} if screen.page else table_words(screen.table)
        if screen.page and self._answer(screen.page, text, is_command):
            return
        if self._session.state.mode is Mode.PAUSED and word != "quit":
            self._session.cancel()
        elif text in words and (not is_command or (screen.depth and word != "quit")):
            self._presenter.press(words[text].id)
        elif screen.table.kind == "review" and word == "review" and rest:
            self._go_to_move(_number(rest, "review"))
        elif is_command:
            # In a review, board shows the review's cards. Returning would also forget a hint.
            if {"board": screen.page, "accept": screen.depth}.get(word, True):
                self._return_to_the_game()
            self._commands[word](rest)
        elif line:
            self._play(line, list(words))

    def _answer(self, page: Page, text: str, is_command: bool) -> bool:
        """Returns whether the line was meant for the page. A command or a move is not."""
        presenter, cancel, confirm = self._presenter, page.buttons[0], page.buttons[-1]
        if page.is_question:
            choices = (each for row in page.rows for each in row.choices)
            other = next((c for n, c in enumerate(choices, 1) if text == str(n)), None)
            answer = confirm if text.partition(" ")[0] in ("y", "yes") else other
            if not answer and self._session.state.question:
                self._say(Phrase("The game goes on."))
            presenter.press((answer or cancel).id)
        elif page.entry and not is_command and text not in ("", "cancel", "close"):
            presenter.press(confirm.id, text)
        elif action := chosen_on(page, text):
            presenter.press(action.id)
        else:
            return False
        return True

    def _return_to_the_game(self) -> None:
        while self._presenter.screen.depth:
            self._presenter.back()
        self._session.cancel()
        self._narrator.start_afresh()

    def _play(self, line: str, buttons: list[str]) -> None:
        """A move closes any page or review, but a typing slip does not."""
        state = self._session.state
        try:
            state.rules.parse_moves(state.position, line)
        except ParseError:
            text, is_in_game = printable(line), not self._presenter.screen.depth
            known = [*buttons, *self._commands, "deal"] if is_in_game else buttons
            if close := get_close_matches(line.lower(), known, n=1):
                why = Phrase("'{text}' is unknown; did you mean {word}?", text=text, word=close[0])
            elif is_in_game:
                raise
            else:
                why = Phrase(
                    "'{text}' is not offered here; type {close} to leave", text=text, close="close"
                )
            raise InputError(why) from None
        self._return_to_the_game()
        self._session.play(line)

    def _open(self, page: str, _: str) -> None:
        self._presenter.open_page(page)

    def _list_moves(self, _: str) -> None:
        rules, position = self._session.state.rules, self._session.state.position
        moves = [move_name(rules, position, move, typed=True) for move in rules.moves(position)]
        self._say(Phrase("Legal moves: {moves}.", moves=joined(", ", moves) or NONE))

    def _review(self, text: str) -> None:
        """Tells the whole review and the move that it opens on, or only the move asked for."""
        number = _number(text, "review") if text else None
        presenter, has_told_summary = self._presenter, number is not None
        presenter.open_page("review")

        def tell_first_summary() -> None:
            nonlocal has_told_summary
            presenter.update()
            reviewing = self._session.state.reviewing
            if not has_told_summary and reviewing and (review := reviewing.so_far):
                has_told_summary = True
                if not review.done:
                    self._say(review.summary)

        for job in presenter.take_jobs():
            job.run(tell_first_summary)
        if number is not None:
            self._go_to_move(number)
        elif (reviewing := self._session.state.reviewing) and reviewing.so_far:
            advice = Phrase("Type {review} and a number to see that move.", review="review")
            self._say(str(reviewing.so_far), advice)

    def _go_to_move(self, number: int) -> None:
        reviewing = self._session.state.reviewing
        if not (reviewing and 1 <= number <= len(reviewing.record.moves)):
            raise InputError(Phrase("the game has no move {number}", number=number))
        self._presenter.go_to(number - 1)
        self._narrator.start_afresh()

    def _new(self, text: str) -> None:
        """Takes a game's name, and then a level, a seed or "today". Each may be left out."""
        words = text.split()
        name = list(takewhile(_is_part_of_a_name, words))
        rules = self._session.registry.rules("-".join(name)) if name else None
        rest = " ".join(words[len(name) :])
        if rest in _LEVELS:
            deal = Deal(rules, level=rest.replace("any", ""))
        elif rest in _TODAY:
            deal = Deal(rules, daily=True)
        else:
            deal = Deal(rules, parse_seed(rest) if rest else None)
            if note := seed_note(rest):
                self._say(note)
        self._session.new_game(deal)

    def _puzzle(self, text: str) -> None:
        """Takes a number or "today", and a level, in either order."""
        words = text.split()
        level = next((word for word in words if word in Settings.LEVELS), None)
        rest = " ".join(word for word in words if word != level)
        is_daily = rest in _TODAY
        if rest and not (is_daily or (rest.isascii() and rest.isdigit())):
            raise InputError(_for_example("puzzle 7 easy"))
        number = parse_seed(rest) if rest and not is_daily else None
        self._session.puzzle(number, level=level, daily=is_daily)

    def _resume(self, text: str) -> None:
        games = {str(n): game for n, game in enumerate(self._session.unfinished_games(), 1)}
        if text not in games:
            raise InputError(Phrase("there is no such game; {games} lists them", games="games"))
        self._session.switch_to(games[text])

    def _help(self, _: str) -> None:
        self._presenter.open_page("help")
        self._catch_up()
        self._say(Phrase("You can type:"), *HELP)


def _is_part_of_a_name(word: str) -> bool:
    """PySolFC writes some seeds as "ms42"."""
    is_seed = not word[0].isalpha() or re.fullmatch("ms[0-9]*", word)
    return not is_seed and word not in (*_LEVELS, *_TODAY)


def _for_example(line: str) -> Phrase:
    return Phrase("type it like this: {example}", example=line)


def _number(text: str, command: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise InputError(_for_example(f"{command} 9"))
    return int(text)
