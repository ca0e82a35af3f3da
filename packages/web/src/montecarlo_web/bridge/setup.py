"""What the builder chose for a site: its plugins, its first game and their levels."""

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from zipimport import zipimporter

from montecarlo_core import Registry
from montecarlo_core.session.first_deals import FIRST_DEALS

# In the browser the code is imported from this archive, which also holds the following.
ARCHIVE = "/game.zip"
SETUP_FILE = "setup.json"
PLUGINS = "plugins"
PACKAGES = f"{PLUGINS}/packages"


@dataclass(frozen=True)
class Setup:
    """`plugin_files` are paths in the archive.

    `levels` has thresholds, and `first_deals` has easy seeds, both by the rules' fingerprint.
    """

    variant: str | None = None
    plugin_files: list[str] = field(default_factory=list)
    has_installed_plugins: bool = False
    levels: dict[str, Any] = field(default_factory=dict)
    first_deals: dict[str, list[int]] = field(default_factory=dict)

    @classmethod
    def read(cls) -> Self:
        return cls(**json.loads(zipimporter(ARCHIVE).get_data(SETUP_FILE)))

    def load_registry(self) -> Registry:
        if self.plugin_files or self.has_installed_plugins:
            _unpack_plugins()
        if self.levels:
            from montecarlo_core.coaching.known_thresholds import remember_thresholds

            for fingerprint, thresholds in self.levels.items():
                remember_thresholds(fingerprint, thresholds)
        FIRST_DEALS.update({rules: tuple(seeds) for rules, seeds in self.first_deals.items()})
        files = [Path("/", path) for path in self.plugin_files]
        return Registry.load(files, installed=self.has_installed_plugins)


def _unpack_plugins() -> None:
    """A plugin may open the data files of its package, so they must be real files."""
    from zipfile import ZipFile  # slow to import, and most sites have no plugin

    with ZipFile(ARCHIVE) as archive:
        archive.extractall("/", [name for name in archive.namelist() if name.startswith(PLUGINS)])
    sys.path.append(f"/{PACKAGES}")
