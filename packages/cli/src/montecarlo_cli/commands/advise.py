"""A companion for a whole game that is played with real cards, or on a website."""

import sys
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Annotated

import typer

import montecarlo_core as core
from montecarlo_cli.board import draw_board
from montecarlo_cli.console import say
from montecarlo_cli.describe import move_with_cards
from montecarlo_cli.options import DEAL, Effort, given, takes
from montecarlo_cli.records import write_record
from montecarlo_cli.request import Request
from montecarlo_cli.typed_lines import read_line
from montecarlo_core import STOCK, Cell, Hint, InputError, Move, RealGame, Verdict, printable

_HELP = """\
Type cards like AS 10h Q♦, or ranks alone where suit does not matter.
Press Enter to play the best move, or type another: a1-b2, KS-KD, or deal.
undo: take back the last line.  save FILE: keep what is known, for --deck.
moves: list the legal moves.  board: show the cards.  rules.  help.  quit."""
_SHORT = {"u": "undo", "q": "quit", "exit": "quit", "h": "help", "?": "help"}
_OUTLOOKS = {
    Verdict.WINNABLE: " No unseen card matters now, and this wins.",
    Verdict.UNWINNABLE: " The game can no longer be won.",
    Verdict.UNKNOWN: "",
}


@takes({name: option for name, option in DEAL.items() if name != "seed"})
def advise(
    request: Request,
    effort: Effort = None,
    record: Annotated[
        Path | None,
        typer.Option("--record", "--save", metavar="FILE", help="Save what is known at the end."),
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace that file.")] = False,
) -> None:
    """Advise on each move of a game played with real cards, or on a website.

    Examples:
      montecarlo advise
      montecarlo advise --variant pyramid --record tonight.txt
      montecarlo advise --deck tonight.txt
    """
    if request.deck == "-":
        raise InputError("advise reads your answers from standard input, so --deck needs a file")
    if request.moves and request.deck is None:
        raise InputError("--moves needs --deck, with the cards that they were played on")
    if record and record.exists() and not overwrite:
        raise InputError(f"{record} exists; use --overwrite to replace it")
    if record and not record.parent.is_dir():
        raise InputError(f"cannot write {record}: its folder does not exist")
    game = RealGame(request.rules) if request.deck is None else request.real_game
    adviser = Adviser(game, effort)
    try:
        adviser.run(offer_to_save=record is None and sys.stdin.isatty())
    finally:  # also after Ctrl+C: the cards were a lot of typing
        if record and adviser.has_cards:
            adviser.save(record, overwrite)


class Adviser:
    def __init__(self, game: RealGame, effort: int | None) -> None:
        self._games = [game]  # one for each line that was accepted
        self._rules = game.rules
        self._effort = effort
        self._hints: dict[RealGame, Hint] = {}
        self._saved = game
        self._written: set[Path] = set()
        self._commands: dict[str, Callable[[], None]] = {
            "board": self._show,
            "help": lambda: say(_HELP),
            "moves": self._list_moves,
            "rules": lambda: say(self._rules.explain()[0][1]),
            "undo": self._undo,
        }

    @property
    def has_cards(self) -> bool:
        return self._game != RealGame(self._rules)

    @property
    def _game(self) -> RealGame:
        return self._games[-1]

    def run(self, offer_to_save: bool) -> None:
        say(f"{self._rules.title}. Type undo after a typo, help for more, or quit.", "bold")
        self._show()
        while (line := read_line("> ")) is not None:
            word, _, rest = line.partition(" ")
            command = line.lower()
            if not (command == "q" and self._game.awaited):  # then it is a queen
                command = _SHORT.get(command, command)
            is_over = not self._game.awaited and not self._game.view.moves
            if command == "quit" or (is_over and not line):
                break
            try:
                if word.lower() == "save":
                    self._save_as(rest)
                elif command in self._commands:
                    self._commands[command]()
                else:
                    self._take(line)
            except InputError as error:
                say(f"No: {error}", "red")
                self._ask()
        while offer_to_save and self._game != self._saved:
            try:
                if not (name := read_line("Type a file's name to save the game, or press Enter: ")):
                    break
                self._save_as(name)
            except InputError as error:
                say(f"No: {error}", "red")

    def save(self, path: Path, overwrite: bool) -> None:
        """A move whose new cards were not told is left out, so that the file can be advised on."""
        game = next((game for game in reversed(self._games) if not game.awaited), self._game)
        write_record(path, str(game), overwrite or path in self._written)
        self._written.add(path)
        self._saved = self._game
        less = " It ends before the last move, whose cards were not all told." * (
            game != self._game
        )
        say(f"Saved. Go on from it with --deck {printable(path)}.{less}")

    def _save_as(self, name: str) -> None:
        if not name:
            raise InputError("name the file, as in: save tonight.txt")
        path = Path(name.strip("\"'")).expanduser()
        if path not in self._written and path.exists():
            raise InputError(f"{printable(path)} exists; choose another name")
        self.save(path, overwrite=False)

    def _take(self, line: str) -> None:
        """A line is the cards that came, if any are awaited, and otherwise a move."""
        game = self._game
        if not game.awaited:
            later = game.play(line or str(self._hint().move))
            played = later.moves[len(game.moves) :]
            say(f"Played {self._with_cards(played[0]) if len(played) == 1 else _names(played)}.")
        elif line:
            later = game.reveal(line)
            self._check_direction(len(game.awaited) - len(later.awaited))
        else:
            later = game
        self._games += [later] * (later != game)
        self._show()

    def _check_direction(self, told: int) -> None:
        """Rows typed for a layout that is dealt by columns would misplace every card."""
        cells = self._rules.layout.cells
        if self._game.moves or list(cells) == sorted(cells):
            return
        ends = list(accumulate(map(len, _lines(self._game.awaited))))
        if told > ends[0] and told not in ends:
            raise InputError(f"that is {told} cards, but the next line of the layout has {ends[0]}")

    def _undo(self) -> None:
        if len(self._games) == 1:
            raise InputError("there is nothing to undo")
        self._games.pop()
        self._show()

    def _hint(self) -> Hint:
        game = self._game
        if game not in self._hints:
            effort = given(effort=self._effort)
            self._hints[game] = core.suggest(self._rules, game.view, "fair", **effort)
        return self._hints[game]

    def _show(self) -> None:
        game = self._game
        if not game.awaited:
            move = self._hint().move
            say(draw_board(self._rules, game.view, move.cells if move else (), game.has_suits))
        self._ask()

    def _ask(self) -> None:
        game = self._game
        if cells := game.awaited:
            if cells == (STOCK,):
                say("Type the card that now shows on top of the stock.")
            elif game.moves:
                say(f"Type the card{'s' * (len(cells) > 1)} that came, at {_names(cells)}.")
            else:
                line = _lines(cells)[0]
                say(f"Type the card{'s' * (len(line) > 1)} at {_names(line)}.")
        elif move := (hint := self._hint()).move:
            say(f"Best move: {self._with_cards(move)}.{_OUTLOOKS[hint.verdict]}", "bold")
            say("Press Enter to play it, or type another move.")
        else:
            is_won = hint.verdict is Verdict.WINNABLE
            ending = "won" if is_won else f"lost, with {game.view.left} cards left"
            say(f"The game is {ending}.", "bold")
            say("Press Enter to finish, or type undo or save FILE.")

    def _list_moves(self) -> None:
        if self._game.awaited:
            raise InputError("the cards come first")
        moves = map(self._with_cards, self._game.view.moves)
        say(f"Legal moves: {', '.join(moves) or 'none'}.")

    def _with_cards(self, move: Move) -> str:
        return move_with_cards(self._rules, self._game.view, move, self._game.has_suits)


def _names(items: Sequence[object]) -> str:
    return " ".join(map(str, items))


def _lines(cells: Sequence[Cell]) -> list[list[Cell]]:
    """The cells in dealing order, split into the rows or columns that the deal runs along."""
    lines: list[list[Cell]] = []
    for cell in cells:
        line = lines[-1] if lines else []
        in_row = all(other.row == cell.row for other in line)
        # A pyramid's first two cells share a column too, but its second row goes on from there.
        in_column = all(other.col == cell.col for other in line) and (
            Cell(cell.row, cell.col + 1) not in cells[cells.index(cell) + 1 :][:1]
        )
        if line and cell != STOCK and (in_row or in_column):
            line.append(cell)
        else:
            lines.append([cell])
    return lines
