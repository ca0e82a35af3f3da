"""A site is put together in memory, as contents by path. These are the tools for that."""

import hashlib
import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Files = dict[str, bytes]

PACKAGE = Path(__file__).parents[1]


def read_folder(folder: Path) -> Files:
    """All but hidden files and Python's caches."""
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": data for path, data in files.items()}


def digest(files: Files) -> str:
    """Twelve hex digits that change whenever a path or its contents do."""
    whole = hashlib.sha256()
    for path, data in sorted(files.items()):
        whole.update(path.encode() + b"\0" + hashlib.sha256(data).digest())
    return whole.hexdigest()[:12]


def zipped(files: Files) -> bytes:
    """The entries have no dates, so the same files always give the same bytes."""
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], ZIP_DEFLATED, compresslevel=9)
    return data.getvalue()


def unzipped(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}
