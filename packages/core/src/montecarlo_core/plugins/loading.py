"""Import plugins and call their hooks, so that no plugin's fault reaches another."""

import sys
import types
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import entry_points
from itertools import islice
from pathlib import Path

import pluggy

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import describe_error, printable, quoted
from montecarlo_core.plugins import hooks
from montecarlo_core.plugins.names import suggestion

FILE_MODULE_PREFIX = "_montecarlo_file_plugin_"
_MAX_PARTS_PER_HOOK = 1000

Source = tuple[str, Callable[[], object]]


def installed_sources() -> list[Source]:
    """Sorted by name, so that the same plugin always wins a contested name."""
    found = sorted(entry_points(group=hooks.PROJECT), key=lambda entry: (entry.name, entry.value))
    return [(entry.name, entry.load) for entry in found]


def file_source(path: Path) -> Source:
    try:
        code = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the plugin {printable(path)}: {error.strerror}") from None
    return path.name, partial(_run_file, path.resolve(), code)


def _run_file(path: Path, code: bytes) -> types.ModuleType:
    module = types.ModuleType(f"{FILE_MODULE_PREFIX}{zlib.crc32(bytes(path))}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    exec(compile(code, path, "exec", dont_inherit=True), vars(module))
    return module


def collect(load: Callable[[], object], problems: list[str]) -> list[hooks.Part]:
    """Everything that one plugin gives. What goes wrong is added to `problems`."""
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    stage = "failed to import"
    try:
        plugin = load()
        stage = "could not be registered"
        manager.register(plugin, name="plugin")
        problems += _hook_mistakes(manager, plugin)
    except (Exception, SystemExit) as error:
        problems.append(f"{stage}: {describe_error(error)}")
        return []

    parts = []
    for hook, expected in hooks.HOOKS.items():
        try:
            for given in getattr(manager.hook, hook)():
                for part in _bounded(given):
                    if not isinstance(part, expected):
                        raise InputError(f"it gave {quoted(part)}, not a {expected.__name__}")
                    parts.append(part)
        except (Exception, SystemExit) as error:
            problems.append(f"{hook} failed: {describe_error(error)}")
    return parts


def _bounded(given: Iterator[object]) -> Iterator[object]:
    for count, part in enumerate(islice(given, _MAX_PARTS_PER_HOOK + 1)):
        if count == _MAX_PARTS_PER_HOOK:
            raise InputError(f"it gave more than {_MAX_PARTS_PER_HOOK} items")
        yield part


def _hook_mistakes(manager: pluggy.PluginManager, plugin: object) -> Iterator[str]:
    implemented = [caller.name for caller in manager.get_hookcallers(plugin) or ()]
    try:
        manager.check_pending()
    except pluggy.PluginValidationError:
        for name in sorted(set(implemented) - set(hooks.HOOKS)):
            yield f"there is no hook {quoted(name)}; {suggestion(name, hooks.HOOKS)}"
    unmarked = [name for name in hooks.HOOKS if name not in implemented and hasattr(plugin, name)]
    for name in unmarked:
        yield f"{name} needs the @hookimpl decorator"
    if not implemented and not unmarked:
        yield "it implements no hook"
