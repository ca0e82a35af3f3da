"""Runs under Pyodide: copies the archive `source` to `result`, with its Python compiled.

Bytecode fits one version of Python only, so the host's Python cannot do this.
"""

import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

# The flags, and the time and size of the source, which is not there to be compared.
HEADER = MAGIC_NUMBER + bytes(12)

with ZipFile("source") as source, ZipFile("result", "w") as result:
    for name in source.namelist():
        data = source.read(name)
        if name.endswith(".py"):
            # Level 2 drops docstrings, to save space. Pyodide reads some of its own.
            level = 0 if name.startswith(("pyodide", "_pyodide")) else 2
            code = compile(data, name, "exec", dont_inherit=True, optimize=level)
            result.writestr(f"{name}c", HEADER + marshal.dumps(code))
        elif not name.endswith("/"):
            result.writestr(name, data)
