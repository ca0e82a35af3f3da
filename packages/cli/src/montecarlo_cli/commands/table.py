"""The commands that open the table."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from montecarlo_cli import launch
from montecarlo_cli.options import DEAL, RULES, SEED, takes
from montecarlo_cli.request import Request


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"
    HIGH_CONTRAST = "high-contrast"


@takes(DEAL)
def play(
    request: Request,
    new: Annotated[bool, typer.Option("--new", help="Deal anew; the saved game is kept.")] = False,
    daily: Annotated[bool, typer.Option("--daily", "--today", help="Play today's deal.")] = False,
    winnable: Annotated[bool, typer.Option("--winnable", help="Only winnable deals.")] = False,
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
) -> None:
    """Play by tap, drag or keys. With no deal given, resume the unfinished game.

    Examples:
      montecarlo play
      montecarlo play --seed 42
      montecarlo play --variant weddings --winnable
    """
    options = launch.PlayOptions(
        new,
        daily,
        winnable,
        restart,
        plain,
        theme and theme.value,
        four_colour,
        no_motion,
        ascii_only,
    )
    launch.play(request, options)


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
    from montecarlo_cli.invitation import invite
    from montecarlo_textual_ui.web.order import Order
    from montecarlo_textual_ui.web.server import serve_table

    rules = request.rules  # so that a plugin's warnings show here, once
    order = Order(
        variant=rules.name if request.names_rules else None,
        seed=request.seed_number if request.names_deal else None,
        plugins=[str(Path(file).resolve()) for file in request.plugin or ()],
        installed=not request.no_plugins,
    )
    serve_table(order, port=port, lan=lan, max_players=max_players, on_ready=invite)
