"""What was measured about some rules, kept as small files in the data folder.

They are only a cache. One that is missing, damaged or impossible to write just means that the
rules are measured again.
"""

import json
from contextlib import suppress

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.files import write_file
from montecarlo_core.common.folders import data_folder

_NO_FOLDER = OSError, ImportError  # the web app does not carry the library that finds the folder


def read_kept(name: str) -> object:
    """Raises ValueError if nothing can be read under this name."""
    try:
        return json.loads((data_folder() / f"{name}.json").read_bytes())
    except (*_NO_FOLDER, RecursionError) as error:
        raise ValueError(f"{name} is not kept") from error


def keep(name: str, value: object) -> None:
    with suppress(*_NO_FOLDER, InputError):
        path = data_folder() / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, json.dumps(value) + "\n", overwrite=True)
