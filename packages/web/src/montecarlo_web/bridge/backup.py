"""A backup is a zip archive that holds the store's file.

The archive's checksum shows any damage, even a changed digit that SQLite would not notice.
"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from montecarlo_core import InputError, Store
from montecarlo_core.display import Phrase

# A browser runs out of memory before it can write a backup of this size. main.js has it too.
MAX_BYTES = 1_000_000_000
_STORE = "montecarlo.db"


def pack(store: Path) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        archive.write(store, _STORE)
    return data.getvalue()


def unpack(backup: bytes) -> bytes:
    """The store's file, once it is checked. Raises InputError with the cause.

    The bare file is taken too, since Safari unzips what it downloads.
    """
    with TemporaryDirectory() as folder:
        copy = Path(folder, _STORE)
        if backup.startswith(b"PK"):
            _unzip(backup, folder)
        else:
            copy.write_bytes(backup)
        Store.check_file(copy)
        return copy.read_bytes()


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(Phrase("it is larger than {size:,} MB", size=MAX_BYTES // 1_000_000))


def _unzip(backup: bytes, folder: str) -> None:
    try:
        with ZipFile(io.BytesIO(backup)) as archive:
            check_size(archive.getinfo(_STORE).file_size)
            archive.extract(_STORE, folder)
    except (InputError, MemoryError):
        raise
    except Exception:  # zipfile raises many kinds of error for damaged data
        raise InputError(Phrase("it is damaged, or not a backup of this game")) from None
