"""Tidy what Typer shows in --help, for every command."""

from typing import Any

from typer.core import TyperArgument, TyperGroup, TyperOption


class TidyHelp:
    """A mixin for Typer's commands and groups."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        command: Any = super()
        for parameter in command.get_params(ctx):
            _tidy(parameter, ctx)
        command.format_help(ctx, formatter)


class Commands(TidyHelp, TyperGroup):
    """The program itself, whose help lists its commands."""


def _tidy(parameter: TyperArgument | TyperOption, ctx: Any) -> None:
    if isinstance(parameter, TyperArgument):
        # The usage line adds its own brackets to an optional argument.
        parameter.metavar = parameter.metavar and parameter.metavar.strip("[]")
    elif parameter.is_flag:
        parameter.metavar = ""  # or Typer shows <bool>, as if the flag took a value
    elif parameter.metavar is None and "|" in (shown := parameter.display_type(ctx)):
        # A list of choices makes its column so wide that the options' names are cut off.
        *others, last = shown.strip("<>").split("|")
        parameter.metavar = "NAME"
        either = "One of" if len(others) > 1 else "Either"
        parameter.help = f"{parameter.help} {either} {', '.join(others)} or {last}."
    if isinstance(parameter.show_default, str):
        # Typer would put it in a second pair of brackets. No command runs after its help.
        parameter.default, parameter.show_default = parameter.show_default, True
