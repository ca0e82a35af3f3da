"""Runs under Pyodide: opens the archive `game` as a browser would, and reports in `result`."""

import json
import re
import sys
from importlib import import_module
from pathlib import Path
from pickle import dumps, loads
from zipfile import ZipFile

Path("/game.zip").write_bytes(Path("game").read_bytes())
sys.path.append("/game.zip")

from montecarlo_web.bridge.setup import Setup  # noqa: E402
from montecarlo_web.bridge.table import Bridge  # noqa: E402

names = json.loads(Path("variants").read_text(encoding="utf-8"))
setup = Setup.read()
registry = setup.load_registry()
problems = {plugin.name: plugin.problems for plugin in registry.plugins if plugin.problems}
fingerprints = {}
if not problems:
    # Jobs get their rules pickled.
    fingerprints = {name: loads(dumps(registry.rules(name))).fingerprint for name in names}
    # With no first game, since the builder has yet to measure it.
    Bridge(Setup(), registry).call(["open", None, "", {}])
    # The builder must learn all that the game imports, also in pages and jobs that load later.
    for path in ZipFile("game").namelist():
        if re.fullmatch(
            r"(montecarlo_(core|web)|cloudpickle)/(?!batch|testing).*(?<!__)\.pyc", path
        ):
            import_module(path.removesuffix(".pyc").replace("/", "."))

specs = {name: getattr(module, "__spec__", None) for name, module in list(sys.modules.items())}
origins = {name: spec and spec.origin for name, spec in specs.items()}
report = {"problems": problems, "fingerprints": fingerprints, "modules": origins}
Path("result").write_text(json.dumps(report), encoding="utf-8")
