"""Find the plugins: the built-in one, the installed ones, and files or modules that are given."""

import os
import sys
import threading
import types
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import printable, quoted
from montecarlo_core.plugins import builtin, hooks
from montecarlo_core.rules.plugin_code import FILE_MODULE_PREFIX

GIVEN, INSTALLED, BUILT_IN = range(3)
_REDIRECTING = threading.RLock()


@dataclass(eq=False)
class Plugin:
    """A plugin, and what has gone wrong with it. After a warning, all of it still works."""

    name: str
    distance: int  # GIVEN, INSTALLED or BUILT_IN. Of two equal names, the nearer one wins
    load: Callable[[], object]
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def find_plugins(given: Iterable[object], *, installed: bool) -> list[Plugin]:
    """The built-in plugin, the installed ones by name, then the given ones. None is imported yet.

    An installed copy of a given plugin is left out. Otherwise it would stand in for whatever the
    author has just broken or deleted in the file.
    """
    chosen = [(_plugin_of(each), _module_path(each)) for each in given]
    plugins = [Plugin("built-in", BUILT_IN, lambda: builtin)]
    for entry in _entry_points() if installed else ():
        module = tuple(entry.value.partition(":")[0].strip().split("."))
        copies = [plugin for plugin, path in chosen if path[-len(module) :] == module]
        if copies:
            copies[0].warnings.append(f"it hides the installed plugin {quoted(entry.name)}")
        else:
            plugins.append(Plugin(printable(entry.name), INSTALLED, entry.load))
    return plugins + [plugin for plugin, _ in chosen]


@contextmanager
def prints_to_stderr() -> Iterator[None]:
    """A plugin's print() must not end up among results.

    The lock keeps two threads from restoring each other's streams.
    """
    with _REDIRECTING, redirect_stdout(sys.stderr):
        yield


def _entry_points() -> list[Any]:
    """Sorted by name, so that the same plugin always wins a contested name."""
    from importlib.metadata import entry_points  # the web app lacks it

    return sorted(entry_points(group=hooks.PROJECT), key=lambda entry: (entry.name, entry.value))


def _plugin_of(given: object) -> Plugin:
    if not isinstance(given, str | os.PathLike):
        name = getattr(given, "__name__", type(given).__name__)
        return Plugin(printable(name), GIVEN, lambda: given)
    path = Path(given)
    try:
        code = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the plugin {printable(path)}: {error.strerror}") from None
    return Plugin(printable(path.name), GIVEN, partial(_run_file, path.resolve(), code))


def _module_path(given: object) -> tuple[str, ...]:
    """Names that end with those under which the plugin would be imported if it were installed."""
    if isinstance(given, str | os.PathLike):
        path = Path(given).resolve()
        return path.parent.parts if path.stem == "__init__" else (*path.parent.parts, path.stem)
    return tuple(given.__name__.split(".")) if isinstance(given, types.ModuleType) else ()


def _run_file(path: Path, code: bytes) -> types.ModuleType:
    module = types.ModuleType(f"{FILE_MODULE_PREFIX}{zlib.crc32(bytes(path))}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    exec(compile(code, path, "exec", dont_inherit=True), vars(module))
    return module
