"""A companion for a game that is played with real cards, or on a website."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from montecarlo_cli.advising.conversation import Conversation
from montecarlo_cli.advising.saving import Saver
from montecarlo_cli.options import DEAL, Effort, takes
from montecarlo_cli.request import Request
from montecarlo_core import InputError, RealGame, printable


@takes({name: option for name, option in DEAL.items() if name != "seed"})
def advise(
    request: Request,
    name: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="The same as --variant.")
    ] = None,
    effort: Effort = None,
    record: Annotated[
        Path | None,
        typer.Option("--record", "--save", metavar="FILE", help="Keep what is known in a file."),
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace that file.")] = False,
) -> None:
    """Advise on each move of a game played with real cards, or on a website.

    The game may be new, or under way.

    Examples:
      montecarlo advise
      montecarlo advise pyramid --record tonight.txt
      montecarlo advise --deck tonight.txt
    """
    if name and request.variant:
        raise InputError("name the game once, with --variant or without it")
    request.variant = name or request.variant
    if request.deck == "-":
        raise InputError("advise reads your answers from standard input, so --deck needs a file")
    if request.moves and request.deck is None:
        raise InputError("--moves needs --deck, with the cards that they were played on")
    if record and os.path.lexists(record) and not overwrite:
        raise InputError(f"{printable(record)} exists; use --overwrite to replace it")
    if record and not record.parent.is_dir():
        raise InputError(f"cannot write {printable(record)}: its folder does not exist")
    game = RealGame(request.rules) if request.deck is None else request.real_game
    saver = Saver(game, record, overwrite)
    try:
        Conversation(game, request.registry, effort, saver).run()
    finally:  # also after Ctrl+C: the cards were a lot of typing
        saver.finish(may_ask=sys.stdin.isatty())
