"""Keep the cards that were typed: in the file of `--record`, or in one that the player names."""

import os
from dataclasses import replace
from pathlib import Path

from montecarlo_cli.console import say
from montecarlo_cli.streams import tell
from montecarlo_cli.typed_lines import read_line
from montecarlo_core import InputError, RealGame, printable
from montecarlo_core.common.files import write_file


class Saver:
    def __init__(self, game: RealGame, record: Path | None, overwrite: bool) -> None:
        self._record = record
        self._ours = {record} if record and overwrite else set()  # files that may be replaced
        self._game = self._saved = game
        self._is_behind = False  # whether a move is left out of `_game`
        self._recorded: RealGame | None = None
        self._problem = ""

    def follow(self, game: RealGame) -> None:
        """Bring the record up to date.

        A move whose new cards were not all told is left out, so that the file can be advised on.
        """
        self._is_behind = bool(game.moves and game.awaited)
        self._game = replace(game, moves=game.moves[:-1]) if self._is_behind else game
        # A pipe or a terminal cannot be written again, so it gets the game only at the end.
        if self._record and (self._record.is_file() or not self._record.exists()):
            try:
                self._update_record(self._record)
            except InputError as error:
                if self._problem != (problem := str(error)):
                    tell(f"warning: {problem}; the game goes on, and save FILE keeps it elsewhere")
                self._problem = problem

    def save_as(self, name: str) -> None:
        if not (name := name.strip("\"'")):
            raise InputError("name the file, as in: save tonight.txt")
        # Path.expanduser raises where ~name is no user's home. This leaves such a name as it is.
        path = Path(os.path.expanduser(name))  # noqa: PTH111
        if path not in self._ours and os.path.lexists(path):
            raise InputError(f"{printable(path)} exists; choose another name")
        self._write(path)
        self._say_saved(path)

    def finish(self, may_ask: bool) -> None:
        """Write the record, or else offer to save. Raises if that leaves the game unsaved."""
        if not self._record:
            self._offer(may_ask)
            return
        try:
            self._update_record(self._record)
        except InputError:
            self._offer(may_ask)
            raise
        if self._recorded:
            self._say_saved(self._record)

    def _offer(self, may_ask: bool) -> None:
        while may_ask and self._game not in (self._saved, RealGame(self._game.rules)):
            try:
                if not (name := read_line("Type a file's name to save the game, or press Enter: ")):
                    return
                self.save_as(name)
            except InputError as error:
                say(f"No: {error}", "red")

    def _update_record(self, path: Path) -> None:
        """Until something is told, a file that `--overwrite` may replace is left alone."""
        if self._game != (self._recorded or RealGame(self._game.rules)):
            self._write(path)
            self._recorded, self._problem = self._game, ""

    def _write(self, path: Path) -> None:
        write_file(path, str(self._game), overwrite=path in self._ours)
        self._ours.add(path)
        self._saved = self._game

    def _say_saved(self, path: Path) -> None:
        less = " It ends before the last move, whose cards were not all told." * self._is_behind
        say(f"Saved. Go on from it with --deck {printable(path)}.{less}")
