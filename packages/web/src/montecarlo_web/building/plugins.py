"""Gathers the files of a site's plugins, and of the packages that they import."""

import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import Distribution, distribution, entry_points, packages_distributions
from pathlib import Path

from montecarlo_core import InputError, printable
from montecarlo_web.bridge.setup import PACKAGES, PLUGINS
from montecarlo_web.building.files import Files, inside, read_folder
from montecarlo_web.building.runtime import BuildError


@dataclass
class Plugins:
    """`files` go into the game's archive, and `paths` are those of them to load as plugins.

    `compiled` names the imported packages that are left out, since they have machine code.
    """

    files: Files = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)
    installed: list[str] = field(default_factory=list)
    distributions: list[Distribution] = field(default_factory=list)
    compiled: list[str] = field(default_factory=list)

    @property
    def libraries(self) -> list[str]:
        """Those that the core needs. It sends a plugin's functions to a job with cloudpickle."""
        return ["pluggy", "cloudpickle"] if self.files else ["pluggy"]

    def refuse_any(self, problems: Mapping[str, Sequence[str]]) -> None:
        """Raises InputError for the first plugin that has problems."""
        for name, found in problems.items():
            if not found:
                continue
            advice = [
                f"{package} has machine code, and a site can carry only pure Python"
                for package in self.compiled
                if any(f"'{package}'" in problem for problem in found)
            ]
            if name in self.installed:
                advice.append("--no-plugins leaves installed plugins out")
            raise cannot_run(f"the plugin '{name}'", "; ".join([*found, *advice]))


def cannot_run(what: str, cause: str) -> InputError:
    return InputError(printable(f"{what} cannot run in a browser: {cause}"))


def gather(plugin_files: Sequence[str], with_installed: bool) -> Plugins:
    entries = list(entry_points(group="montecarlo")) if with_installed else []
    plugins = Plugins(installed=[entry.name for entry in entries])
    if not plugin_files and not entries:
        return plugins

    for number, file in enumerate(map(Path, plugin_files)):
        plugins.paths.append(f"{PLUGINS}/{number}/{file.name}")
        plugins.files[plugins.paths[-1]] = file.read_bytes()

    pure, plugins.compiled = _imports(plugin_files, bool(entries))
    for package, locations in pure.items():
        for location in map(Path, locations):
            if location.is_dir():
                plugins.files |= inside(f"{PACKAGES}/{package}", read_folder(location))
            else:
                plugins.files[f"{PACKAGES}/{location.name}"] = location.read_bytes()

    owners = packages_distributions() if pure else {}
    found = [entry.dist for entry in entries if entry.dist]
    found += [distribution(name) for package in pure for name in owners.get(package, ())]
    plugins.distributions = list({each.name: each for each in found}.values())
    for each in plugins.distributions:
        plugins.files |= _metadata(each)
    return plugins


def _imports(files: Sequence[str], installed: bool) -> tuple[dict[str, list[str]], list[str]]:
    program = [sys.executable, "-P", "-m", "montecarlo_web.building.plugin_imports"]
    ran = subprocess.run(
        [*program, json.dumps([list(files), installed])],
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if ran.returncode:
        raise BuildError(f"loading the plugins failed:\n{ran.stderr.decode(errors='replace')}")
    found = json.loads(ran.stdout.splitlines()[-1])
    return found["pure"], found["compiled"]


def _metadata(package: Distribution) -> Files:
    """Enough for Python to find a package's version and its entry points."""
    folder = f"{PACKAGES}/{package.name.replace('-', '_')}-{package.version}.dist-info"
    texts = {
        "METADATA": f"Name: {package.name}\nVersion: {package.version}\n",
        "entry_points.txt": package.read_text("entry_points.txt") or "",
    }
    return inside(folder, {name: text.encode() for name, text in texts.items()})
