"""Tidy what Typer says, in --help and about the options that it is given."""

from collections import Counter
from typing import Any

from typer import BadParameter
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from montecarlo_cli.streams import tell
from montecarlo_core.display import series


class TidyHelp:
    """A mixin for Typer's commands and groups."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        command: Any = super()
        for parameter in command.get_params(ctx):
            _tidy(parameter, ctx)
        command.format_help(ctx, formatter)


class Commands(TidyHelp, TyperGroup):
    """The program itself, whose help lists its commands."""


class Subcommand(TidyHelp, TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:  # shell completion must print nothing
            self._note_repeats(ctx, args)
        try:
            return super().parse_args(ctx, args)
        except BadParameter as error:
            if isinstance(error.param, TyperOption):  # Typer passes on its validator's jargon
                error.message = _wanted_by(error.param, ctx) or error.message
            raise

    def _note_repeats(self, ctx: Any, args: list[str]) -> None:
        values, _, order = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(order).items():
            if count > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                flag, last = option.opts[0], values[str(option.name)]
                tell(f"note: {flag} was given {count} times; only the last, '{last}', counts")


def _choices_of(option: TyperOption, ctx: Any) -> list[str]:
    shown = option.display_type(ctx)
    return shown.strip("<>").split("|") if "|" in shown else []


def _wanted_by(option: TyperOption, ctx: Any) -> str | None:
    if choices := _choices_of(option, ctx):
        return f"use {series(choices, 'or')}"
    numbers: dict[object, str] = {int: "give a whole number", float: "give a number"}
    if not (number := numbers.get(option.type_descriptor.annotation)) or option.min is None:
        return number
    if option.max is None:
        return f"{number}, {option.min} or more"
    return f"{number} from {option.min} to {option.max}"


def _tidy(parameter: TyperArgument | TyperOption, ctx: Any) -> None:
    if isinstance(parameter, TyperArgument):
        # The usage line adds its own brackets to an optional argument.
        parameter.metavar = parameter.metavar and parameter.metavar.strip("[]")
    elif parameter.is_flag:
        parameter.metavar = ""  # or Typer shows <bool>, as if the flag took a value
    elif parameter.metavar is None and (choices := _choices_of(parameter, ctx)):
        # A list of choices makes its column so wide that the options' names are cut off.
        parameter.metavar = "NAME"
        either = "One of" if len(choices) > 2 else "Either"
        parameter.help = f"{parameter.help} {either} {series(choices, 'or')}."
    if isinstance(parameter.show_default, str):
        # Typer would put it in a second pair of brackets. No command runs after its help.
        parameter.default, parameter.show_default = parameter.show_default, True
