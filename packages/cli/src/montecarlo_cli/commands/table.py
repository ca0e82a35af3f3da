"""The commands that open the table."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from montecarlo_cli import launch
from montecarlo_cli.options import DEAL, RULES, SEED, takes
from montecarlo_cli.request import Request
from montecarlo_core import Deal, InputError, Session, Settings, pick_seed
from montecarlo_core.display import language_named
from montecarlo_textual_ui.serving.order import Order

Theme = StrEnum("Theme", {name: name for name in Settings.THEMES})  # type: ignore[misc]
Level = StrEnum("Level", {name: name for name in (*Settings.LEVELS, "any")})  # type: ignore[misc]


@takes(DEAL)
def play(
    request: Request,
    new: Annotated[bool, typer.Option("--new", help="Deal anew; the saved game is kept.")] = False,
    daily: Annotated[bool, typer.Option("--daily", "--today", help="Play today's deal.")] = False,
    puzzle: Annotated[
        bool,
        typer.Option(
            "--puzzle", help="Solve a puzzle: the next, the --daily one, or number --seed."
        ),
    ] = False,
    winnable: Annotated[bool, typer.Option("--winnable", help="Only winnable deals.")] = False,
    difficulty: Annotated[
        Level | None, typer.Option(help="Deal a game of this level, now and from now on.")
    ] = None,
    restart: Annotated[bool, typer.Option("--restart", help="Restart the saved game.")] = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="Typed lines, for screen readers and pipes.")
    ] = False,
    theme: Annotated[Theme | None, typer.Option(help="The colours, for this run.")] = None,
    four_colour: Annotated[
        bool, typer.Option("--four-colour", "--four-color", help="A colour for each suit.")
    ] = False,
    no_motion: Annotated[bool, typer.Option("--no-motion", help="No animation.")] = False,
    ascii_only: Annotated[bool, typer.Option("--ascii", help="Only ASCII characters.")] = False,
    language: Annotated[
        str | None,
        typer.Option(metavar="TAG", help="The language for this run, such as de or pt-BR."),
    ] = None,
) -> None:
    """Play by tap, drag or keys. With no deal given, resume the unfinished game.

    Examples:
      montecarlo play
      montecarlo play --seed 42
      montecarlo play --difficulty hard
      montecarlo play --puzzle
      montecarlo play --variant weddings --winnable
    """
    if request.names_deal + daily + restart > 1:
        raise InputError("choose the deal one way: --seed or --deck, --daily, or --restart")
    if restart and (new or request.names_rules):
        raise InputError("--restart is for the saved game, which has its own rules and deal")
    if difficulty and not puzzle and (request.names_deal or daily or restart):
        raise InputError("--difficulty picks a random deal, so no other deal can be named with it")
    if request.deck == "-":
        raise InputError("play needs standard input for the player; give --deck a file")
    deal = ask_for_puzzle = None
    level = None if difficulty is None else difficulty.value.replace("any", "")
    if puzzle:
        if request.deck or request.moves or new or restart or winnable:
            raise InputError("a puzzle is chosen by --seed, --daily, --difficulty and its rules")
        ask_for_puzzle = partial(
            Session.puzzle,
            number=request.seed_number if request.names_deal else None,
            level=level or None,
            daily=daily,
            rules=request.rules if request.names_rules else None,
        )
    elif request.names_deal:
        deal = Deal(game=request.game(), winnable=winnable)
    elif daily or request.names_rules:
        deal = Deal(request.rules, daily=daily, winnable=winnable)
    elif new or difficulty or (winnable and not restart):
        deal = Deal(winnable=winnable)
    flags = {"theme": theme and theme.value, "four_colour": four_colour, "winnable_only": winnable}
    flags["language"] = language is not None and language_named(language).tag
    settings = {name: value for name, value in flags.items() if value}
    launch.play(
        request.registry,
        deal,
        restart=restart,
        settings=settings | ({"motion": False} if no_motion else {}),
        level=None if puzzle else level,
        puzzle=ask_for_puzzle,
        plain=plain,
        ascii_only=ascii_only,
    )


@takes(SEED | RULES)
def serve(
    request: Request,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free port.")
    ] = 8000,
    lan: Annotated[
        bool, typer.Option("--lan", help="Open it to the local network, behind a token.")
    ] = False,
    max_players: Annotated[
        int, typer.Option(min=1, metavar="N", help="Connections allowed at once.")
    ] = 8,
) -> None:
    """Serve the table to a browser, such as a phone's.

    Examples:
      montecarlo serve
      montecarlo serve --lan --port 8080
    """
    # Only this command needs segno and aiohttp, which are slow to import.
    from montecarlo_cli.invitation import invite
    from montecarlo_textual_ui.serving.server import serve_table

    rules = request.rules  # so that a plugin's warnings show here, once
    if not request.names_deal:
        pick_seed(rules)  # rules with no playable deal are refused here, not at each visitor
    order = Order(
        variant=rules.name if request.names_rules else None,
        seed=request.seed_number if request.names_deal else None,
        plugins=[str(Path(file).resolve()) for file in request.plugin or ()],
        installed=not request.no_plugins,
    )
    serve_table(order, port=port, lan=lan, max_players=max_players, on_ready=invite)
