"""Write a file so that a failure or a kill never harms the one that was there."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import printable


def write_file(path: Path, text: str, *, overwrite: bool) -> None:
    """Write all of `text` or nothing. Raises InputError with the cause."""
    if not overwrite and os.path.lexists(path):
        raise InputError(f"{printable(path)} exists; use --overwrite to replace it")
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            path.write_text(text, encoding="utf-8")
        else:
            _replace(Path(os.path.realpath(path)), text)
    except (OSError, ValueError) as error:  # a name with a zero byte gives a ValueError
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot write {printable(path)}: {cause}") from None


def _replace(path: Path, text: str) -> None:
    """Write a draft in the same folder, and rename it once it is whole and on the disk."""
    draft = path.with_name(f".montecarlo-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8") as file:
            if path.exists():
                path.open("a").close()  # renaming would replace a read-only file; this refuses it
                shutil.copymode(path, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
