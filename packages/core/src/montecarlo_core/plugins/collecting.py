"""Call the hooks of all the plugins under one manager, so that no plugin's fault reaches another.

Pluggy gives a hook's results without saying whose they are, and lets one plugin's error end the
call for all. So each implementation is replaced by a guard, which notes both.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

import pluggy

from montecarlo_core.common.arguments import described
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.faults import describe_fault
from montecarlo_core.common.text import quoted
from montecarlo_core.plugins import hooks
from montecarlo_core.plugins.hooks import HOOKS, Part
from montecarlo_core.plugins.loading import BUILT_IN, Plugin
from montecarlo_core.plugins.names import suggestion
from montecarlo_core.rules.plugin_code import SEE_THE_GUIDE, pointer_to_guide

_MAX_PARTS_PER_HOOK = 1000

Results = list[list[Part]]  # a list of parts from each implementation of a hook


@dataclass(eq=False)
class Provided:
    """A part, such as a pairing or a variant, and the plugin that gave it."""

    kind: str
    part: Any
    plugin: Plugin
    refusal: str = ""  # why a variant cannot be played


def collect(plugins: Sequence[Plugin]) -> list[Provided]:
    """All that the plugins give, the nearest plugin's first. Faults go into their `problems`."""
    modules = {}
    for plugin in plugins:
        with _blaming(plugin, "failed to import"):
            modules[plugin] = plugin.load()
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    by_key = {}
    nearest_first = sorted(modules, key=lambda plugin: plugin.distance)
    for plugin in reversed(nearest_first):  # pluggy calls the last one registered first
        by_key[key := str(id(plugin))] = plugin
        _register(manager, key, modules[plugin], plugin)
    provided = chain.from_iterable(_HookCall(name).run(manager, by_key) for name in HOOKS)
    # Not even `trylast` lets a built-in, which may be newer than the plugin, take its name.
    return sorted(provided, key=lambda item: item.plugin.distance == BUILT_IN)


def _register(manager: pluggy.PluginManager, key: str, module: object, plugin: Plugin) -> None:
    with _blaming(plugin, "could not be registered"):
        try:
            manager.register(module, name=key)
        except pluggy.PluginValidationError as error:
            manager.unregister(name=key)  # its earlier hooks were registered already
            raise InputError(str(error).replace(key, plugin.name).splitlines()[0]) from None
        plugin.problems += _hook_mistakes(manager, module)


def _hook_mistakes(manager: pluggy.PluginManager, module: object) -> Iterator[str]:
    callers = manager.get_hookcallers(module) or []
    for caller in callers:
        own = [impl for impl in caller.get_hookimpls() if impl.plugin is module]
        if not caller.has_spec() and not all(impl.optionalhook for impl in own):
            advice = suggestion(caller.name, HOOKS)
            yield f"there is no hook {quoted(caller.name)}; {advice} ({SEE_THE_GUIDE})"
    implemented = {caller.name for caller in callers}
    unmarked = [name for name in HOOKS if name not in implemented and hasattr(module, name)]
    for name in unmarked:
        yield f"{name} needs the @hookimpl decorator"
    if not implemented and not unmarked:
        yield "it implements no hook"


class _HookCall:
    """One call of one hook."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._provided: dict[int, Provided] = {}  # by the id of the part

    def run(self, manager: pluggy.PluginManager, plugins: dict[str, Plugin]) -> list[Provided]:
        caller = getattr(manager.hook, self._name)
        for impl in caller.get_hookimpls():
            guard = self._wrap if impl.wrapper or impl.hookwrapper else self._call
            impl.function = partial(guard, impl.function, plugins[impl.plugin_name])
        return [self._provided[key] for key in dict.fromkeys(map(id, chain(*caller())))]

    def _call(self, function: Callable[[], object], plugin: Plugin) -> list[Part]:
        parts = []  # those that come before an error are kept
        with _blaming(plugin, f"{self._name} failed"):
            for part in self._checked(function(), plugin):
                parts.append(part)
            if not parts:
                plugin.warnings.append(f"{self._name} yields nothing")
        return parts

    def _wrap(
        self, function: Callable[[], Generator[None, Any, Any]], plugin: Plugin
    ) -> Generator[None, Any, Results]:
        """Run a wrapper of either of pluggy's styles. One that fails changes nothing."""
        wrapper = None
        with _blaming(plugin, f"{self._name} failed"):
            next(started := function())
            wrapper = started
        outcome = yield
        is_old_style = isinstance(outcome, pluggy.Result)
        results: Results = outcome.get_result() if is_old_style else outcome
        if wrapper:
            with _blaming(plugin, f"{self._name} failed"):
                copy = [list(parts) for parts in results]
                given = pluggy.Result.from_call(lambda: copy)
                returned = _finish(wrapper, given if is_old_style else copy)
                changed = given.get_result() if is_old_style else returned
                results = self._checked_results(changed, plugin)
        if is_old_style:
            outcome.force_result(results)
        return results

    def _checked_results(self, results: object, plugin: Plugin) -> Results:
        if not isinstance(results, Iterable):
            raise InputError(f"a wrapper must return the hook's results, not {described(results)}")
        return [list(self._checked(parts, plugin)) for parts in results]

    def _checked(self, given: object, plugin: Plugin) -> Iterator[Part]:
        """The parts that a plugin gave. Those not seen before are noted as its own."""
        expected = HOOKS[self._name]
        kind = expected.__name__
        if isinstance(given, expected):
            raise InputError(f"it gave one {kind}, not a list; write 'yield {kind}(...)'")
        if not isinstance(given, Iterable | None):
            raise InputError(f"it must yield each {kind}, but it returned {described(given)}")
        for count, part in enumerate(() if given is None else given):
            if count == _MAX_PARTS_PER_HOOK:
                raise InputError(f"it gave more than {_MAX_PARTS_PER_HOOK} items")
            if not isinstance(part, expected):
                raise InputError(f"it gave {quoted(part)}, not a {kind}")
            self._provided.setdefault(id(part), Provided(kind.lower(), part, plugin))
            yield part


def _finish(wrapper: Generator[None, Any, Any], outcome: object) -> object:
    """Resume a wrapper after its `yield`, and give what it returns."""
    try:
        wrapper.send(outcome)
    except StopIteration as stop:
        return stop.value
    raise InputError("a wrapper must yield only once")


@contextmanager
def _blaming(plugin: Plugin, what: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        plugin.problems.append(f"{what}: {describe_fault(error)}{pointer_to_guide(error)}")
