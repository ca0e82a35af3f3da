"""Get an engine by its name."""

import logging
from collections.abc import Callable
from importlib import import_module
from typing import Literal, get_args

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import quoted
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.engine import Cancel, Engine
from montecarlo_core.search.kernel.loading import KernelError, load_kernel
from montecarlo_core.search.python_engine import PythonEngine

EngineName = Literal["auto", "python", "compiled"]

_HOW_TO_GET_SPEED = 'install the extra "fast": pip install ".[fast]" in the checkout'

_log = logging.getLogger("montecarlo")


def check_engine(name: object) -> None:
    if not isinstance(name, str) or name not in get_args(EngineName):
        raise InputError(f"the engine is auto, python or compiled, not {quoted(name)}")


def open_engine(
    rules: Rules,
    name: str = "auto",
    *,
    cancel: Cancel | None = None,
    notify: Callable[[str], None] | None = None,
) -> Engine:
    """The engine of this name, or Python with a message if the kernel cannot be had.

    Only `compiled` without numba is an error. `notify` also hears that the kernel is compiling;
    without it, a fall-back is logged as a warning.
    """
    check_engine(name)
    if name == "python":
        return PythonEngine(rules, cancel)
    try:
        import_module("numba")  # one that is installed may still not fit the numpy beside it
    except (ImportError, OSError):
        if name == "compiled":
            raise InputError(f"the compiled engine needs numba; {_HOW_TO_GET_SPEED}") from None
        message = f"This run is in plain Python. For many times the speed, {_HOW_TO_GET_SPEED}."
    else:
        try:
            return _compiled_engine(rules, cancel, notify or _log.info)
        except KernelError as error:
            message = f"This run is in plain Python, since the kernel cannot be built ({error})."
    (notify or _log.warning)(message)
    return PythonEngine(rules, cancel)


def _compiled_engine(rules: Rules, cancel: Cancel | None, notify: Callable[[str], None]) -> Engine:
    if not load_kernel(cancel, lambda: notify("Compiling the kernel; this happens once.")):
        return PythonEngine(rules, cancel)  # it was cancelled, and either engine stops at once
    from montecarlo_core.search.kernel.engine import CompiledEngine

    return CompiledEngine(rules, cancel)
