"""Say where an error was raised in someone else's code."""

import sys
from pathlib import PurePath
from traceback import walk_tb

from montecarlo_core.common.text import describe_error, printable

_NOT_THEIRS = {"montecarlo_core", "pluggy", *sys.stdlib_module_names}


def describe_fault(error: BaseException) -> str:
    """An error in one line, with the last file and line of a plugin that it passed through."""
    places = [
        f" ({printable(PurePath(frame.f_code.co_filename).name)}, line {line})"
        for frame, line in walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _NOT_THEIRS
    ]
    return describe_error(error) + "".join(places[-1:])
