"""Writes a site into its folder, and leaves alone whatever the builder did not write."""

import re
import shutil
from pathlib import Path

from montecarlo_core import InputError, printable
from montecarlo_web.building.files import Files

_MARK = ".montecarlo-site"
_MARK_TEXT = "`montecarlo site` wrote this folder. It replaces its own files here at each build.\n"
_OWN_FOLDER = re.compile(r"(app|python)-[0-9a-f]{12}")


def check_folder(folder: Path) -> None:
    """Raises InputError unless the folder is new, is empty or holds an earlier build."""
    name = printable(folder)
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError(f"{name} is a file; give a folder for the site")
    if any(folder.iterdir()) and not (folder / _MARK).is_file():
        raise InputError(
            f"{name} has files that `montecarlo site` did not write, and is left as it is; "
            "give a new or empty folder"
        )


def write_folder(folder: Path, files: Files) -> None:
    """The folder may be on a live host, so the page changes only once its files are there."""
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).write_text(_MARK_TEXT, encoding="utf-8")
    for name in sorted(files, key=lambda name: ("/" not in name, name)):
        path = folder / name
        if not path.is_file() or path.read_bytes() != files[name]:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{path.name}.new")
            draft.write_bytes(files[name])
            draft.replace(path)
    current = {name.partition("/")[0] for name in files}
    for path in folder.iterdir():
        if _OWN_FOLDER.fullmatch(path.name) and path.name not in current:
            shutil.rmtree(path)
