"""A plugin's functions: say where one is, and pack it for another process."""

import inspect
import sys
from functools import _lru_cache_wrapper, lru_cache, partial
from pathlib import PurePath
from traceback import walk_tb
from typing import Any

from montecarlo_core.common.text import printable
from montecarlo_core.rules.policies import Board

FILE_MODULE_PREFIX = "_montecarlo_file_plugin_"
SEE_THE_GUIDE = "docs/plugins.md says what a plugin can do"


def place_of(function: Any, error: BaseException | None = None) -> str:
    """The last line of an error in the function's own module, or else the line that defines it."""
    while isinstance(function, partial):
        function = function.func
    if callable(function) and not inspect.isroutine(function):
        function = function.__call__
    function = inspect.unwrap(function)
    if not hasattr(function, "__code__") or str(function.__module__).startswith("montecarlo_core."):
        return ""
    names, code = function.__globals__, function.__code__
    frames = walk_tb(error.__traceback__ if error else None)
    ran = [line for frame, line in frames if frame.f_globals is names]
    # cloudpickle drops the file's name from code that it sends, but keeps the module's.
    file = PurePath(names.get("__file__", code.co_filename)).name
    return f" ({printable(file)}, line {ran[-1] if ran else code.co_firstlineno})"


def pointer_to_guide(error: BaseException) -> str:
    """A clause for an error that came from guessing at a field or a name of ours."""
    is_a_guess = (
        (isinstance(error, TypeError) and "__init__() got an unexpected keyword" in str(error))
        or (isinstance(error, ImportError) and error.name == "montecarlo_core")
        or (isinstance(error, AttributeError) and isinstance(error.obj, Board))
    )
    return f"; {SEE_THE_GUIDE}" if is_a_guess else ""


def by_value(code: object) -> bytes:
    """A pickle that needs no file plugin to load, since no other process could import one."""
    import cloudpickle  # a web app without plugins lacks it

    cloudpickle.Pickler.dispatch_table[_lru_cache_wrapper] = _reduce_cached
    for name, module in list(sys.modules.items()):
        if name.startswith(FILE_MODULE_PREFIX):
            cloudpickle.register_pickle_by_value(module)
    return bytes(cloudpickle.dumps(code))


def _reduce_cached(function: Any) -> Any:
    """cloudpickle would send a function under @cache by its name, even from a file plugin."""
    if not function.__module__.startswith((FILE_MODULE_PREFIX, "__main__")):
        return function.__reduce__()
    return _cached, (function.__wrapped__, function.cache_parameters())


def _cached(function: Any, parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)
