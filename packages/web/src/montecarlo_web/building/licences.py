"""The licence notices of everything that a site carries."""

import re
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from montecarlo_web.building.files import read_folder
from montecarlo_web.building.plugins import Plugins
from montecarlo_web.building.runtime import RUNTIME

LICENCES = "licences.txt"


def notices(node_modules: Path, plugins: Plugins) -> bytes:
    packages = [*map(distribution, plugins.libraries), *plugins.distributions]
    parts = [data.decode() for data in read_folder(RUNTIME / "licences").values()]
    parts.append(f"lit-html\n\n{(node_modules / 'lit-html/LICENSE').read_bytes().decode()}")
    parts += ("\n\n".join(_notice(package)) for package in packages)
    return f"\n\n{'=' * 80}\n\n".join(part.rstrip() for part in parts).encode() + b"\n"


def _notice(package: Distribution) -> Iterator[str]:
    yield f"{package.name} {package.version}"
    for field in ("License-Expression", "License"):
        yield from package.metadata.get_all(field, [])
    for file in package.files or ():
        if re.search(r"\.dist-info/.*(LICEN[CS]E|COPYING|NOTICE)", str(file), re.IGNORECASE):
            yield file.read_binary().decode(errors="replace")
