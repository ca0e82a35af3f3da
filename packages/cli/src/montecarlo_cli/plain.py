"""The game as typed lines, for screen readers and pipes."""

import sys
from collections.abc import Callable, Sequence
from datetime import date
from difflib import get_close_matches

from montecarlo_cli.describe import ending, heading, hint_in_words, move_with_cards
from montecarlo_cli.streams import TO_ASCII, tell
from montecarlo_core import (
    Game,
    InputError,
    Move,
    ParseError,
    Status,
    Store,
    Verdict,
    format_time,
    parse_seed,
    pick_seed,
    printable,
)
from montecarlo_textual_ui.settings import Settings

_LONGEST_LINE = 4096
_SHORT = {
    "u": "undo",
    "r": "redo",
    "h": "hint",
    "n": "new",
    "q": "quit",
    "?": "help",
    "exit": "quit",
}
_HELP = """\
Type a move, such as a1-b2, c3 for a card that leaves alone, or deal. Or type:
board: show the cards.  moves: list the legal moves.  preview MOVE: see where cards land.
hint, or fair for a hint that does not look at the stock.  watch: the computer finishes.
undo.  redo.  back: return to the last winnable position.  pause: stop the clock.
new, new SEED or new today.  restart.  stats.  help.  quit: the game is kept."""


