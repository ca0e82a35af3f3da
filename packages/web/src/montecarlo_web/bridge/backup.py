"""A backup is a zip archive that holds the store's file.

The archive's checksum shows any damage, even a changed digit that SQLite would not notice.
"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from montecarlo_core import InputError
from montecarlo_core.store.backups import check_store
from montecarlo_core.store.database import STORE_FILE_NAME

MAX_BYTES = 50_000_000


def pack(store: Path) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        archive.write(store, STORE_FILE_NAME)
    return data.getvalue()


def unpack(backup: bytes) -> bytes:
    """The store's file, once it is checked. Raises InputError with the cause.

    The bare file is taken too, since Safari unzips what it downloads.
    """
    store = _unzipped(backup) if backup.startswith(b"PK") else backup
    if max(len(backup), len(store)) > MAX_BYTES:
        raise InputError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
    with TemporaryDirectory() as folder:
        copy = Path(folder, STORE_FILE_NAME)
        copy.write_bytes(store)
        check_store(copy)
        return copy.read_bytes()


def _unzipped(backup: bytes) -> bytes:
    try:
        with ZipFile(io.BytesIO(backup)) as archive, archive.open(STORE_FILE_NAME) as store:
            return store.read(MAX_BYTES + 1)
    except Exception:  # zipfile raises many kinds of error for damaged data
        raise InputError("it is damaged, or is not a backup of this game") from None
