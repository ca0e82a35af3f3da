"""The command line's table of contents."""

from importlib.metadata import version
from typing import Annotated

import typer

from montecarlo_cli.commands import (
    advise,
    analyse,
    autoplay,
    lists,
    position,
    puzzle,
    replay,
    site,
    stats,
    table,
)
from montecarlo_cli.help import Commands, Subcommand
from montecarlo_cli.options import Command, NoPlugins, PluginFiles
from montecarlo_cli.request import Request

_HEADINGS: dict[str, list[Command]] = {
    "Play": [table.play, table.serve, site.site, advise.advise, stats.stats],
    "Study": [
        position.deal,
        position.hint,
        position.solve,
        analyse.analyse,
        replay.replay,
        puzzle.puzzle,
        autoplay.autoplay,
    ],
    "Rules": [lists.variants, lists.plugins],
}


def make_app() -> typer.Typer:
    app = typer.Typer(
        cls=Commands,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(montecarlo)
    for heading, commands in _HEADINGS.items():
        for command in commands:
            app.command(cls=Subcommand, rich_help_panel=heading)(command)
    app.command("analyze", cls=Subcommand, hidden=True)(analyse.analyse)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"montecarlo {version('montecarlo-solitaire')}")
        raise typer.Exit


def montecarlo(
    context: typer.Context,
    plugin: PluginFiles = None,
    no_plugins: NoPlugins = False,
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Monte Carlo solitaire: pair touching cards of equal rank until none is left.

    Examples:
      montecarlo play
      montecarlo replay --seed 42
      montecarlo autoplay --games 100000 --strategy solver --strategy first
    """
    context.obj = Request(plugin=plugin, no_plugins=no_plugins)
    if context.invoked_subcommand is None:
        print(context.get_help())
