"""Options that mean the same on every command."""

import inspect
from collections.abc import Callable
from contextlib import nullcontext
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any

import typer

from montecarlo_cli.request import Request
from montecarlo_cli.streams import only_results
from montecarlo_core import Registry


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class EngineChoice(StrEnum):
    AUTO = "auto"
    PYTHON = "python"
    COMPILED = "compiled"


def names_of(kind: str) -> Callable[[str], list[str]]:
    """Shell completion for the names of one kind of part."""

    def complete(incomplete: str) -> list[str]:
        provided = (part for plugin in Registry.load().plugins for part in plugin.provides)
        return [name for what, name in provided if what == kind and name.startswith(incomplete)]

    return complete


def _text(panel: str, metavar: str, about: str, **more: Any) -> Any:
    return Annotated[
        str | None, typer.Option(metavar=metavar, help=about, rich_help_panel=panel, **more)
    ]


def _name(kind: str, about: str) -> Any:
    return _text("Rules", "NAME", about, autocompletion=names_of(kind))


def max_nodes_option(default: str) -> Any:
    """The default is only shown. An option that is left out leaves the choice to the core."""
    about = "The solver's budget for a deal. A position costs 1, or 20 if the rules see the board."
    return typer.Option(min=0, metavar="N", help=about, show_default=default)


def effort_option(default: str) -> Any:
    about = "Thousands of positions that fair play tries for a move."
    return typer.Option(min=1, metavar="N", help=about, show_default=default)


FormatOption = Annotated[Format, typer.Option("--format", help="The form of the output.")]
MaxNodes = Annotated[int | None, max_nodes_option("1,000,000")]
Effort = Annotated[int | None, effort_option("60 for a hint, 400 for a whole game")]
StrategyName = Annotated[
    str | None,
    typer.Option(
        "--strategy",
        metavar="NAME",
        help="Who chooses the moves: solver, fair, lookahead, first, random or a plugin's.",
        show_default="solver",
        autocompletion=names_of("strategy"),
    ),
]
Fair = Annotated[
    bool, typer.Option("--fair", help="Do not look at the stock, which --deck may then leave out.")
]
PluginFiles = Annotated[
    list[str] | None,
    typer.Option(
        "--plugin",
        metavar="FILE",
        help="Load a Python file as a plugin.",
        rich_help_panel="Plugins",
    ),
]
NoPlugins = Annotated[
    bool,
    typer.Option("--no-plugins", help="Leave installed plugins off.", rich_help_panel="Plugins"),
]

PLUGINS = {"plugin": PluginFiles, "no_plugins": NoPlugins}
RULES = {
    "variant": _name("variant", "The game; see `montecarlo variants`."),
    "adjacency": _name("adjacency", "Replace which cells touch."),
    "pairing": _name("pairing", "Replace which cards pair."),
    "refill": _name("refill", "Replace how gaps are filled."),
    "grid": _text("Rules", "ROWSxCOLS", "Replace the grid, such as 4x5."),
} | PLUGINS
SEED = {"seed": _text("Deal", "N", "The deal's number, the same as in PySolFC.")}
DEAL = (
    SEED
    | {
        "deck": _text("Deal", "FILE", "Read the cards from a file, or - for standard input."),
        "moves": _text("Deal", "MOVES", 'Play these first, such as "c1-d1 a2-b3".'),
    }
    | RULES
)

Command = Callable[..., None]


def takes(shared: dict[str, Any]) -> Callable[[Command], Command]:
    """Give a command the shared options, gathered in its first parameter as a Request."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gather(context: typer.Context, **values: Any) -> None:
            request = Request(**{name: values.pop(name) for name in shared})
            before: Request = context.obj  # plugin options may also precede the command
            request.plugin = [*(before.plugin or ()), *(request.plugin or ())]
            request.no_plugins |= before.no_plugins
            # The commands with no --format are conversations, and write to standard output freely.
            with only_results() if "output_format" in values else nullcontext():
                command(request, **values)

        keyword = inspect.Parameter.KEYWORD_ONLY
        own = list(inspect.signature(command).parameters.values())[1:]
        parameters = [
            inspect.Parameter("context", keyword, annotation=typer.Context),
            *(parameter.replace(kind=keyword) for parameter in own),
            *(
                inspect.Parameter(name, keyword, default=getattr(Request, name), annotation=kind)
                for name, kind in shared.items()
            ),
        ]
        gather.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        gather.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return gather

    return decorate


def given(**values: int | None) -> dict[str, Any]:
    """Only the options that were typed, so that the core's defaults apply to the rest."""
    return {name: value for name, value in values.items() if value is not None}


def comma_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()] or [text]
