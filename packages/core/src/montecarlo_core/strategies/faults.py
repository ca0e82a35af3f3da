"""Say what a strategy did wrong, and where in its author's code."""

import inspect
import traceback
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any

from montecarlo_core.common.text import describe_error, printable

_CORE = Path(__file__).parent.parent


def raised(error: BaseException) -> str:
    """The error, at the last line that ran in the strategy's own file."""
    places = [
        (_file_of(frame.f_code, frame.f_globals), line)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    foreign = [place for place in places if not Path(place[0]).is_relative_to(_CORE)]
    own = [place for place in foreign if place[0] == foreign[0][0]]
    return f"it raised {describe_error(error)}{_at(*own[-1]) if own else ''}"


def defined_at(choose: Any) -> str:
    """The file and line of a function. A wrong answer has no traceback that could say where."""
    while isinstance(choose, partial):
        choose = choose.func
    function = inspect.unwrap(choose if inspect.isroutine(choose) else choose.__call__)
    if not hasattr(function, "__code__"):
        return ""
    return _at(_file_of(function.__code__, function.__globals__), function.__code__.co_firstlineno)


def _file_of(code: CodeType, names: Mapping[str, Any]) -> str:
    """cloudpickle drops the file's name from code that it sends, but keeps the module's."""
    was_sent = code.co_filename.startswith("<")
    return str(names.get("__file__", code.co_filename)) if was_sent else code.co_filename


def _at(file: str, line: int) -> str:
    return f" ({printable(file)}, line {line})"
