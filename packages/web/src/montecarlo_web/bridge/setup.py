"""What the builder chose for a site: its plugins, its first game and what it measured of them."""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from zipfile import ZipFile

from montecarlo_core import Deal, Registry, Session, Store
from montecarlo_core.display import remember_measurements

# In the browser the code is imported from this archive, which also holds the following.
ARCHIVE = "/game.zip"
SETUP_FILE = "setup.json"
PLUGINS = "plugins"
PACKAGES = f"{PLUGINS}/packages"


@dataclass(frozen=True)
class Setup:
    """`variant` is the first game, and with `only` there is no other.

    A newcomer gets its deal of `first_seed`. `plugin_files` are paths in the archive, and
    `measurements` are by the rules' fingerprint.
    """

    variant: str | None = None
    only: bool = False
    first_seed: int | None = None
    plugin_files: list[str] = field(default_factory=list)
    has_installed_plugins: bool = False
    measurements: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls) -> Self:
        with ZipFile(ARCHIVE) as archive:
            return cls(**json.loads(archive.read(SETUP_FILE)))

    def load_registry(self) -> Registry:
        # A plugin may open the data files of its package, so they must be real files.
        with ZipFile(ARCHIVE) as archive:
            archive.extractall(
                "/", [name for name in archive.namelist() if name.startswith(PLUGINS)]
            )
        sys.path.append(f"/{PACKAGES}")
        for fingerprint, measured in self.measurements.items():
            remember_measurements(fingerprint, measured)
        files = [Path("/", path) for path in self.plugin_files]
        registry = Registry.load(files, installed=self.has_installed_plugins)
        return registry.only(self.variant) if self.variant and self.only else registry

    def open_session(
        self, registry: Registry, store: Store, clock: Callable[[], float] = time.monotonic
    ) -> Session:
        deal = Deal(registry.rules(self.variant)) if self.variant else None
        return Session(
            registry, store, deal, reconnects=True, first_seed=self.first_seed, clock=clock
        )
