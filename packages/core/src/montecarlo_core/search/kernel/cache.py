"""Keep the compiled kernel on disk, for exactly the sources that it was built from.

numba's own cache watches only the file that defines a function, although the machine code also
holds the functions and constants of other files. It also takes any damage to its files for an
error. These classes replace private parts of it, which is why numba's version is capped.
"""

import hashlib
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.serialize import dumps

_CORE = Path(__file__).parents[2]
_SOURCE_PACKAGES = ("rules", "search")  # the kernel may import from no other
_PYTHON = sys.implementation.cache_tag


@cache
def _source_digest() -> str:
    digest = hashlib.sha256()
    for package in _SOURCE_PACKAGES:
        for path in sorted((_CORE / package).rglob("*.py")):
            digest.update(path.read_bytes() + b"\0")
    return digest.hexdigest()[:20]


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Damaged machine code would crash the process, so it is saved with a checksum."""

    def save(self, key: object, data: object) -> None:
        packed = dumps(data)
        super().save(key, (zlib.crc32(packed), packed))

    def load(self, key: object) -> Any:
        if (saved := super().load(key)) is None:
            return None
        checksum, packed = saved
        return pickle.loads(packed) if zlib.crc32(packed) == checksum else None


class KernelCache(FunctionCache):  # type: ignore[misc]
    """The sources' digest is in each file's name, so no other version's files are ever opened."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._prefix = f"kernel.{function.__name__}."
        self._stem = self._prefix + _source_digest()
        self._cache_file = _CheckedFiles(self.cache_path, f"{self._stem}.{_PYTHON}", self._stem)

    def load_overload(self, signature: object, context: object) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling damaged data can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, data: object) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be emptied
            super().save_overload(signature, data)
            for path in Path(self.cache_path).glob(f"{self._prefix}*"):
                if not path.name.startswith(self._stem):
                    path.unlink()
