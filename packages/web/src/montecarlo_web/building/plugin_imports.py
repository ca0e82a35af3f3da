"""A program that loads plugins and prints where the packages that they import lie, as JSON.

It needs a process of its own, in which nothing else has been imported. Its one argument is JSON
too: the plugin files, and whether to load the installed plugins.
"""

import json
import sys
from importlib.machinery import EXTENSION_SUFFIXES

from montecarlo_core import Registry


def main() -> None:
    files, installed = json.loads(sys.argv[1])
    Registry.load(installed=False).rules()
    known = {name.partition(".")[0] for name in sys.modules} | sys.stdlib_module_names
    Registry.load(files, installed=installed)

    pure: dict[str, list[str]] = {}
    compiled = set()
    for name, module in list(sys.modules.items()):
        package, spec = name.partition(".")[0], getattr(module, "__spec__", None)
        if package in known or package.startswith("_sysconfigdata") or spec is None:
            continue
        if (spec.origin or "").endswith(tuple(EXTENSION_SUFFIXES)):
            compiled.add(package)
        elif name == package and (spec.has_location or spec.submodule_search_locations):
            pure[package] = list(spec.submodule_search_locations or [spec.origin])
    pure = {package: paths for package, paths in pure.items() if package not in compiled}
    print("\n" + json.dumps({"pure": pure, "compiled": sorted(compiled)}))


if __name__ == "__main__":
    main()
