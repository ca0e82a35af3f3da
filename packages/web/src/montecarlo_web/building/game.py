"""Makes the archive of the Python that a site runs, and tries it as a browser would."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, replace
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from montecarlo_core import Registry, Rules
from montecarlo_core.display import first_seed, measurements_of
from montecarlo_web.bridge.setup import SETUP_FILE, Setup
from montecarlo_web.building.files import PACKAGE, Files, inside, read_folder, zipped
from montecarlo_web.building.plugins import Plugins, cannot_run
from montecarlo_web.building.runtime import Runtime

# The compiled kernel needs numba, which no browser has; its loader stays, and finds that out.
# Catalogues are downloaded one by one.
_LEFT_OUT = re.compile(r"/search/kernel/(?!__init__|loading)|core/locales/")
_FOR_PLUGINS = re.compile(r"core/(batch/|testing.py)")  # the game itself never imports these


class GameArchive(NamedTuple):
    data: bytes
    setup: Setup
    imported: dict[str, str | None]


def game_archive(
    runtime: Runtime,
    registry: Registry,
    plugins: Plugins,
    first: Rules | None,
    only: bool,
    notify: Callable[[str], None],
) -> GameArchive:
    """Raises InputError if a plugin cannot run in a browser."""
    games = dict.fromkeys(_games_of_plugins(registry) + ([first] if first else []))
    files = runtime.compiled(_sources(plugins)) | plugins.files
    setup = Setup(
        variant=first.name if first else None,
        only=only,
        plugin_files=plugins.paths,
        has_installed_plugins=bool(plugins.installed),
    )

    def archive(setup: Setup) -> bytes:
        return zipped(files | {SETUP_FILE: json.dumps(asdict(setup)).encode()})

    names = json.dumps([rules.name for rules in games]).encode()
    trial = json.loads(runtime.trial({"game": archive(setup), "variants": names}))
    plugins.refuse_any(trial["problems"])
    for rules in games:
        if trial["fingerprints"][rules.name] != rules.fingerprint:
            raise cannot_run(f"the variant '{rules.name}'", "its plugin gives other rules there")

    # A phone would need minutes for these.
    measurements = {}
    for rules in games:
        notify(f"Measuring {rules.title}…")
        measurements[rules.fingerprint] = measurements_of(rules)
    seed = first_seed(first or registry.rules())
    setup = replace(setup, measurements=measurements, first_seed=seed)
    return GameArchive(archive(setup), setup, trial["modules"])


def _games_of_plugins(registry: Registry) -> list[Rules]:
    provided = (part for plugin in registry.plugins[1:] for part in plugin.provides)
    return [registry.rules(name) for kind, name in provided if kind == "variant"]


def _sources(plugins: Plugins) -> Files:
    sources = inside("montecarlo_web/bridge", read_folder(PACKAGE / "bridge"))
    sources["montecarlo_web/__init__.py"] = (PACKAGE / "__init__.py").read_bytes()
    for name in ("montecarlo_core", *plugins.libraries):
        sources |= inside(name, read_folder(Path(import_module(name).__path__[0])))
    return {
        path: data
        for path, data in sources.items()
        if not _LEFT_OUT.search(path) and (plugins.files or not _FOR_PLUGINS.search(path))
    }
