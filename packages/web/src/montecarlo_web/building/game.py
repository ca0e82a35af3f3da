"""Makes the archive of the Python that a site runs, and tries it as a browser would."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

import pluggy

import montecarlo_core
from montecarlo_core import Registry, Rules
from montecarlo_core.coaching.levels import has_levels, seed_of_level, thresholds_of
from montecarlo_web.bridge.setup import SETUP_FILE, Setup
from montecarlo_web.building.files import PACKAGE, Files, inside, read_folder, zipped
from montecarlo_web.building.plugins import Plugins, cannot_run
from montecarlo_web.building.runtime import Runtime

_FIRST_DEALS = 4
_KERNEL = re.compile(r"/search/kernel/(?!__init__|loading)")


class GameArchive(NamedTuple):
    data: bytes
    imported: list[str]


def game_archive(
    runtime: Runtime,
    registry: Registry,
    plugins: Plugins,
    first: Rules | None,
    notify: Callable[[str], None],
) -> GameArchive:
    """Raises InputError if a plugin cannot run in a browser."""
    games = _games_of_plugins(registry) + ([first] if first else [])
    files = runtime.compiled(_sources()) | plugins.files
    setup = Setup(first.name if first else None, plugins.paths, bool(plugins.installed))

    def archive(setup: Setup) -> bytes:
        return zipped(files | {SETUP_FILE: json.dumps(asdict(setup)).encode()})

    names = json.dumps([rules.name for rules in games]).encode()
    trial = json.loads(runtime.trial({"game": archive(setup), "variants": names}))
    plugins.refuse_any(trial["problems"])
    for rules in games:
        if trial["fingerprints"][rules.name] != rules.fingerprint:
            raise cannot_run(f"the variant '{rules.name}'", "its plugin gives other rules there")

    # A phone would need minutes to measure levels.
    levels = {}
    for rules in games:
        if has_levels(rules) is None:
            notify(f"Measuring the levels of {rules.title}…")
        levels[rules.fingerprint] = thresholds_of(rules)
    setup = replace(setup, levels=levels, first_deals=_first_deals(first) if first else {})
    return GameArchive(archive(setup), trial["modules"])


def _first_deals(rules: Rules) -> dict[str, list[int]]:
    """A newcomer gets an easy deal, and must not wait for a browser to find one."""
    if not has_levels(rules):
        return {}
    candidates = iter(range(1, 10_000))
    seeds = (seed_of_level(rules, "easy", candidates) for _ in range(_FIRST_DEALS))
    found = [seed for seed in seeds if seed is not None]
    return {rules.fingerprint: found} if found else {}


def _games_of_plugins(registry: Registry) -> list[Rules]:
    provided = (part for plugin in registry.plugins[1:] for part in plugin.provides)
    return [registry.rules(name) for kind, name in provided if kind == "variant"]


def _sources() -> Files:
    sources = inside("montecarlo_web/bridge", read_folder(PACKAGE / "bridge"))
    sources["montecarlo_web/__init__.py"] = (PACKAGE / "__init__.py").read_bytes()
    for package in (montecarlo_core, pluggy):
        sources |= inside(package.__name__, read_folder(Path(package.__path__[0])))
    # The compiled kernel needs numba, which no browser has. Its loader stays, and finds that out.
    return {path: data for path, data in sources.items() if not _KERNEL.search(path)}