class PlainTable:
    def __init__(self, game: Game, store: Store, settings: Settings, ascii_only: bool) -> None:
        self._game, self._store, self._settings = game, store, settings
        self._ascii_only = ascii_only
        self._problem: str | None = None
        self._commands: dict[str, Callable[[str], None]] = {
            "back": self._go_back,
            "board": lambda _: self._show(),
            "fair": lambda _: self._hint(True),
            "help": self._help,
            "hint": lambda _: self._hint(settings.fair_hints),
            "moves": self._list_moves,
            "new": self._new,
            "pause": self._pause,
            "preview": self._preview,
            "redo": lambda _: self._after(self._game.redo(), "There is nothing to redo."),
            "restart": self._restart,
            "stats": self._statistics,
            "undo": lambda _: self._after(self._game.undo(), "There is nothing to undo."),
            "watch": self._watch,
        }

    def run(self) -> tuple[Game, bool]:
        """Play until `quit` or the end of input. Gives the last game, and if Ctrl+C ended it."""
        self._say("Type a move, such as a1-b2, or help.")
        self._open()
        try:
            self._obey_lines()
        except KeyboardInterrupt:
            return self._game, True
        return self._game, False

    def _obey_lines(self) -> None:
        while (line := self._read("> ")) is not None:
            word, _, rest = line.lower().partition(" ")
            word = _SHORT.get(word, word)
            if word == "quit":
                break
            try:
                if word in self._commands:
                    self._commands[word](rest.strip())
                elif line:
                    self._play(line)
            except InputError as error:
                self._say(f"No: {error}")
            self._save()

    def _read(self, prompt: str) -> str | None:
        print(prompt if sys.stdin.isatty() else "", end="", flush=True)
        line = sys.stdin.buffer.readline(_LONGEST_LINE)
        if len(line) == _LONGEST_LINE:
            raise InputError(f"a line has at most {_LONGEST_LINE} characters")
        text = line.decode(sys.stdin.encoding, errors="replace").removeprefix("\ufeff")
        return " ".join(text.split()) if line else None

    def _say(self, text: str) -> None:
        print(text.translate(TO_ASCII) if self._ascii_only else text)

    def _save(self) -> None:
        self._store.save(self._game)
        problem = self._store.problem
        for news in (*self._store.take_notices(), problem != self._problem and problem):
            if news:
                tell(f"warning: {news}")
        self._problem = problem

    def _open(self) -> None:
        self._say(heading(self._game.rules, self._game.seed))
        self._show()
        self._save()

    def _show_grid(self, labels: Sequence[str]) -> None:
        grid = self._game.rules.grid
        letters = [str(cell)[0] for cell in grid.cells[: grid.cols]]
        rows = [labels[row * grid.cols :][: grid.cols] for row in range(grid.rows)]
        for number, row in enumerate([letters, *rows]):
            self._say(f"{number or ' '} " + " ".join(f"{label:>3}" for label in row))

    def _show(self) -> None:
        game, position = self._game, self._game.position
        self._show_grid([card.label if card else "--" for card in position.cells])
        clock = f", time {format_time(game.elapsed)}" if self._settings.show_clock else ""
        self._say(f"Left {position.left}, stock {len(position.stock)}{clock}")
        if game.status is Status.PLAYING:
            return
        self._save()  # before a review that may take a while
        self._say(ending(game.rules, position, len(game.moves)))
        if game.status is Status.LOST:
            review = game.review()
            way_back = " Type back to return there." * (review.last_winnable is not None)
            self._say(f"{review}{way_back}")
        self._say("Type new to play another.")

    def _after(self, changed: bool, otherwise: str) -> None:
        if changed:
            self._show()
        else:
            self._say(otherwise)

    def _play(self, line: str) -> None:
        try:
            moves = Move.parse_all(line)
        except ParseError:
            if close := get_close_matches(line.lower(), [*self._commands, "quit", "deal"], n=1):
                raise InputError(
                    f"'{printable(line)}' is unknown; did you mean {close[0]}?"
                ) from None
            raise
        for move in moves:
            before = self._game.position
            self._game.play(move)
            self._say(f"Played {move_with_cards(self._game.rules, before, move)}.")
            self._show()

    def _list_moves(self, _: str) -> None:
        rules, position = self._game.rules, self._game.position
        moves = [move_with_cards(rules, position, move) for move in rules.moves(position)]
        self._say(f"Legal moves: {', '.join(moves) or 'none'}.")

    def _hint(self, fair: bool) -> None:
        game = self._game
        game.start_clock()
        self._say(hint_in_words(game.rules, game.position, game.hint(fair=fair), fair))

    def _preview(self, text: str) -> None:
        rules, position = self._game.rules, self._game.position
        labels = ["--"] * len(position.cells)
        for journey in rules.journeys(position, Move.parse(text)):
            label = "new" if journey.from_stock else journey.card.label
            labels[rules.grid.index(journey.path[-1])] = label
        self._say("Preview; nothing has moved:")
        self._show_grid(labels)

    def _go_back(self, _: str) -> None:
        review = self._game.review()
        if review.last_winnable is None:
            raise InputError(str(review))
        steps = len(self._game.moves) - review.last_winnable
        for _step in range(steps):
            self._game.undo()
        self._after(steps > 0, "The deal is still winnable from here.")

    def _watch(self, _: str) -> None:
        game = self._game
        if game.hint().verdict is not Verdict.WINNABLE:
            raise InputError("the solver has no winning line from here")
        while move := game.hint().move:
            self._say(f"The computer plays {move_with_cards(game.rules, game.position, move)}.")
            game.play(move, by_computer=True)
        self._show()

    def _pause(self, _: str) -> None:
        self._ask("Paused. Press Enter to go on.")

    def _ask(self, question: str) -> str:
        self._game.pause()
        self._say(question)
        answer = self._read("")
        self._game.resume()
        return (answer or "").lower()

    def _leave(self) -> bool:
        question = "Give up this game? Type yes or no."
        if self._game.in_progress and self._ask(question) not in ("y", "yes"):
            self._say("The game goes on.")
            return False
        self._store.leave(self._game)
        return True

    def _new(self, text: str) -> None:
        rules = self._game.rules
        if text in ("today", "daily"):
            seed = pick_seed(rules, day=date.today(), winnable=True)
        else:
            winnable = self._settings.winnable_only
            seed = parse_seed(text) if text else pick_seed(rules, winnable=winnable)
        if self._leave():
            self._game = Game(rules, seed)
            self._open()

    def _restart(self, _: str) -> None:
        if self._leave():
            self._game.restart()
            self._open()

    def _statistics(self, _: str) -> None:
        totals = self._store.statistics(self._game.rules)
        self._say(
            f"Played {totals.played}, won {totals.won}, streak {totals.streak}, best streak "
            f"{totals.best_streak}, best time {format_time(totals.best)}, best without hints or "
            f"undo {format_time(totals.best_unaided)}."
        )

    def _help(self, _: str) -> None:
        for title, paragraph in self._game.rules.explain():
            self._say(f"{title}\n{paragraph}")
        self._say(_HELP)
