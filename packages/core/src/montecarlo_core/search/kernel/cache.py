"""Keep the compiled kernel on disk, for exactly the code and constants that it was built from.

numba's own cache watches only the file that defines a function, although the machine code also
holds the functions and constants of other files. It also takes any damage to its files for an
error. These classes replace private parts of it, which is why numba's version is capped.
"""

import hashlib
import inspect
import pickle
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.serialize import dumps


def _ingredients(value: object, seen: set[object]) -> Iterator[object]:
    """All that numba would read in compiling a value: code, and whatever that code names."""
    function = getattr(value, "__wrapped__", value)
    if isinstance(function, FunctionType):
        yield function.__qualname__, getattr(value, "targetoptions", None), function.__defaults__
        if function not in seen:
            seen.add(function)
            scope = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
            yield from _code_ingredients(function.__code__, scope, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.tolist()
    elif isinstance(value, int | float) or value is Any:  # an inner function names its types
        yield value
    elif not (isinstance(value, ModuleType) and value.__name__.startswith(("numba", "numpy"))):
        raise TypeError(f"the kernel's cache would not notice a change in {value!r}")


def _code_ingredients(code: CodeType, scope: dict[str, Any], seen: set[object]) -> Iterator[object]:
    yield code.co_code, code.co_names, code.co_varnames
    for constant in code.co_consts:
        is_code = isinstance(constant, CodeType)
        yield from _code_ingredients(constant, scope, seen) if is_code else [constant]
    for name in (*code.co_names, *code.co_freevars):
        if name in scope:
            yield from _ingredients(scope[name], seen)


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
    """A digest of the ingredients is in each file's name, so no other version's are ever opened.

    The layout of the records needs no place in it, since numba files the code by its signature.
    """

    def __init__(self, dispatcher: Any) -> None:
        super().__init__(dispatcher.py_func)
        digest = hashlib.sha256(repr(list(_ingredients(dispatcher, set()))).encode()).hexdigest()
        self._prefix = f"kernel.{dispatcher.__name__}.{sys.implementation.cache_tag}."
        self._stem = self._prefix + digest[:20]
        self._cache_file = _CheckedFiles(self.cache_path, self._stem, self._stem)

    def _index_key(self, signature: object, codegen: Any) -> object:
        """numba adds a closure's pickle, which differs in each process. The digest covers it."""
        return signature, codegen.magic_tuple()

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
