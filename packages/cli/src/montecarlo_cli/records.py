"""Write a record without harming a file that is already there."""

from pathlib import Path

from montecarlo_core.common.files import write_file


def write_record(path: Path, text: str, overwrite: bool) -> None:
    write_file(path, text, overwrite=overwrite)
