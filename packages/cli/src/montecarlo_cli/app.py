"""The command line's table of contents."""

from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from montecarlo_cli.help import Commands
from montecarlo_cli.options import NoPlugins, NoticingRepeats, PluginFiles
from montecarlo_cli.request import Request

# For each heading of the help, its commands as "module.function" under `commands`.
_PANELS = {
    "Play": "table.play table.serve site.site advise.advise stats.stats",
    "Study": "position.deal position.hint position.solve analyse.analyse replay.replay "
    "puzzle.puzzle autoplay.autoplay",
    "Rules": "lists.variants lists.plugins",
}


def make_app(first_argument: str = "") -> typer.Typer:
    """If the first argument is a command, the app has only that one, and so starts sooner."""
    app = typer.Typer(
        cls=Commands,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(montecarlo)
    listed = [(panel, *each.split(".")) for panel, all_ in _PANELS.items() for each in all_.split()]
    for panel, module, name in [each for each in listed if each[2] == first_argument] or listed:
        command = getattr(import_module(f"montecarlo_cli.commands.{module}"), name)
        app.command(cls=NoticingRepeats, rich_help_panel=panel)(command)
        if name == "analyse":
            app.command("analyze", cls=NoticingRepeats, hidden=True)(command)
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
