"""The thresholds between levels that are known: shipped, or measured earlier and kept on disk.

Each set of rules has a small file in the data folder. It is only a cache, so one that is missing,
damaged or impossible to write just means that the rules are measured again.
"""

import json
from contextlib import suppress
from pathlib import Path

from montecarlo_core.coaching.thresholds import SHIPPED
from montecarlo_core.common.errors import InputError
from montecarlo_core.common.files import write_file
from montecarlo_core.common.folders import data_folder

# How easy a deal is: the random games won, then minus the cards that all of them left. The second
# number tells deals apart in games that random play hardly ever wins.
Ease = tuple[int, int]
Thresholds = tuple[Ease, Ease]  # the least ease of a medium deal, and of an easy one

# Raise this when the rating of deals, the sample or the solver's node counts change.
METHOD = 1

_NO_FOLDER = OSError, ImportError  # the web app does not carry the library that finds the folder

_known: dict[str, Thresholds | None] = dict(SHIPPED)


def known_thresholds(fingerprint: str) -> Thresholds | None:
    """None for rules whose deals do not differ. Raises KeyError if they were never measured."""
    if fingerprint not in _known:
        with suppress(*_NO_FOLDER, ValueError, RecursionError):
            _known[fingerprint] = _checked(json.loads(_path(fingerprint).read_bytes()))
    return _known[fingerprint]


def remember_thresholds(fingerprint: str, thresholds: object) -> None:
    """Keep what was measured, here or elsewhere. It may have been through JSON."""
    _known[fingerprint] = _checked(thresholds)
    with suppress(*_NO_FOLDER, InputError):
        path = _path(fingerprint)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, json.dumps(thresholds) + "\n", overwrite=True)


def _path(fingerprint: str) -> Path:
    return data_folder() / "levels" / f"{fingerprint}-{METHOD}.json"


def _checked(thresholds: object) -> Thresholds | None:
    match thresholds:
        case None:
            return None
        case [[int(a), int(b)], [int(c), int(d)]] if (a, b) < (c, d):
            return (a, b), (c, d)
    raise ValueError("thresholds must be two pairs of whole numbers, the lower first")
