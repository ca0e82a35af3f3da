"""Writes a site into its folder, and leaves alone whatever the builder did not write."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from montecarlo_core import InputError, printable
from montecarlo_web.building.files import Files

_MARK = ".montecarlo-site"
_MARK_TEXT = b"`montecarlo site` wrote this folder. It replaces its own files here at each build.\n"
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
    """All is written aside first, so a full disk leaves the folder as it was."""
    check_folder(folder)
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".new-", dir=folder) as aside:
            _replace_changed(folder, Path(aside), files | {_MARK: _MARK_TEXT})
    except BaseException:
        with suppress(OSError):
            for path in missing:
                path.rmdir()
        raise
    current = {name.partition("/")[0] for name in files}
    for path in folder.iterdir():
        if _OWN_FOLDER.fullmatch(path.name) and path.name not in current:
            shutil.rmtree(path)


def _replace_changed(folder: Path, aside: Path, files: Files) -> None:
    """The folder may be on a live host, so the page changes only once its files are there."""
    changed = [
        name
        for name in sorted(files, key=lambda name: (name != _MARK, "/" not in name, name))
        if not (folder / name).is_file() or (folder / name).read_bytes() != files[name]
    ]
    for number, name in enumerate(changed):
        (aside / str(number)).write_bytes(files[name])
    for number, name in enumerate(changed):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (aside / str(number)).replace(folder / name)
