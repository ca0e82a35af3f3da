"""Puts a site together.

Its two folders are named after their contents. So no cache can mix the files of two builds, and
a build that leaves Python as it was costs players only the smaller folder.
"""

import json
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from montecarlo_core import InputError, Registry, Rules
from montecarlo_core.display import about
from montecarlo_web.building.files import PACKAGE, Files, digest, inside, read_folder, zipped
from montecarlo_web.building.folder import check_folder, write_folder
from montecarlo_web.building.game import game_archive
from montecarlo_web.building.languages import language_files, translated_tags
from montecarlo_web.building.licences import LICENCES, notices
from montecarlo_web.building.opening import record_opening
from montecarlo_web.building.page import STYLE, TEMPLATES, Front, top_files
from montecarlo_web.building.plugins import gather
from montecarlo_web.building.runtime import Runtime
from montecarlo_web.building.standard_library import needed_part

_TITLE = "Monte Carlo Solitaire"
_DESCRIPTION = "Monte Carlo, Pyramid and other solitaires, with a coach that makes you better."
_FIRST_STYLES = ("view/themes.css", "view/page.css")
_LIBRARIES = (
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
    only: bool = False,
    storage: str | None = None,
    plugin_files: Sequence[str] = (),
    installed: bool = True,
    notify: Callable[[str], None] = lambda text: None,
) -> None:
    """Write a site that opens with the game `first`. If this raises, the folder is unchanged.

    `registry` must have been loaded with these `plugin_files` and `installed`. With `only`, the
    site has no other game. Browsers keep its games under the name `storage`, or else by its path.
    """
    if storage is not None and not re.fullmatch(r"[\w.-]{1,64}", storage):
        raise InputError("a storage name has 1 to 64 letters, digits, dots and dashes")
    check_folder(folder)
    runtime = Runtime(notify)
    plugins = gather(plugin_files, installed)
    plugins.refuse_any({plugin.name: plugin.problems for plugin in registry.plugins})
    rules = first or registry.rules()
    if only:
        registry = registry.only(rules.name)
    game = game_archive(runtime, registry, plugins, first, only, notify)

    python = _python_files(runtime, game.imported)
    python_folder = f"python-{digest(python)}"
    app = _app_files(runtime) | {"game.zip": game.data}
    app["vendor/pyodide.js"] = _downloads(python_folder, python | {"game.zip": game.data})
    app |= language_files(app, about(rules), record_opening(game.setup, registry))
    app_folder = f"app-{digest(app)}"

    front = Front(
        title=rules.title if first else _TITLE,
        description=_description(rules) if first else _DESCRIPTION,
        about=about(rules),
        game=rules.name,
        languages=translated_tags(),
        storage=storage or "",
    )
    files = inside(python_folder, python) | inside(app_folder, app)
    files |= top_files(files, app_folder, front)
    write_folder(folder, files | {LICENCES: notices(runtime.node_modules(), plugins)})


def _description(rules: Rules) -> str:
    variant = rules.variant
    author = f" by {variant.author}" if variant.author else ""
    summary = f": {variant.summary}" if variant.summary else ""
    return f"{rules.title}, a solitaire{author}{summary}"


def _python_files(runtime: Runtime, imported: Mapping[str, str | None]) -> Files:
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


def _app_files(runtime: Runtime) -> Files:
    """No path may have a part that the usual .gitignore drops, such as `dist` or `lib`."""
    static = read_folder(PACKAGE / "static")
    styles = dict.fromkeys([*_FIRST_STYLES, *(path for path in static if path.endswith(".css"))])
    files = {
        path: data
        for path, data in static.items()
        if path not in TEMPLATES and not path.endswith((".d.ts", ".css"))
    }
    files[STYLE] = b"\n".join(static[path] for path in styles)
    for path in _LIBRARIES:
        files[f"vendor/{path}"] = _script(runtime.node_modules() / path)
    return files


def _downloads(python_folder: str, files: Files) -> bytes:
    """The module that static/vendor/pyodide.d.ts describes."""
    sizes = {
        name: {"whole": len(data), "packed": len(zlib.compress(data, level=1))}
        for name, data in files.items()
    }
    return (
        f'export const folder = new URL("../../{python_folder}/", import.meta.url);\n'
        f"export const sizes = {json.dumps(sizes)};\n"
    ).encode()


def _script(path: Path) -> bytes:
    """Without its link to a source map, which the site does not have."""
    return re.sub(rb"//# sourceMappingURL=.*", b"", path.read_bytes())
