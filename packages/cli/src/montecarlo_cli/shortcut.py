"""Typer takes as long to start as the table itself, so plain `play` lines go round it."""

from montecarlo_cli.launch import PlayOptions, play
from montecarlo_cli.request import Request

_SWITCHES = {
    "--new": "new",
    "--daily": "daily",
    "--winnable": "winnable",
    "--restart": "restart",
    "--plain": "plain",
    "--four-colour": "four_colour",
    "--no-motion": "no_motion",
    "--ascii": "ascii_only",
}


def play_directly(arguments: list[str]) -> bool:
    """False, with nothing done, for any line that needs Typer to read or to refuse it."""
    words = iter(arguments)
    if next(words, None) != "play":
        return False
    request, options = Request(), PlayOptions()
    for word in words:
        if word in _SWITCHES:
            setattr(options, _SWITCHES[word], True)
        elif word in ("--seed", "--variant") and (value := next(words, None)) is not None:
            setattr(request, word.removeprefix("--"), value)
        else:
            return False
    play(request, options)
    return True
