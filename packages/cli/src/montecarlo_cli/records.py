"""Write a record without harming a file that is already there."""

from pathlib import Path

from montecarlo_core import InputError


def write_record(path: Path, text: str, overwrite: bool) -> None:
    try:
        with path.open("w" if overwrite else "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} exists; use --overwrite to replace it") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
