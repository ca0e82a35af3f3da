"""Puts a site together.

Its two folders are named after their contents. So no cache can mix the files of two builds, and
a build that leaves Python as it was costs players only the smaller folder.
"""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from montecarlo_core import Registry, Rules
from montecarlo_web.building.files import PACKAGE, Files, digest, inside, read_folder, zipped
from montecarlo_web.building.folder import check_folder, write_folder
from montecarlo_web.building.game import game_archive
from montecarlo_web.building.licences import LICENCES, notices
from montecarlo_web.building.page import TEMPLATES, top_files
from montecarlo_web.building.plugins import gather
from montecarlo_web.building.runtime import Runtime
from montecarlo_web.building.standard_library import needed_part

_LIBRARIES = (
    "idb-keyval/dist/index.js",
    "lit-html/lit-html.js",
    "lit-html/directive.js",
    "lit-html/directive-helpers.js",
    "lit-html/directives/guard.js",
    "lit-html/directives/keyed.js",
    "lit-html/directives/repeat.js",
)


def build_site(
    folder: Path,
    registry: Registry,
    *,
    first: Rules | None = None,
    plugin_files: Sequence[str] = (),
    installed: bool = True,
    notify: Callable[[str], None] = lambda text: None,
) -> None:
    """Write a site that opens with the game `first`. If this raises, the folder is unchanged.

    `registry` must have been loaded with these `plugin_files` and `installed`.
    """
    check_folder(folder)
    runtime = Runtime(notify)
    plugins = gather(plugin_files, installed)
    plugins.refuse_any({plugin.name: plugin.problems for plugin in registry.plugins})
    game = game_archive(runtime, registry, plugins, first, notify)

    python = _python_files(runtime, game.imported)
    python_folder = f"python-{digest(python)}"
    app = _app_files(runtime, python_folder) | {"game.zip": game.data}
    app_folder = f"app-{digest(app)}"

    files = inside(python_folder, python) | inside(app_folder, app)
    title = first.title if first else "Monte Carlo Solitaire"
    files |= top_files(files, app_folder, first or registry.rules(), title)
    write_folder(folder, files | {LICENCES: notices(runtime.node_modules(), plugins.distributions)})


def _python_files(runtime: Runtime, imported: Sequence[str]) -> Files:
    pyodide = runtime.node_modules() / "pyodide"
    # The lock file lists packages on another host. A site uses none of them.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        # Many hosts do not know the ending .mjs, and browsers refuse a module of unknown type.
        "pyodide.js": _script(pyodide / "pyodide.mjs"),
        "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": zipped(needed_part(runtime.standard_library(), imported)),
    }


def _app_files(runtime: Runtime, python_folder: str) -> Files:
    files = {
        path: data
        for path, data in read_folder(PACKAGE / "static").items()
        if path not in TEMPLATES and not path.endswith(".d.ts")
    }
    pyodide = (
        f'export {{ loadPyodide }} from "../../{python_folder}/pyodide.js";\n'
        f'export const folder = new URL("../../{python_folder}/", import.meta.url);\n'
    )
    files["vendor/pyodide.js"] = pyodide.encode()
    for path in _LIBRARIES:
        files[f"vendor/{path}"] = _script(runtime.node_modules() / path)
    return files


def _script(path: Path) -> bytes:
    """Without its link to a source map, which the site does not have."""
    return re.sub(rb"//# sourceMappingURL=.*", b"", path.read_bytes())
